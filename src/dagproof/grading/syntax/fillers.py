"""Drops the words that assert nothing, and the unknown words that only dress a noun."""

from collections.abc import Sequence
from itertools import groupby

from dagproof.grading.syntax.tokens import Token, at

_NOUN_PARTS = {"NOUN", "ROUTE", "PLACE", "NAMES", "SET", "PATH", "STATEMENT", "ADJ", "NUMBER", "ORDINAL"}
_NOUN_PARTS |= {"DIGITS", "RULE", "LETTER", "LABEL"}
_NEGATIVE = ("un", "non", "dis", "mis", "anti")
_ECHOES = ("too", "also", "as well", "likewise", "itself", "again", "indeed")
_APPROVING = ("right", "valid", "ok", "okay", "fine", "possible", "sound")
_PARTICLE_VERBS = ("tak", "took", "cross", "throw", "leav", "cut")
_NUMBERED = {
    "rule",
    "definition",
    "theorem",
    "lemma",
    "section",
    "chapter",
    "lecture",
    "exercise",
    "question",
}
_NUMBERED |= {"problem", "page", "slide", "figure", "criterion", "clause"}


def without_fillers(tokens: Sequence[Token], *, deriving: bool) -> list[Token]:
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.tag in ("FILLER", "UNKNOWN"))]
    kept: list[Token] = []
    for run, following in zip(runs, [*runs[1:], []], strict=False):
        if not run or run[0].tag not in ("FILLER", "UNKNOWN"):
            kept += run
            continue
        if run[-1].text.lower() in _NUMBERED and at(following, 0).tag == "DIGITS" and not deriving:
            del following[0]
        if (
            run[0].text in ("out", "away", "off")
            and _last(kept, 2).tag == "VERB"
            and kept[-2].text.lower().startswith(_PARTICLE_VERBS)
            and not (run[0].text == "off" and kept[-2].value == "block")
        ):
            kept[-2] = kept[-2].turned("VERB", "remove")
        kept += _remains(run, kept, at(following, 0))
    return kept


def _last(tokens: Sequence[Token], count: int = 1) -> Token:
    return at(tokens, len(tokens) - count)


def _remains(run: list[Token], kept: list[Token], after: Token) -> list[Token]:
    """What stands for a run of such words. If they are a whole noun group, its opening goes from `kept`."""
    unknown, word, before = (
        [token for token in run if token.tag == "UNKNOWN"],
        run[-1].text.lower(),
        _last(kept),
    )
    if any(
        not token.text.isalpha() or token.value == "hedges" or token.text.lower().startswith(_NEGATIVE)
        for token in unknown
    ):
        return unknown
    size = 1 + before.means("ADJ", "conditioned", "unconditioned", "marginal", "true", "new")
    opener = _last(kept, size)
    determined = (
        opener.means("DET", "the", "a", "its")
        or opener.means("CUE", "no")
        or (opener.tag == "NUMBER" and word.endswith("s"))
    )
    opened = determined or before.tag in ("PREP", "OF")
    if after.tag in _NOUN_PARTS or after.value == "premise":
        # "The baseline covariate L."
        plain = before.tag in ("", "JOINT", "VERB") and not word.endswith(("s", "ed", "ing"))
        return (
            []
            if (opened or plain or before.tag in ("DET", "ADJ", "NUMBER")) and after.tag != "STATEMENT"
            else unknown
        )
    is_subject = bool(unknown) and before.is_boundary and after.is_finite and after.value != "condition"
    if is_subject or (opened and not word.endswith("ly") and after.tag not in ("DET", "PRONOUN")):
        # "The analysis" is an opaque thing, of which nothing can be checked.
        del kept[len(kept) - size * determined :]
        if opener.tag == "CUE" and (unknown or after.is_finite):
            return unknown or [run[-1].turned("PRONOUN", "nothing")]
        return [(unknown or run)[-1].turned("PRONOUN", "unknown" if unknown else "thing")]
    if unknown or before.tag != "AUX" or not after.is_boundary or word in _ECHOES:
        return unknown
    # "M is important" must not pass for an echo of the clause before, as "M is too" does.
    return [run[0].turned("ADJ", "true" if word in _APPROVING and before.value == "not" else "vague")]

"""Drops the words that assert nothing, and the unknown words that only dress a noun."""

from collections.abc import Sequence
from itertools import groupby

from dagproof.grading.syntax.tokens import Token, at

_NOUN_PARTS = {"NOUN", "ROUTE", "PLACE", "NAMES", "SET", "PATH", "STATEMENT", "ADJ", "NUMBER", "ORDINAL"}
_NOUN_PARTS |= {"DIGITS", "RULE", "LETTER", "LABEL"}
_NEGATIVE = ("un", "non", "dis", "mis", "anti")
_OF_PATHS = ("long", "short", "drawn")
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
            if _last(kept).tag == "PREP":
                kept.append(run[-1].turned("PRONOUN", "thing"))
                continue
        if (
            run[0].text in ("out", "away", "off")
            and _last(kept, 2).tag == "VERB"
            and kept[-2].text.lower().startswith(_PARTICLE_VERBS)
            and not (run[0].text == "off" and kept[-2].value == "block")
        ):
            kept[-2] = kept[-2].turned("VERB", "remove")
        if _is_parenthetical(kept, run, following):
            del kept[-1], following[0]
        kept += _remains(run, kept, at(following, 0))
    return kept


def _is_parenthetical(before: Sequence[Token], run: Sequence[Token], after: Sequence[Token]) -> bool:
    """In "H is, of course, a fork" the commas go with the words between them."""
    if (_last(before).value, at(after, 0).value) != (",", ",") or any(word.tag == "UNKNOWN" for word in run):
        return False
    return _last(before, 2).tag in ("AUX", "VERB", "PREP", "DET", "JOINT") or at(after, 1).is_finite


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
    if word == "itself" and before.value == "neither":
        return [run[-1].turned("PRONOUN", "it")]
    if (after.tag == "ROUTE" or after.text == "one") and run[-1].value in _OF_PATHS:
        return [*unknown, run[-1].turned("ADJ")]
    size = 1 + before.means("ADJ", "conditioned", "unconditioned", "marginal", "true", "new")
    opener = _last(kept, size)
    determined = (
        opener.means("DET", "the", "a", "its")
        or opener.means("CUE", "no")
        or (opener.means("PRONOUN", "this") and _last(kept, 2).tag == "PREP" and bool(unknown))
        or (opener.tag == "NUMBER" and opener.value != "1" and word.endswith("s"))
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
    # "Among the respondents they are associated."
    is_setting = bool(unknown) and before.means("PREP", "in") and _last(kept, 2).is_boundary
    if (
        is_subject
        or is_setting
        or (opened and not word.endswith("ly") and after.tag not in ("DET", "PRONOUN"))
    ):
        # "The analysis" is an opaque thing, of which nothing can be checked.
        size += opener.tag == "NUMBER" and _last(kept, size + 1).means("DET", "the")
        del kept[len(kept) - size * determined :]
        if opener.tag == "CUE" and (unknown or after.is_finite):
            return unknown or [run[-1].turned("PRONOUN", "nothing")]
        return [(unknown or run)[-1].turned("PRONOUN", "unknown" if unknown else "thing")]
    meant = [token for token in run if token.value not in ("words", "adverbs")]
    if unknown or before.tag != "AUX" or not (after.is_boundary or (meant and after.tag == "PREP")):
        return unknown
    if meant:
        # To deny a harmless word may be to deny the claim: "that is not right".
        denies = before.value == "not" and meant[0].value == "approving"
        return [meant[0].turned("ADJ", "true" if denies else meant[0].value.replace("approving", "harmless"))]
    # "M is central" must not pass for an echo of the clause before, as "M is too" does.
    return [] if all(token.value == "adverbs" for token in run) else [run[0].turned("ADJ", "vague")]

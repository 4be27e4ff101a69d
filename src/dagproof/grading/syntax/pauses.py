"""Tells the dashes and arrows that are punctuation from those that are edges."""

from collections.abc import Sequence

from dagproof.grading.syntax.tokens import Token, at

_BEFORE_A_VERDICT = ["LINK", "VAR", "ADJ"]
_ARROW_AS_JOINT = {"->": "so", "--": ":"}


def with_pauses(tokens: Sequence[Token]) -> list[Token]:
    paused = list(tokens)
    for place, token in enumerate(tokens):
        if token.means("LINK", "<-") and at(tokens, place + 1).tag in ("RULE", "CUE", "PREP"):
            # It points from a reason back to its statement.
            paused[place] = token.turned("JOINT", ":")
        elif (
            token.tag == "DOTS"
            and [at(tokens, place + step).tag for step in (-4, -1, 1)] == _BEFORE_A_VERDICT
        ):
            # "A → B → C ... open."
            paused[place] = token.turned("JOINT", ":")
        elif token.tag == "LINK" and token.value in _ARROW_AS_JOINT:
            earlier, before, after, later = (at(paused, place + step) for step in (-2, -1, 1, 2))
            joined = before.tag in ("VAR", "DOTS"), after.tag in ("VAR", "DOTS")
            if token.value == "->":
                verdict = after.tag in ("ADJ", "ROUTE", "CUE", "VERB") or after.value in (
                    "not",
                    "so",
                    "the",
                    "only",
                )
                pause = (
                    not any(joined) or (not joined[1] and verdict) or (not joined[0] and later.tag != "LINK")
                )
                # "A - B - C → B is a fork."
                pause = pause or (earlier.value == "--" and later.tag != "LINK" and _repeats(tokens, place))
                pause = pause or (joined[1] and later.tag == "PERP") or after.tag in ("RULE", "_OPEN")
            else:
                odd = earlier.tag == "LINK" and earlier.text != token.text and token.text[0] == " "
                new_clause = (
                    later.tag in ("AUX", "ADJ", "VERB", "PERP")
                    and earlier.tag == "PREP"
                    and "—" in token.text
                )
                pause = (
                    not all(joined)
                    or before.value == after.value
                    or (odd and later.tag != "LINK")
                    or new_clause
                )
                pause = pause or (odd and _repeats(tokens, place))
            if pause:
                paused[place] = token.turned("JOINT", _ARROW_AS_JOINT[token.value])
    return paused


def _repeats(tokens: Sequence[Token], link: int) -> bool:
    return at(tokens, link + 1).value in [other.value for other in tokens[max(link - 20, 0) : link]]

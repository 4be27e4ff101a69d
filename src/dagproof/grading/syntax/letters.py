"""Letters that are no variable of the model: they name the givens, another set, or the parts of a rule."""

from collections.abc import Sequence
from itertools import takewhile

from dagproof.grading.syntax.tokens import Token, at

MAX_SET_TOKENS = 5_000


class Letters:
    def __init__(self, givens: frozenset[str]) -> None:
        self._givens = givens
        # What "X = {A, B}" has defined so far.
        self._sets_named: dict[str, frozenset[str]] = {}

    def spelled_out(self, tokens: Sequence[Token]) -> list[Token]:
        tokens = _with_schematic_letters(tokens)
        spelled, place, in_call = list[Token](), 0, False
        while place < len(tokens):
            before, token, place = at(tokens, place - 1), tokens[place], place + 1
            in_call = token.tag == "FUNCTION" or (in_call and token.tag != "_CLOSE")
            if token.tag != "LETTER":
                spelled.append(token)
            elif (defined := _defined(tokens[place : place + MAX_SET_TOKENS])) and (defined != self._givens):
                self._sets_named[token.text], place = defined, place + 1
                spelled.append(token.turned("SEMICOLON"))
            elif token.text in self._sets_named:
                spelled += _in_braces(self._sets_named[token.text], token)
            elif (before.tag == "_BAR" or in_call) and token.text in "ZSEC":
                spelled += _in_braces(self._givens, token)
            else:
                spelled.append(token)
        return spelled


def _defined(following: Sequence[Token]) -> frozenset[str]:
    """The variables of "= {A, B}"."""
    if [token.tag for token in following[:2]] != ["EQUALS", "_OPEN_SET"]:
        return frozenset()
    inside = takewhile(lambda token: token.tag in ("VAR", "LIST"), following[2:])
    return frozenset(token.value for token in inside if token.tag == "VAR")


def _in_braces(names: frozenset[str], letter: Token) -> list[Token]:
    members = [Token("VAR", name, name, letter.line) for name in sorted(names)]
    return [letter.turned("_OPEN_SET"), *members, letter.turned("_CLOSE_SET")._replace(text="")]


def _with_schematic_letters(tokens: Sequence[Token]) -> Sequence[Token]:
    """A rule may be stated in letters of its own: "X ⫫ Y, W implies X ⫫ Y"."""
    if not any(
        token.tag == "PERP" and "LETTER" in (at(tokens, place - 1).tag, at(tokens, place + 1).tag)
        for place, token in enumerate(tokens)
    ):
        return tokens
    runs = (
        token.text if token.tag in ("LETTER", "UNKNOWN") and token.text.isupper() else "" for token in tokens
    )
    return [
        word
        for token, run in zip(tokens, runs, strict=True)
        for word in [Token("VAR", letter, letter, token.line) for letter in run] or [token]
    ]

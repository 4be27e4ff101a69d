"""A rule that derives one independence statement from others, such as weak union."""

from collections.abc import Sequence
from typing import NamedTuple

from dagproof.core.statement import Statement


class InferenceRule(NamedTuple):
    """Its statements are patterns: each letter stands for a set, and the sets are disjoint."""

    name: str
    premises: tuple[Statement, ...]
    conclusion: Statement
    wording: str = ""
    file: str = ""

    def yields(self, cited: Sequence[Statement], line: Statement) -> bool:
        """Whether `line` follows from `cited`, taken in the order of the premises.

        No search is needed: a variable can stand only in the letter that sits on the same
        side as it does in every premise and in the conclusion.
        """
        return len(cited) == len(self.premises) and _seats([*cited, line]) <= _seats(
            [*self.premises, self.conclusion]
        )


def _seats(statements: Sequence[Statement]) -> set[tuple[bool, ...]]:
    """The ways in which variables sit in these statements: for each side, whether they are in it."""
    sides = [side for statement in statements for side in statement]
    groups: dict[tuple[bool, ...], frozenset[str]] = {(): frozenset().union(*sides)}
    for side in sides:
        groups = {
            (*seat, inside): part
            for seat, members in groups.items()
            for inside, part in ((True, members & side), (False, members - side))
            if part
        }
    return set(groups)

"""A conditional independence statement."""

from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from dagproof.core.errors import DagproofError
from dagproof.core.names import listed, ordered


class StatementData(TypedDict):
    left: list[str]
    right: list[str]
    given: list[str]


class Statement(NamedTuple):
    """left ⫫ right | given. Sets have no order: go through `names.ordered` to show or to choose."""

    left: frozenset[str]
    right: frozenset[str]
    given: frozenset[str] = frozenset()

    @classmethod
    def of(cls, left: Iterable[str], right: Iterable[str], given: Iterable[str] = ()) -> "Statement":
        return cls(frozenset(left), frozenset(right), frozenset(given))

    @property
    def variables(self) -> frozenset[str]:
        return self.left | self.right | self.given

    @property
    def overlap(self) -> frozenset[str]:
        return self.left & self.right | (self.left | self.right) & self.given

    @property
    def trivial(self) -> bool:
        """With an empty side there is nothing to be dependent."""
        return not self.left or not self.right

    def swapped(self) -> "Statement":
        return Statement(self.right, self.left, self.given)

    def check_disjoint(self) -> None:
        if shared := self.overlap:
            both_sides = shared & self.left & self.right
            where = "on both sides" if both_sides else "both asked about and conditioned on"
            culprits = both_sides or shared
            raise DagproofError(
                f"{listed(culprits)} {'is' if len(culprits) == 1 else 'are'} {where}",
                "the two sides and the givens must not overlap: keep each variable in one of them, "
                "or subtract it, as in nondescendants(X) - parents(X)",
            )

    def data(self) -> StatementData:
        return {"left": ordered(self.left), "right": ordered(self.right), "given": ordered(self.given)}

    def __str__(self) -> str:
        given = f" | {listed(self.given)}" if self.given else ""
        return f"{listed(self.left) or '{}'} _||_ {listed(self.right) or '{}'}{given}"

"""Sets of variables as ints, for the searches that visit very many statements."""

from collections.abc import Iterable, Iterator

from dagproof.core.names import ordered
from dagproof.core.statement import Statement

# Left, right and given.
Triple = tuple[int, int, int]


class Coding:
    def __init__(self, variables: Iterable[str]) -> None:
        self.names = ordered(variables)
        self._bit = {name: 1 << place for place, name in enumerate(self.names)}

    def __len__(self) -> int:
        return len(self.names)

    def mask(self, variables: Iterable[str]) -> int:
        return sum(map(self._bit.__getitem__, variables))

    def members(self, mask: int) -> frozenset[str]:
        return frozenset(self.names[place] for place in places(mask))

    def triple(self, statement: Statement) -> Triple:
        return self.mask(statement.left), self.mask(statement.right), self.mask(statement.given)

    def statement(self, triple: Triple) -> Statement:
        return Statement(*map(self.members, triple))


def places(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def submasks(mask: int) -> list[int]:
    """Every subset, from the empty one to the whole."""
    found = [0]
    for place in places(mask):
        found += [subset | 1 << place for subset in found]
    return found

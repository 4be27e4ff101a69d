"""Looks for a set that makes a variable an instrument.

To find one at all is NP-hard. But among the sets of ancestors it is enough to try the separator nearest
to the outcome, and if any variable is an instrument then some variable is one with such a set (van der
Zander, Textor and Liśkiewicz, Efficiently finding conditional instruments for causal inference, 2015).
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from dagproof.core import adjustment
from dagproof.core.graph import Graph, closure
from dagproof.core.kernel.separators import Demand
from dagproof.core.statement import Statement
from dagproof.engine.separators import Cuts
from dagproof.engine.verdict import verdict_function
from dagproof.progress import track

# Where no more variables than this may be conditioned on, every set of them is tried.
MAX_POOL = 12


class Candidate(NamedTuple):
    """A variable, with a set that separates it from the outcome unless it is "inseparable"."""

    node: str
    status: Literal["instrument", "inseparable", "unrelated"]
    given: frozenset[str] = frozenset()


class InstrumentSearch:
    """`effect` holds the cause, the outcome and the selected variables. Nothing here is checked."""

    def __init__(self, graph: Graph, effect: Statement) -> None:
        self.graph, self.effect = graph, effect
        self.barred = frozenset(graph.with_descendants(effect.left))
        # Only the causal paths are cut, so that a mere effect of a confounded cause is not offered.
        self.criterion = adjustment.complete(graph, effect.left, effect.right)
        named, linked = effect.variables, closure(effect.left, graph.neighbours)
        self._nodes = [node for node in graph.measured if node not in named]
        self._pool = [node for node in self._nodes if node in linked and node not in self.barred]
        self.exhaustive = len(self._pool) <= MAX_POOL
        self._cuts = Cuts(self.criterion.remainder, graph.nodes)
        self._separated = verdict_function(graph)
        self._separated_in_remainder = verdict_function(self.criterion.remainder)

    def demand(self, node: str) -> Demand:
        return Demand(Statement(self.effect.right, frozenset((node,)), self.effect.given), self.barred)

    def candidates(self) -> Iterator[Candidate]:
        for node in track(self._nodes, "Trying instruments", len(self._nodes)):
            if (nearest := next(self._cuts.minimal(self.demand(node)), None)) is None:
                yield Candidate(node, "inseparable")
            elif self._related(node, nearest):
                yield Candidate(node, "instrument", nearest)
            elif self.exhaustive and node in self._pool and (found := self._any_set(node)) is not None:
                yield Candidate(node, "instrument", found)
            else:
                yield Candidate(node, "unrelated", nearest)

    def _related(self, node: str, chosen: frozenset[str]) -> bool:
        return not self._separated(node, self.effect.left, chosen | self.effect.given)

    def _any_set(self, node: str) -> frozenset[str] | None:
        pool = [other for other in self._pool if other != node]
        _, outcome, given = self.effect
        for size in range(len(pool) + 1):
            for chosen in map(frozenset, combinations(pool, size)):
                if self._related(node, chosen) and self._separated_in_remainder(
                    node, outcome, chosen | given
                ):
                    return chosen
        return None

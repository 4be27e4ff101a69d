"""A DAG with some of its arrows reversed, kept as the difference from the original."""

from collections.abc import Iterable

from dagproof.core.graph import Edge, Graph


class Variant:
    def __init__(self, graph: Graph, reversed_arrows: Iterable[Edge] = ()) -> None:
        self._graph = graph
        self._changed: dict[str, set[str]] = {}
        for arrow in reversed_arrows:
            self.reverse(*arrow)

    def parents(self, node: str) -> set[str]:
        if node not in self._changed:
            self._changed[node] = set(self._graph.parents[node])
        return self._changed[node]

    def reverse(self, tail: str, head: str) -> None:
        self.parents(head).remove(tail)
        self.parents(tail).add(head)

    def is_covered(self, tail: str, head: str) -> bool:
        """Whether there is such an arrow, and its two ends have the same other parents."""
        above, below = self.parents(tail), self.parents(head)
        return len(below) == len(above) + 1 and below - above == {tail}

    def covered(self, edges: Iterable[Edge]) -> list[Edge]:
        """Those of the edges that are covered, whichever way they now point."""
        return [(a, b) for a, b in edges if self.is_covered(a, b) or self.is_covered(b, a)]

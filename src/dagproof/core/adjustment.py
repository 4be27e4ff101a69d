"""The criteria for adjustment. Each bars some variables and cuts some arrows; the rest is d-separation."""

from typing import NamedTuple

from dagproof.core.graph import Edge, Graph, closure
from dagproof.core.names import ordered


class Criterion(NamedTuple):
    """A set meets it if it holds nothing barred, and separates cause from outcome in `remainder`."""

    barred: frozenset[str]
    cut: tuple[Edge, ...]
    remainder: Graph


def back_door(graph: Graph, cause: frozenset[str]) -> Criterion:
    """Pearl, Causality, definition 3.3.1. Several causes are taken jointly."""
    cut = tuple((node, child) for node in ordered(cause) for child in graph.children[node])
    return Criterion(frozenset(graph.with_descendants(cause) - cause), cut, graph.without_edges(cut))


def causal_nodes(graph: Graph, cause: frozenset[str], outcome: frozenset[str]) -> set[str]:
    """The later nodes of the causal paths: directed paths to the outcome that leave the cause for good."""
    return graph.with_descendants(cause) & closure(outcome, graph.parents, avoiding=cause)


def complete(graph: Graph, cause: frozenset[str], outcome: frozenset[str]) -> Criterion:
    """Shpitser, VanderWeele and Robins (2010), as van der Zander, Liśkiewicz and Textor (2014) put it."""
    on_causal_paths = causal_nodes(graph, cause, outcome)
    cut = tuple((node, c) for node in ordered(cause) for c in graph.children[node] if c in on_causal_paths)
    return Criterion(frozenset(graph.with_descendants(on_causal_paths)), cut, graph.without_edges(cut))

"""Judges what is said of the shape of the whole graph: that it is a tree, or a cycle."""

from collections.abc import Callable, Sequence
from itertools import groupby

from dagproof.core.graph import Graph, closure
from dagproof.grading.findings import HAS, IS, fact
from dagproof.grading.scene import Scene
from dagproof.grading.syntax.tokens import Token

_OF_MORE = ("NAMES", "SET", "PATH", "STATEMENT", "ROUTE", "NOUN")


def without_shapes(scene: Scene, tokens: Sequence[Token], graphs: Callable[[], list[Graph]]) -> list[Token]:
    """The sentence, once such remarks are judged. Where more is said with one, "tree" becomes "graph"."""
    kept = list[Token]()
    for _, run in groupby(tokens, lambda token: token.is_boundary):
        part = list(run)
        if shape := next((token for token in part if token.means("PLACE", "tree", "cycle", "line")), None):
            denied = any(token.value in ("not", "no") for token in part[: part.index(shape)])
            with scene.on_line(shape.line):
                _judge(scene, scene.pick(*graphs()), shape.value, wanted=not denied)
            # "The five nodes form a cycle."
            size = {int(token.value) for token in part[:3] if token.tag == "NUMBER"}
            of_all = size <= {len(scene.graph.nodes)} and part[-1] is shape
            if not any(token.tag in _OF_MORE and not (of_all and token.value == "node") for token in part):
                continue
        kept += [token.turned("PLACE", "graph") if token is shape else token for token in part]
    return kept


def _judge(scene: Scene, graph: Graph, shape: str, *, wanted: bool) -> None:
    """It may be said of a part of the graph, or of directed cycles, and so is never blamed."""
    cycles = len(graph.edges) + len(graph.bidirected) - len(graph.nodes) + len(components(graph))
    if shape == "line":
        unbranched = all(len(near) <= 2 for near in graph.neighbours.values())
        found = fact(unbranched and not cycles, f"the skeleton {IS} a line")
    elif shape == "tree" or not wanted:
        found, wanted = fact(not cycles, f"the skeleton {IS} a tree"), wanted or shape == "cycle"
    else:
        found = fact(cycles == 1, f"the skeleton {HAS} one cycle")
    scene.affirm(found.unless_misread(), wanted)


def components(graph: Graph) -> set[frozenset[str]]:
    found, seen = set[frozenset[str]](), set[str]()
    for node in graph.nodes:
        if node not in seen:
            found.add(part := frozenset(closure([node], graph.neighbours)))
            seen |= part
    return found

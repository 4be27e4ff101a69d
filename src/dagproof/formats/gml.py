"""Reads GML, as DoWhy, networkx, igraph and yEd write it."""

import re

import networkx as nx

from dagproof.core.errors import ParseError, Source, Span
from dagproof.core.theory import Theory
from dagproof.formats.dot import marks_of
from dagproof.formats.sketch import Sketch, not_a_dag

_HINT = 'GML reads graph [ directed 1 node [ id "X" ] node [ id "Y" ] edge [ source "X" target "Y" ] ]'


def read(source: Source) -> Theory:
    graph = _parsed(source)
    if not graph.is_directed():
        error = not_a_dag("its edges are undirected", None)
        error.hint = "if each edge runs from its source to its target, write `directed 1` after `graph [`"
        raise error
    sketch, names = Sketch(), _names(graph)
    for node, attributes in graph.nodes(data=True):
        sketch.declare(names[node])
        for mark in marks_of({key: str(value) for key, value in attributes.items()}):
            sketch.marked[mark].add(names[node])
    for start, end in graph.edges():
        sketch.connect([names[start]], "->", [names[end]], None)
    return sketch.finished()


def _parsed(source: Source) -> "nx.Graph[object]":
    # People repeat an edge, which networkx allows only in a multigraph. No line moves.
    text = re.sub(r"\]\s*\Z", " multigraph 1 ]", source.text)
    try:
        graph: nx.Graph[object] = nx.parse_gml(text, label=None)  # type: ignore[call-overload]
    except nx.NetworkXError as error:
        cause, _, place = str(error).partition(" at (")
        lines = source.text.splitlines(keepends=True)[
            : int(place.split(",")[0]) if place[:1].isdigit() else 1
        ]
        span = Span(source, len("".join(lines[:-1])), len("".join(lines).rstrip()))
        raise ParseError(f"this is not valid GML: {cause[:80]}", _HINT, span) from None
    # networkx does not check the shape of what it has parsed.
    except (AttributeError, IndexError, RecursionError, TypeError, ValueError):
        raise ParseError("this is not valid GML", _HINT) from None
    return graph


def _names(graph: "nx.Graph[object]") -> dict[object, str]:
    """A node goes by its label, or else by the name that igraph writes, or else by its id."""
    names = {node: str(data.get("label", data.get("name", node))) for node, data in graph.nodes(data=True)}
    owners: dict[str, object] = {}
    for node, name in names.items():
        if (other := owners.setdefault(name, node)) != node:
            raise ParseError(f"the nodes {other} and {node} are both named {name}", "give each its own label")
    return names

"""Reads a graph as Tetrad prints it. A name in round brackets is latent."""

from typing import Any

from lark import Token, Transformer

from dagproof.core.errors import Source, Span
from dagproof.core.theory import Theory
from dagproof.formats.sketch import Sketch
from dagproof.language.grammars import parse, span_of

_HINT = "Tetrad's text has `Graph Nodes:`, then X;Y, then `Graph Edges:`, then lines such as 1. X --> Y"
_ARROWS = {"-->": "->", "<--": "<-"}


def read(source: Source) -> Theory:
    nodes, *edges = parse("tetrad", _Builder, source, lambda _: _HINT)
    sketch = Sketch()
    for node in nodes:
        if sketch.declare(_bare(node), node) != node.text:
            sketch.marked["latent"].add(_bare(node))
    known = sketch.declared if nodes else sketch.declare
    for start, arrow, end in edges:
        starts, ends = [known(_bare(start), start)], [known(_bare(end), end)]
        sketch.connect(starts, _ARROWS.get(arrow.text, arrow.text), ends, arrow)
    return sketch.finished()


def _bare(name: Span) -> str:
    text = name.text
    return text[1:-1] if text.startswith("(") and text.endswith(")") else text


class _Builder(Transformer[Token, Any]):
    def start(self, parts: list[list[Span]]) -> list[list[Span]]:
        return parts

    def nodes(self, tokens: list[Token]) -> list[Span]:
        return [span_of(token) for token in tokens if token]

    edge = nodes

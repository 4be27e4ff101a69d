"""Reads a model string of bnlearn."""

from typing import Any

from lark import Token, Transformer

from dagproof.core.errors import Source, Span
from dagproof.core.theory import Theory
from dagproof.formats.sketch import from_families
from dagproof.language.grammars import parse, span_of


def read(source: Source) -> Theory:
    families = parse("bnlearn", _Builder, source, lambda _: "a model string reads [A][B|A][C|A:B]")
    return from_families([family[0] for family in families], families)


class _Builder(Transformer[Token, Any]):
    def start(self, families: list[list[Span]]) -> list[list[Span]]:
        return families

    def family(self, names: list[Token]) -> list[Span]:
        return list(map(span_of, names))

"""Reads the structure of a Bayesian network in BIF."""

from typing import Any

from lark import Token, Transformer, v_args

from dagproof.core.errors import ParseError, Source, Span
from dagproof.core.theory import Theory
from dagproof.formats.sketch import from_families
from dagproof.language.grammars import parse, span_of

_HINT = "BIF has blocks such as variable X { ... } and probability ( Y | X ) { ... }, each closed by }"


def read(source: Source) -> Theory:
    blocks = parse("bif", _Builder, source, lambda _: _HINT)
    variables = [block for block in blocks if isinstance(block, Span)]
    if not variables:
        raise ParseError("this network has no variables", _HINT)
    return from_families(variables, [block for block in blocks if isinstance(block, list)])


def _name(token: Token) -> Span:
    source, start, end = span = span_of(token)
    return Span(source, start + 1, end - 1) if token.startswith('"') else span


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, *blocks: object) -> tuple[object, ...]:
        return blocks

    def variable(self, name: Token) -> Span:
        return _name(name)

    def probability(self, *family: Token) -> list[Span]:
        return list(map(_name, family))

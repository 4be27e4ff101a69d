"""Reads a file of inference rules."""

from lark import Token, Transformer, v_args

from dagproof.core.errors import ParseError, Source
from dagproof.core.inference import InferenceRule
from dagproof.core.statement import Statement
from dagproof.language.grammars import parse, span_of

_EXAMPLE = "a rule reads: rule composition if X _||_ Y | Z and X _||_ W | Z then X _||_ Y, W | Z"


def parse_rules(source: Source) -> tuple[InferenceRule, ...]:
    rules: tuple[InferenceRule, ...] = parse("rules", _Builder, source, lambda _: _EXAMPLE)
    return rules


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[InferenceRule, ...]]):
    def start(self, *rules: InferenceRule) -> tuple[InferenceRule, ...]:
        return rules

    def rule(self, title: Token, *parts: Statement | Token | None) -> InferenceRule:
        *premises, conclusion = patterns = [part for part in parts if isinstance(part, Statement)]
        name, span = title.rstrip(":"), span_of(title)
        if any(pattern.overlap for pattern in patterns):
            raise ParseError(f"a letter stands twice in one statement of {name}", _EXAMPLE, span)
        wording = parts[-1][1:-1] if isinstance(parts[-1], Token) else ""
        return InferenceRule(name, tuple(premises), conclusion, wording, span.source.name)

    def pattern(self, left: list[str], right: list[str], given: list[str] | None) -> Statement:
        return Statement.of(left, right, given or ())

    def letters(self, *letters: Token) -> list[str]:
        return [str(letter) for letter in letters]

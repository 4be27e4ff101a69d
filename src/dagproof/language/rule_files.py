"""Reads a file of inference rules."""

from lark import Token, Transformer, v_args

from dagproof.core.errors import LimitError, ParseError, Source, Span
from dagproof.core.inference import InferenceRule
from dagproof.core.statement import Statement
from dagproof.language.grammars import parse, span_of

MAX_RULES = 100
MAX_LETTERS = 12
MAX_RULE_PREMISES = 12

_EXAMPLE = "a rule reads: rule composition if X _||_ Y | Z and X _||_ W | Z then X _||_ Y, W | Z"


def parse_rules(source: Source) -> tuple[InferenceRule, ...]:
    rules: tuple[InferenceRule, ...] = parse("rules", _Builder, source, lambda _: _EXAMPLE)
    if not rules:
        raise ParseError(f"{source.name or 'the text'} holds no rule", _EXAMPLE)
    if len(rules) > MAX_RULES:
        raise LimitError(f"{source.name or 'the text'} holds more than {MAX_RULES} rules")
    return rules


def _check(rule: InferenceRule, span: Span) -> None:
    name, letters = rule.name, rule.letters
    if len(letters) > MAX_LETTERS or len(rule.premises) > MAX_RULE_PREMISES:
        message = f"{name} has more than {MAX_LETTERS} letters or more than {MAX_RULE_PREMISES} premises"
        raise LimitError(message, span=span)
    if name.lower() in ("premise", "markov"):
        raise ParseError(
            f"a rule cannot be called {name}", "derivations use that word for what is given", span
        )
    if any(pattern.overlap for pattern in rule.patterns):
        raise ParseError(f"a letter stands twice in one statement of {name}", _EXAMPLE, span)
    for letter in letters:
        if len(letter) > 1 and letter.isalpha() and (set(letter) <= set(letters) or letter.isupper()):
            hint = f"for several sets, write {', '.join(letter)}; for one, choose another name"
            raise ParseError(f"{letter} in {name} could be one set or several", hint, span)


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[InferenceRule, ...]]):
    def start(self, *rules: InferenceRule) -> tuple[InferenceRule, ...]:
        return rules

    def rule(self, title: Token, *parts: Statement | Token | None) -> InferenceRule:
        *premises, conclusion = [part for part in parts if isinstance(part, Statement)]
        name, span = title.rstrip(":"), span_of(title)
        wording = parts[-1][1:-1] if isinstance(parts[-1], Token) else ""
        rule = InferenceRule(" ".join(name.split()), tuple(premises), conclusion, wording, span.source.name)
        _check(rule, span)
        return rule

    def pattern(self, left: list[str], right: list[str], given: list[str] | None) -> Statement:
        return Statement.of(left, right, given or ())

    def letters(self, *letters: Token) -> list[str]:
        return [str(letter) for letter in letters]

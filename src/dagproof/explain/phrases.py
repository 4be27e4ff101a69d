"""The small pieces that sentences are built from."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from string import Formatter

from dagproof.core.graph import Graph, Path
from dagproof.core.names import ordered
from dagproof.core.statement import Statement
from dagproof.explain.document import Mark, Math, Name, Paragraph, Script, Text

Piece = Text | Math | Mark | Name | Path | Statement | str | int

ARROWS = {"->": "→", "<-": "←", "<->": "↔", "--": "—"}
OPEN = Mark("Open", "open")
BLOCKED = Mark("Blocked", "blocked")


def say(template: str, /, *pieces: Piece, **named: Piece) -> Text:
    """Fill a template's `{}` and `{field}`. The template is ours: users' text goes in the pieces."""
    unnamed = iter(pieces)
    parts: list[Math | Mark | str] = []
    for literal, field, _, _ in Formatter().parse(template):
        if literal:
            parts.append(literal)
        if field is not None:
            parts += _parts(named[field] if field else next(unnamed))
    return Text(tuple(parts))


def joined(pieces: Iterable[Piece], separator: str = " ") -> Text:
    return Text(tuple(part for piece in pieces for part in (separator, *_parts(piece)))[1:])


def series(pieces: Iterable[Piece], conjunction: str = "and") -> Text:
    """A, B and C."""
    *others, last = list(pieces) or ["nothing"]
    return say("{} {} {}", joined(others, ", "), conjunction, last) if others else say("{}", last)


def names(variables: Iterable[str], conjunction: str = "and") -> Text:
    return series(map(Name, ordered(variables)), conjunction)


def formula(*pieces: Math | Name | Script | str) -> Math:
    return Math(tuple(p for piece in pieces for p in (piece.parts if isinstance(piece, Math) else (piece,))))


def commas(variables: Iterable[str]) -> Math:
    """A, B, C, as a side of a statement is written."""
    return Math(tuple(chain.from_iterable(map(_after_comma, ordered(variables))))[1:] or ("∅",))


@lru_cache(maxsize=1 << 14)
def _after_comma(name: str) -> tuple[str, Name]:
    return ", ", Name(name)


def braces(variables: Iterable[str]) -> Math:
    """{A, B, C}, or ∅."""
    members = list(variables)
    return formula("{", commas(members), "}") if members else formula("∅")


def side(variables: frozenset[str]) -> Math:
    """One variable by its name, or several as a set."""
    return commas(variables) if len(variables) == 1 else braces(variables)


def link(start: str, arrow: str, end: str) -> Math:
    return formula(Name(start), f" {ARROWS[arrow]} ", Name(end))


def given_clause(given: frozenset[str]) -> Text:
    """To follow "d-separated" or "d-connected"."""
    return say(" given {}", side(given)) if given else Text()


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def hidden_causes(graph: Graph, used: Iterable[str]) -> list[Paragraph]:
    """Introduces those of the variables used that stand for a <->."""
    causes = [
        say(
            "{} behind {}",
            Name(cause),
            link(graph.hidden_causes[cause][0], "<->", graph.hidden_causes[cause][1]),
        )
        for cause in ordered(graph.hidden_causes.keys() & used)
    ]
    return [Paragraph(say("Give each hidden common cause a name: {}.", series(causes)))] if causes else []


def selection_note(selected: frozenset[str]) -> list[Paragraph]:
    template = "The sample is selected on {}, so this answer is conditional on it."
    return [Paragraph(say(template, names(selected)))] if selected else []


def _parts(piece: Piece) -> tuple[Math | Mark | str, ...]:
    match piece:
        case Text():
            return piece.parts
        case Name():
            return (formula(piece),)
        case Path():
            rest = (part for _, arrow, node in piece.links() for part in (f" {ARROWS[arrow]} ", Name(node)))
            return (formula(Name(piece.nodes[0]), *rest),)
        case Statement():
            given = (" | ", commas(piece.given)) if piece.given else ()
            return (formula(commas(piece.left), " ⫫ ", commas(piece.right), *given),)
        case int():
            return (str(piece),)
        case _:
            return (piece,)

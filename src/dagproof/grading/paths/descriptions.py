"""How a report words what a proof requires of a path."""

from typing import cast

from dagproof.core.graph import Arrow, Path
from dagproof.grading import facts
from dagproof.grading.findings import named, shown
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Shape

EXISTS = "a path of the graph"

_KIND_WORDS = {
    **dict.fromkeys(("undirected", "left", "drawn", "node", "middle", "connected"), EXISTS),
    "edge": "a single edge",
    "leaf": "a dead end",
    "colliderless": "free of colliders",
    "unconditioned": "free of conditioned nodes",
}
_REQUIREMENTS = {
    **dict.fromkeys(("avoid", "without"), "that avoids"),
    **{word: f"that {word}s with" for word in ("start", "end")},
    **{word: f"that {word}s" for word in ("leave", "enter")},
    **{word: word for word in ("from", "to", "between", "through")},
    "into": "with an arrow into",
    "out_of": "with an arrow out of",
}


def of_way(phrases: Phrases) -> str:
    parts = [
        f"{_REQUIREMENTS.get(word, 'by way of')} {what}"
        for word, group in phrases
        if (what := " or ".join(map(_drawn, group.shapes)) or _listed(group))
    ]
    return f"a path {', '.join(parts)}" if parts else "such a path"


def _drawn(shape: Shape) -> str:
    return shown(Path(shape.nodes, cast(tuple[Arrow, ...], shape.links)))


def _listed(group: Group) -> str:
    if not group.names:
        return facts.indefinite(" ".join((*group.adjectives, *group.nouns))) if group.nouns else ""
    return named(group.names.all).replace(" and ", f" {group.names.joiner} ")


def of_kind(word: str) -> str:
    if word in facts.ROLES:
        return f"a path with {facts.indefinite(word)}"
    return _KIND_WORDS.get(word, facts.indefinite(f"{word} path"))

"""Applies the facts about relatives, which are data (rules/relatives.toml), to a theorem's terms."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from dagproof.core.theorems.terms import NOTHING, RELATIONS, SINGLE, Condition, Term, related

Which = Literal["all", "every child", "every parent", "some child", "some parent"]


class Fact(NamedTuple):
    """The members, or such of their neighbours as `which` says, lie within a set."""

    members: Term
    which: Which
    within: Term
    # How a proof cites the fact, and what stands for {} there. With no wording it goes unsaid.
    wording: str = ""
    about: Term | Condition = NOTHING

    def terms(self) -> Iterator[Term]:
        yield from self.members.subterms()
        yield from self.within.subterms()


class Lore(NamedTuple):
    """In both, S and T stand for any sets and V for any one variable."""

    definitions: Mapping[str, Term]
    facts: tuple[Fact, ...]

    def expanded(self, term: Term) -> Term:
        """The term with the four relations in place of the language's functions."""
        parts = [self.expanded(part) for part in term.parts]
        if term.kind in self.definitions:
            return _filled(self.definitions[term.kind], dict(zip("ST", parts, strict=False)))
        return _rebuilt(term, parts)

    def about(self, traits: Collection[Term]) -> list[Fact]:
        """Every instance of a fact that speaks of these traits alone."""
        sets = dict.fromkeys(trait.parts[0] for trait in traits if trait.parts)
        subjects = [("S", term) for term in sets] + [("V", term) for term in sets if term.kind in SINGLE]
        instances = (
            Fact(
                _filled(f.members, {letter: term}),
                f.which,
                _filled(f.within, {letter: term}),
                f.wording,
                term,
            )
            for f in self.facts
            for letter, term in subjects
            if any(part.name == letter for part in f.terms())
        )
        return [f for f in instances if all(term in traits for term in f.terms() if is_trait(term))]


def is_trait(term: Term) -> bool:
    """Whether membership is a basic yes or no about a node, not a combination of others."""
    return bool(term.name) or term.kind in RELATIONS


def _filled(pattern: Term, values: Mapping[str, Term]) -> Term:
    if pattern.name:
        return values[pattern.name]
    return _rebuilt(pattern, [_filled(part, values) for part in pattern.parts])


def _rebuilt(term: Term, parts: list[Term]) -> Term:
    if term.kind in RELATIONS:
        return related(term.kind, *parts)
    return NOTHING.plus(*parts) if term.kind == "+" else term._replace(parts=tuple(parts))

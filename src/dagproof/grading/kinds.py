"""Tells from the words of a text which kind of argument it is."""

from collections.abc import Sequence
from typing import Literal

from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.grading.syntax.layout import Sentence

Kind = Literal["paths", "moral", "axioms"]

_BLOCKING = {("ADJ", "blocked"), ("ADJ", "open"), ("VERB", "block")}
_PRUNING = {("VERB", "remove"), ("ADJ", "removed"), ("VERB", "keep")}
_MORAL = {("PLACE", "moral"), ("PLACE", "ancestral"), ("VERB", "marry"), ("VERB", "moralize")}
_MORAL |= {("ADJ", "married"), ("ADJ", "unmarried")}
_MORAL_SIGNS = (
    {("VERB", "remove"), ("VERB", "add"), ("LINK", "--")},
    {("NOUN", "ancestor"), ("NOUN", "immorality"), ("ADJ", "undirected")},
    {("NOUN", "nonancestor"), ("LINK", "--")},
    {("VERB", "remove"), ("NOUN", "direction"), ("NOUN", "child")},
    {("ADJ", "common"), ("NOUN", "child"), ("ADJ", "adjacent"), ("LINK", "--")},
    {("VERB", "add"), ("ADJ", "new"), ("LINK", "--")},
    {("NOUN", "edge"), ("ADJ", "new"), ("LINK", "--")},
)


def _draws(sentence: Sentence) -> bool:
    tags = {token.tag for token in sentence.tokens}
    return bool(tags & {"LINK", "ROUTE"}) and "PERP" not in tags


def kinds_of(theory: Theory, claim: Statement, text: Sequence[Sentence]) -> list[Kind]:
    """Those that it may be, likeliest first."""
    # A path, too, may intersect a set or be decomposed.
    senses = {
        (token.tag, token.value)
        for sentence in text
        for token in sentence.tokens
        if token.text != "intersect" and not (token.text.lower() == "decompose" and _draws(sentence))
    }
    blocks, says_moral = bool(senses & _BLOCKING), bool(senses & _MORAL)
    # A proof of another kind may mention symmetry or the Markov property too.
    in_passing = {"symmetry", "markov"} if blocks or says_moral else set()
    cites_rules = any(tag == "RULE" and value not in in_passing for tag, value in senses)
    draws = any(tag in ("LINK", "ROUTE") for tag, _ in senses)
    if cites_rules or not theory.graph or (theory.has_assumptions and not draws):
        return ["axioms"]
    if not claim.variables.issubset(theory.graph.nodes):
        return ["paths"]
    if says_moral:
        return ["moral"]
    collides, has_ancestors = ("NOUN", "collider") in senses, ("NOUN", "ancestor") in senses
    undirected = not collides or (has_ancestors and ("LINK", "--") in senses)
    prunes = (senses & _PRUNING and undirected) or (has_ancestors and ("ADJ", "isolated") in senses)
    if (prunes and not blocks) or (not collides and any(senses >= signs for signs in _MORAL_SIGNS)):
        return ["moral", "paths"]
    hinted = senses & {("NOUN", "direction"), ("NOUN", "ancestor"), ("ADJ", "undirected")}
    return ["paths", "moral"] if hinted and not (blocks or collides) else ["paths"]

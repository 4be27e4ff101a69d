"""Recognises the shapes of expression that mean something: a claim, and what stands before a bar."""

from typing import NamedTuple

from dagproof.core.errors import ParseError
from dagproof.language.syntax import Node


class Claim(NamedTuple):
    """An independence statement whose sets are not yet worked out.

    For P(Y | X, R) = P(Y | X), `right` and `given` are the conditions of the two probabilities.
    """

    left: Node
    right: Node | None
    given: Node | None
    negated: bool
    as_probabilities: bool = False


def split_given(node: Node) -> tuple[Node, Node | None]:
    """What stands before the bar and, if there is one, after it."""
    node = node.unwrapped()
    return (node.parts[0].unwrapped(), node.parts[1]) if node.kind == "given" else (node, None)


def is_claim(node: Node) -> bool:
    subject, _ = split_given(node)
    return subject.kind == "independence" or _is_probability_equation(subject)


def claim_of(node: Node) -> Claim:
    subject, given = split_given(node)
    if subject.kind == "independence":
        return Claim(subject.parts[0], subject.parts[1], given, subject.text != "_||_")
    if given or not _is_probability_equation(subject):
        raise ParseError("expected an independence statement", "as in X _||_ Y | Z", node.span)
    (first, first_given), (second, second_given) = (split_given(side.parts[0]) for side in subject.parts)
    if {item.text for item in first.items()} != {item.text for item in second.items()}:
        hint = "as in P(Y | X, R) = P(Y | X)"
        raise ParseError("the two probabilities must be of the same variables", hint, second.span)
    return Claim(first, first_given, second_given, subject.text == "!=", as_probabilities=True)


def mentions_rest(node: Node) -> bool:
    return any(part.kind == "call" and part.text == "rest" for part in node.walk())


def _is_probability_equation(node: Node) -> bool:
    return (
        node.kind == "relation"
        and node.text in ("=", "!=")
        and all(side.kind == "call" and side.text in ("P", "p", "Pr") and side.parts for side in node.parts)
    )

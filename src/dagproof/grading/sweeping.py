"""Tells a sentence about all graphs from one about this graph, so that it is not taken on trust.

"Long paths are always blocked" may be true of the paths in hand, and is false for all that.
"""

from collections.abc import Sequence, Set
from itertools import dropwhile, pairwise, takewhile

from dagproof.grading.cues import PARTICULAR, is_content
from dagproof.grading.syntax.tokens import Token, at

_SWEEPING = {"always", "means", "freely"}
_ABSTRACT = ("independence", "dependence")


def is_sweeping(tokens: Sequence[Token], typed: Set[str]) -> bool:
    """`typed` has the sentence's words, fillers included."""
    if any(token.tag in PARTICULAR for token in tokens) or not any(map(is_content, tokens)):
        return False
    # A heading with its answer, such as "marriages: none", has a verb only by rewriting.
    has_verb = "means" in typed or any(token.is_finite and token.text != "be" for token in tokens)
    if not (has_verb and typed.isdisjoint(("here", "such", "such a"))):
        return False
    return not _SWEEPING.isdisjoint(typed) or _has_generic_subject(tokens)


def _has_generic_subject(tokens: Sequence[Token]) -> bool:
    words = list(dropwhile(lambda token: token.is_boundary or token.tag == "CUE", tokens))
    subject = list(takewhile(lambda token: not (token.is_finite or token.is_boundary), words))
    if not subject or (not at(words, len(subject)).is_finite and at(words, len(subject)).value != "which"):
        return False
    first, head = subject[0], next((word for word in subject if word.tag not in ("DET", "ADJ")), at((), 0))
    if any(word.value in ("a", "other") and noun.value == "node" for word, noun in pairwise(subject)):
        # "The role of a node", "conditioning on more variables".
        return first.value in ("condition", "a") or subject[1].value == "side"
    if head.tag in ("NOUN", "ROUTE"):
        return first.means("DET", "a") or (first.tag != "DET" and head.text.endswith("s"))
    if head.value in _ABSTRACT:
        said = {word.value for word in words[len(subject) :]}
        return first.tag != "DET" and not said.isdisjoint(("condition", "conditioned", *_ABSTRACT))
    return first.text.lower() == "conditioning" and len(subject) <= 2

"""Tells the parts of a sentence that state a general rule from those that speak of this graph."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from dagproof.grading.cues import PARTICULAR
from dagproof.grading.facts import ROLES
from dagproof.grading.paths import laws
from dagproof.grading.scene import Scene
from dagproof.grading.syntax.tokens import Token, at

_CONDITIONS = {"if", "unless"}
_OUTCOMES = {"independent", "dependent", "independence", "dependence"}


class Stretch(NamedTuple):
    tokens: list[Token]
    general: bool


class _Part:
    """The words between two joints, with the joints before them."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.joints = {token.value for token in tokens if token.is_boundary}
        self.words = [token for token in tokens if not token.is_boundary]
        self.meanings = {token.value for token in self.words}
        self.has_path = any(token.tag == "ROUTE" for token in self.words)
        self.has_verdict = self.has("blocked", "open", "block", "transmit", "pass")
        self.general = False

    def has(self, *meanings: Any) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def is_particular(self, scene: Scene, *, in_definition: bool) -> bool:
        """A definition may name the claim's own variables: "X ⫫ Y if every path from X to Y is blocked"."""
        named = [token for token in self.words if token.tag in PARTICULAR]
        of_nodes = self.has("conditioned", "condition") or any(
            token.tag in ("NOUN", "PATH", "LABELS") for token in self.words
        )
        if (in_definition or self.has("must", "require")) and not of_nodes:
            return any(
                token.tag != "STATEMENT" and not scene.claim.variables.issuperset(token.value.all)
                for token in named
            )
        return bool(named)


def stretches(scene: Scene, tokens: Sequence[Token]) -> Iterator[Stretch]:
    """The sentence in order, with each general statement apart from the rest."""
    whole = _Part(tokens)
    if whole.meanings >= {"independent", "nondescendant", "parent"} and not whole.is_particular(
        scene, in_definition=False
    ):
        yield Stretch(list(tokens), True)
        return
    cuts = [
        place
        for place, token in enumerate(tokens)
        if place and token.is_boundary and not tokens[place - 1].is_boundary
    ]
    parts = [_Part(tokens[start:end]) for start, end in pairwise([0, *cuts, len(tokens)])]
    for before, part, after in zip([_Part(()), *parts], parts, [*parts[1:], _Part(())], strict=False):
        if not part.is_particular(scene, in_definition=bool(part.joints & _CONDITIONS)):
            demanded = (
                "that" in part.joints and part.has_path and before.has("require", "enough", "suffice", "must")
            )
            part.general = demanded or (before.general and _goes_on(part)) or _states_a_rule(part, after)
        if part.general and part.joints & {*_CONDITIONS, "that"}:
            before.general |= not before.is_particular(scene, in_definition=True)
    for general, run in groupby(parts, lambda part: part.general):
        yield Stretch([token for part in run for token in part.tokens], general)


def _goes_on(part: _Part) -> bool:
    """A rule runs on until a "so", or until a new clause points at something."""
    first = at(part.words, 0)
    points = first.value in ("this", "we", "there", "they", "nothing") or first.means("DET", "the", "both")
    points |= first.means("DET", "no", "neither") and "and" not in part.joints
    ends = "so" in part.joints or (")" in part.joints and not part.joints & {"and", "or"})
    return not ends and not (points and part.joints & {"but", "and", ";", ":"})


def _states_a_rule(part: _Part, after: _Part) -> bool:
    first = at(part.words, 0)
    if part.has("recall") or (any(token.text == "what" for token in part.tokens) and part.has(*_OUTCOMES)):
        return True
    if laws.is_about_an_edge(part.words):
        return True
    if part.has("enough", "suffice") and (
        part.has_path or part.has("1", "single", "blocker", "blocked", "open") or "that" in after.joints
    ):
        return first.value not in ("this", "the")
    definite = part.has("this") or (part.has("the") and not part.has("all"))
    if (
        part.has("must", "require")
        and part.has_path
        and part.has("blocked", "open", "block")
        and not definite
    ):
        return True
    if (
        part.joints & _CONDITIONS
        and part.has_path
        and part.has_verdict
        and part.has("all", "no", "some", "a", "1", "any")
    ):
        return True
    if first.value == "thing" and not part.has("blocked", "block"):
        # "The conditions for an open path are met."
        return part.has_path and part.has("a") and part.words[-1].value == "vague"
    return _has_general_subject(part, after)


def _has_general_subject(part: _Part, after: _Part) -> bool:
    """ "A collider blocks...", "conditioning on a fork...", "paths with..."."""
    subject = part.words[at(part.words, 0).value in ("condition", "only", "for") :]
    opener, head = (
        at(subject, 0),
        next((token for token in subject if token.tag not in ("DET", "ADJ", "NUMBER")), at((), 0)),
    )
    plural = opener.tag in ("NOUN", "ROUTE", "ADJ") and head.text.endswith("s")
    indefinite = (
        plural or opener.value in ("a", "single", "1") or (opener.value == "any" and head.tag == "NOUN")
    )
    defined = bool(after.joints & _CONDITIONS)
    if head.value == "node" and any(
        word.tag == "OF" and det.value == "a" and owner.value in ROLES
        for word, det, owner in zip(subject, subject[1:], subject[2:], strict=False)
    ):
        # "Observing the middle node of a chain..."
        return part.has_verdict
    if not indefinite:
        return head.value in _OUTCOMES and part.has("require")
    if head.means("NOUN", "descendant", "child"):
        of_any = any(
            word.tag == "OF" and owner.value in ("a", "collider") for word, owner in pairwise(subject)
        )
        return of_any or (plural and part.has("discuss", "moot"))
    if head.means("NOUN", *ROLES, "node", "blocker"):
        explained = "which" in after.joints or (
            part.has("be") and sum(token.tag == "NOUN" for token in subject) > 1
        )
        return any(token.tag in ("VERB", "AUX") for token in part.words[1:]) and (
            part.has_verdict or defined or explained
        )
    confined = any(
        token.tag == "VERB" and token.text.endswith(("to", "within", "inside")) for token in subject
    )
    says_more = (
        confined
        or defined
        or part.has("triple", "with", "without", "by", "give", "block", "remove", *_OUTCOMES)
    )
    return head.tag == "ROUTE" and part.has_verdict and says_more

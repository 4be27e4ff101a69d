"""A derivation that works back from its goal: "by weak union it is enough to show...".

Its statements come before their grounds, so they are judged together, once the text has ended.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dagproof.core.statement import Statement
from dagproof.grading.axioms.markov import markov_fault
from dagproof.grading.axioms.marks import Cited, Event, Mark
from dagproof.grading.axioms.steps import Steps
from dagproof.grading.findings import Finding, shown
from dagproof.grading.scene import Scene, Utterance
from dagproof.grading.syntax.tokens import Token

MAX_STATEMENTS = 20

_SIGNS = {"enough", "suffice", "require", "would"}
_SIGN_WORDS = {"⇐", "backward", "backwards", "next", "will", "consequence", "target", "reduces", "subgoals"}


class _Sentence(NamedTuple):
    line: int
    statements: list[Statement]
    rules: set[str]


class _Use(NamedTuple):
    rule: str
    # What it gives, and then what from.
    statements: tuple[Statement, ...]


class Plan:
    def __init__(self, scene: Scene, steps: Steps) -> None:
        self._scene, self._steps = scene, steps
        self._sentences: list[_Sentence] = []
        self._is_signalled, self._is_plain = False, True

    def add(self, tokens: Sequence[Token], events: Sequence[Event]) -> None:
        """`tokens` still have the goals that the sentence sets itself."""
        spoken = (event.utterance if isinstance(event, Cited) else event for event in events)
        said = [
            *(token.value for token in tokens if token.tag == "STATEMENT"),
            *(event.said for event in spoken if isinstance(event, Utterance)),
        ]
        marks = [event for event in events if isinstance(event, Mark)]
        rules = {mark.value for mark in marks if mark.kind == "rule"}
        self._sentences += [_Sentence(self._scene.line, [one.statement for one in said], rules)] * bool(
            said or rules
        )
        self._is_signalled |= not _SIGN_WORDS.isdisjoint(self._scene.typed) or any(
            token.value in _SIGNS for token in tokens
        )
        self._is_plain &= all(one.independent for one in said) and all(mark.kind != "label" for mark in marks)

    def uses(self) -> list[_Use] | None:
        """Each use of a rule that leads from the premises to the claim, if every statement has one."""
        scene = self._scene
        stated = [statement for sentence in self._sentences for statement in sentence.statements]
        waiting = list(dict.fromkeys([*stated, scene.claim]))
        if not (self._is_signalled and self._is_plain) or len(waiting) > MAX_STATEMENTS:
            return None
        known, uses = list(scene.theory.premises), list[_Use]()
        while waiting:
            fresh = [line for line in waiting if self._is_among(line, known)]
            found = [use for line in waiting if line not in fresh for use in self._ways_to(line, known)]
            fresh += [use.statements[0] for use in found]
            if not fresh:
                return None
            uses, known = uses + found, known + fresh
            waiting = [line for line in waiting if line not in fresh]
        # The other ways count too, for the writer may have gone the long way round.
        uses += [
            use
            for place, line in enumerate(known)
            if not self._is_among(line, scene.theory.premises)
            for source in known[:place]
            for use in self._ways_to(line, [source])
        ]
        return uses if self._runs_backward(stated, uses) else None

    def _ways_to(self, line: Statement, known: Sequence[Statement]) -> Iterator[_Use]:
        if not markov_fault(self._scene.graph, line):
            yield _Use("markov", (line,))
        for rule in self._steps.rules:
            if rule not in self._steps.symmetries and (sources := self._steps.sources(rule, known, line)):
                yield _Use(rule.name, (line, *sources))

    def _is_among(self, line: Statement, others: Sequence[Statement]) -> bool:
        return any(form in others for form in self._steps.forms(line))

    def _runs_backward(self, stated: Sequence[Statement], uses: Sequence[_Use]) -> bool:
        """Any proof may begin with its claim, but not with the rule that gives it."""
        first = next((sentence for sentence in self._sentences if sentence.rules - {"symmetry"}), None)
        if not first or not stated:
            return False
        last_rules = {use.rule for use in uses if self._scene.is_claim(use.statements[0])}
        is_ahead = self._scene.is_claim(stated[-1]) and len({use.rule for use in uses}) < 2
        return not (last_rules.isdisjoint(first.rules) or is_ahead)

    def findings(self, uses: Sequence[_Use]) -> list[Finding] | None:
        """The steps, if each rule is named beside a statement of its step, and each step's rule is named."""
        named: dict[Statement, Finding] = {}
        for place, sentence in enumerate(self._sentences):
            beside = self._sentences[max(place - 1, 0) : place + 2]
            near = sentence.statements or [line for other in beside for line in other.statements]
            for rule in sentence.rules.difference(rule.name for rule in self._steps.symmetries):
                own = [
                    use.statements[0]
                    for use in uses
                    if use.rule == rule and any(self._is_among(line, near) for line in use.statements)
                ]
                if not own:
                    return None
                named |= {line: Finding(sentence.line, "ok", f"{shown(line)} by {rule}") for line in own}
        explained = all(self._is_among(use.statements[0], list(named)) for use in uses)
        return list(named.values()) if explained else None

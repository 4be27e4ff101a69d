"""Reads an argument by the axioms: sorts its statements into mentions, assumptions and steps."""

from collections.abc import Sequence

from dagproof.core.statement import Statement
from dagproof.grading.axioms import remarks
from dagproof.grading.axioms.backward import Plan
from dagproof.grading.axioms.lines import Lines
from dagproof.grading.axioms.markov import markov_fault, markov_statements
from dagproof.grading.axioms.marks import Event, Mark, Step, associated
from dagproof.grading.findings import Gap, UnreadError, named, shown
from dagproof.grading.independence import judge
from dagproof.grading.scene import Scene

_OF_GROUNDS = ("premise", "markov", "circular", "graph", "false_rule", "intersection")
_UNUSED = "is named here, and no step goes by it"


class Derivation:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._lines = scene, Lines(scene)
        self.plan = Plan(scene, self._lines.steps)
        self._variables = {*scene.theory.variables, *scene.claim.variables, *scene.theory.graph.hidden_causes}
        # Reasons that have no statement yet, and a statement, with its label, that has no reason yet.
        self._waiting: list[Mark] = []
        self._waiting_cited: list[Statement] = []
        self._unexplained: tuple[Step, str] | None = None
        # The claim, stated without proof, and whether it was stated as if it followed from what came before.
        self._announced: Step | None = None
        self._leapt = False
        # Whether any step has been justified, and whether rules that would do are at least named.
        self._argued = self._sketched = False
        # What is said beside the steps, each with the statements that it may be about.
        self._remarks: list[tuple[Mark, slice]] = []
        self._misdescribed: list[int] = []
        # The rules that were named ahead of any step.
        self._promised: list[Mark] = []

    def read(self, events: Sequence[Event], label: str, *, stands_apart: bool) -> None:
        """Unless it `stands_apart`, a sentence of reasons alone may explain the line before it."""
        asides = [event for event in events if isinstance(event, Mark) and event.kind in remarks.KINDS]
        events = [event for event in events if event not in asides]
        steps = associated(events)
        marks = [] if steps else [event for event in events if isinstance(event, Mark)]
        if (
            self._unexplained
            and not stands_apart
            and any(mark.kind in ("rule", "premise", "label") for mark in marks)
        ):
            step, its_label = self._unexplained
            if its_label or self._lines.stated or not self._scene.is_claim(step.utterance.said.statement):
                step.marks, marks = step.marks + marks, []
        self._settle()
        self._note_remarks(asides, events, len(steps))
        self._waiting += [mark for mark in marks if mark.kind != "premise" or stands_apart]
        if self._restates_a_rule(steps, events):
            self._waiting += [mark for step in steps for mark in step.marks if mark.kind == "rule"][-1:]
            return
        # "It stays independent when C is added" has givens that are not spelled out.
        unspelled = "if" in events or not self._scene.typed.isdisjoint(("given", "once", "known", "within"))
        self._scene.doubtful |= unspelled and any(step.utterance.open_ended for step in steps)
        # Where a sentence has several steps and several rules, which goes with which is a guess.
        rules = {rule for step in steps for rule in step.rules}
        self._scene.doubtful |= len(steps) > 1 and len(rules) > 1
        for place, step in enumerate(steps, 1):
            self._take(step, label, first=place == 1, last=place == len(steps))

    def _note_remarks(self, asides: Sequence[Mark], events: Sequence[Event], steps: int) -> None:
        """A remark is about a statement of its sentence or one beside it, unless it comes before any step."""
        rules = {event.value for event in events if isinstance(event, Mark) and event.kind == "rule"}
        if remarks.misdescribes(rules, asides):
            self._misdescribed.append(asides[0].line)
        start = len(self._lines.stated)
        is_plan = not (steps or self._argued)
        near = slice(max(start - (not steps), 0), None if is_plan else start + steps + 1)
        self._remarks += [(remark, near) for remark in asides if remarks.applies(remark, rules)]

    def _judge_remarks(self) -> None:
        scene, lines = self._scene, self._lines
        for number in self._misdescribed:
            with scene.on_line(number):
                scene.unread("this is not what the rules do")
        for _, name, number in (mark for mark in self._promised if mark.value not in lines.used):
            with scene.on_line(number):
                scene.unread(f"{name} {_UNUSED}")
        for remark, near in self._remarks:
            candidates = [*lines.stated, scene.claim][near]
            known = [*lines.known, *markov_statements(scene.graph, scene.claim)]
            if not any(remarks.fits(remark, line, known) for line in candidates):
                with scene.on_line(remark.line):
                    scene.unread(f"no step does what is said here of {named([remark.value])}")

    def _take(self, step: Step, label: str, *, first: bool, last: bool) -> None:
        scene, lines, statement = self._scene, self._lines, self._statement(step)
        if not statement.variables <= self._variables:
            raise UnreadError("this statement is not about the model's variables")
        # A mirror image that comes with a rule is a step, and no mere mention.
        led = (
            len({mark.value for mark in self._waiting if mark.kind == "rule"}) == 1
            and not self._waiting_cited
        )
        turned = (step.rules or led) and statement not in lines.known
        # Rules that an earlier sentence named may be a plan for the whole proof.
        planned = {mark.value for mark in self._waiting if mark.kind == "rule"}
        own_reason = (
            lines.give(step.rules, statement)
            if step.rules
            else ("markov" in step.values("rule") and not markov_fault(scene.graph, statement))
        )
        # "Weak union applied to S gives T" names its rule once, and cites S.
        own_reason &= not (self._waiting_cited and not first and planned == set(step.rules))
        self._promised += [mark for mark in self._waiting if mark.kind == "rule"] * bool(own_reason)
        if not (planned and own_reason):
            step.marks[:0], step.cited[:0] = self._waiting, self._waiting_cited
            scene.doubtful |= len(planned - {"markov"}) > 1 or bool(
                planned and label and not self._waiting_cited
            )
        elif unsound := [name for name in sorted(planned - {"markov"}) if not lines.rules([name])]:
            with scene.on_line(self._waiting[0].line):
                scene.unread(f"{unsound[0]} is named, and is not a rule that may be used here")
        self._waiting, self._waiting_cited = [], []
        familiar = (
            lines.is_known(statement)
            and step.utterance.said.independent
            and (not step.annotated or statement in scene.theory.premises)
        )
        if familiar and (step.relied_on or not (turned or (last and lines.give(step.rules, statement)))):
            with scene.on_line(step.utterance.line):
                scene.note(
                    f"{shown(statement)} is {'assumed' if statement in scene.theory.premises else 'known'}"
                )
            lines.record(step, statement, label)
            self._argued |= step.rules == ["symmetry"] and statement == scene.claim
            if step.values("rule") or not last:
                self._waiting = [
                    mark
                    for mark in step.marks
                    if mark.kind != "premise" and mark.value != "markov" and (mark.kind == "rule" or not last)
                ]
                self._waiting_cited = [*step.cited, statement]
        elif last and not step.values("rule", "label", "premise", "premise number", "previous"):
            self._unexplained = step, label
            step.doubtful = scene.doubtful
        else:
            self._judge(step, label)

    def _settle(self) -> None:
        if self._unexplained:
            unexplained, self._unexplained = self._unexplained, None
            kept = self._scene.doubtful
            self._scene.doubtful |= unexplained[0].doubtful
            self._judge(*unexplained)
            self._scene.doubtful = kept

    def _statement(self, step: Step) -> Statement:
        """In words, "A is independent of B" has no givens, unless it sums up the claim."""
        (statement, _), _, open_ended = step.utterance
        if open_ended and not (self._scene.is_claim(statement) and self._lines.is_known(statement)):
            # "Given M, A is independent of B, and B of C."
            carried = [statement._replace(given=before.given) for before in self._lines.stated[-1:]]
            return next(
                filter(self._scene.theory.premises.__contains__, carried),
                statement._replace(given=frozenset()),
            )
        # A variable's parents are often listed among its non-descendants.
        return (
            statement._replace(right=statement.right - statement.given)
            if self._scene.graph and len(statement.left) == 1
            else statement
        )

    def _restates_a_rule(self, steps: Sequence[Step], events: Sequence[Event]) -> bool:
        """ "Weak union says that X ⫫ Y, W | Z implies X ⫫ Y | Z, W", in any letters."""
        names = [
            mark.value
            for mark in (*self._waiting, *(mark for step in steps for mark in step.marks))
            if mark.kind == "rule"
        ]
        rules, statements = self._lines.rules(names)[-1:], [step.utterance.said.statement for step in steps]
        if not rules or len(steps) != len(rules[0].premises) + 1:
            return False
        first = steps[0]
        if statements[0].variables <= self._variables:
            in_one_breath = (
                {"so", ",", "because", "and"}.isdisjoint(events) and first.rules and not first.annotated
            )
            asserted = (
                self._lines.is_known(statements[0])
                or first.values("premise")
                or not markov_fault(self._scene.graph, statements[0])
            )
            if asserted or not ("if" in events or in_one_breath):
                return False
        if restates := bool(self._lines.steps.sources(rules[0], statements[:-1], statements[-1])):
            self._scene.note(f"a statement of {rules[0].name}")
        return restates

    def _judge(self, step: Step, label: str) -> None:
        scene, lines, statement = self._scene, self._lines, self._statement(step)
        scene.line, cites_markov = step.utterance.line, "markov" in step.values("rule")
        if not step.utterance.said.independent:
            self._judge_denial(step, statement)
            return
        if statement.overlap:
            lines.fault(statement, "its three sets overlap", "step", "doubted")
        elif step.rules:
            self._argued = True
            lines.used.update(step.rules)
            lines.judge_named(
                step, statement, claim_announced=bool(self._announced) and not scene.is_claim(statement)
            )
        elif statement.trivial or lines.is_known(statement):
            scene.note(f"{shown(statement)} is known")
        elif not markov_fault(scene.graph, statement):
            scene.note(f"{shown(statement)} is a local Markov statement")
            self._argued |= cites_markov
        elif self._only_announces(step, statement):
            self._announced, self._leapt = step, cites_markov or bool(lines.stated)
            scene.answers.append(True)
            scene.note("the claim")
            return
        else:
            self._judge_ruleless(step, statement)
        lines.record(step, statement, label)

    def _judge_denial(self, step: Step, statement: Statement) -> None:
        if self._lines.is_known(statement):
            self._lines.fault(statement, "this is known to hold, and here it is denied", "premise")
        elif self._scene.graph and not self._scene.theory.has_assumptions:
            judge(self._scene, step.utterance)
        else:
            raise UnreadError("the axioms cannot show that an independence fails")

    def _only_announces(self, step: Step, statement: Statement) -> bool:
        if (
            not self._scene.is_claim(statement)
            or step.relied_on
            or step.cited
            or step.values("label", "premise")
        ):
            return False
        return not (
            self._argued
            and (
                step.inferred or self._lines.give([rule.name for rule in self._lines.steps.rules], statement)
            )
        )

    def _judge_ruleless(self, step: Step, statement: Statement) -> None:
        scene, lines, grounds = self._scene, self._lines, step.values("premise")
        is_claim = scene.is_claim(statement)
        as_premise = "" in grounds or (is_claim and grounds == ["known"] and not lines.stated)
        if "markov" in step.values("rule"):
            lines.fault(statement, markov_fault(scene.graph, statement), "markov")
        elif as_premise and not (step.inferred or step.values("premise number")):
            premises = "; ".join(map(shown, scene.theory.premises[:8])) + "; …" * (
                len(scene.theory.premises) > 8
            )
            lines.fault(
                statement,
                f"it is not an assumption (the assumptions are {premises or 'none'})",
                "circular" if is_claim else "premise",
            )
        else:
            self._argued |= lines.judge_unnamed(step, statement)

    def conclude(self) -> None:
        self._conclude_forward()
        scene = self._scene
        faults = [found for found in scene.findings if found.standing != "ok"]
        if not (faults or self.gap(negated=False)) or not (uses := self.plan.uses()):
            return
        steps = self.plan.findings(uses)
        if steps is None:
            scene.doubt(0)
            return
        # What was held against the order of the steps falls away, but not a false premise.
        of_order = [
            found
            for found in faults
            if found.mistake not in _OF_GROUNDS and (found.mistake or found.feedback.endswith(f"{_UNUSED}."))
        ]
        scene.findings[:] = [found for found in scene.findings if found not in of_order] + steps
        self._lines.known[scene.claim], self._argued = None, True

    def _conclude_forward(self) -> None:
        """Judge what the text has left hanging."""
        self._settle()
        self._judge_remarks()
        scene, lines, claim = self._scene, self._lines, self._scene.claim
        if lines.refuse_unsound(self._waiting) or lines.is_known(claim):
            return
        names = [mark.value for mark in self._waiting if mark.kind == "rule"]
        self._sketched = lines.give(names, claim, len(names))
        if (self._sketched and lines.stated) or ("markov" in names and not markov_fault(scene.graph, claim)):
            # "The claim follows by weak union."
            scene.line = self._waiting[-1].line
            scene.note(f"{shown(claim)} by {names[-1]}")
        elif self._announced and self._leapt and not scene.ledger.listed:
            scene.line = self._announced.utterance.line
            self._judge_ruleless(self._announced, claim)
        else:
            return
        lines.known[claim], self._argued = None, True

    def gap(self, negated: bool) -> Gap | None:
        claim = self._scene.claim
        assumed = claim in self._scene.theory.premises and bool(self._lines.stated)
        if not negated and self._lines.is_known(claim) and (self._argued or assumed):
            return None
        return Gap(
            f"The steps do not arrive at {shown(claim)}.",
            sure=not (
                negated
                or self._sketched
                or (
                    self._announced
                    and self._lines.give([rule.name for rule in self._lines.steps.rules], claim)
                    and self._argued
                )
                or (self._lines.is_known(claim) and claim in self._scene.theory.premises)
            ),
        )

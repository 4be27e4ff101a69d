"""Reads an argument by the axioms: which statements are claimed, by which rules, from which lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dagproof.core.inference import InferenceRule
from dagproof.core.kernel.separation import OpenPath
from dagproof.core.relatives import descendants
from dagproof.core.statement import Statement
from dagproof.engine.separation import decide
from dagproof.grading.findings import Finding, Standing, UnreadError, named, shown
from dagproof.grading.independence import is_the_claim, judge
from dagproof.grading.scene import Scene, Utterance
from dagproof.grading.steps import Steps, misconception
from dagproof.grading.tokens import Token, at
from dagproof.rulebook import inference_rules, shipped_rules


class Mark(NamedTuple):
    """Part of a justification: a rule, a line's label, the number of a premise, or the word "premise"."""

    kind: str
    value: str
    line: int


class Cited(NamedTuple):
    """A statement that stands after a preposition, as in "applied to X ⫫ Y"."""

    utterance: Utterance


Event = Mark | Utterance | Cited | str


@dataclass
class _Step:
    utterance: Utterance
    marks: list[Mark] = field(default_factory=list)
    cited: list[Statement] = field(default_factory=list)
    # Whether it is put forward as known ("since", "from"), as following ("so"), or with its reason after it.
    relied_on: bool = False
    inferred: bool = False
    annotated: bool = False

    def values(self, kind: str) -> list[str]:
        return [mark.value for mark in self.marks if mark.kind == kind]


def with_marks(tokens: Sequence[Token]) -> list[Token]:
    """Lifts rule names and citations out of the clauses, and sets them between as joints."""
    lifted: list[Token] = []
    of_paths = any(token.tag in ("PATH", "ROUTE") for token in tokens)
    for place, token in enumerate(tokens):
        before, after, marks = at(tokens, place - 1), at(tokens, place + 1), list[tuple[str, str]]()
        denial = next((back for back in range(len(lifted) - 1, max(len(lifted) - 6, -1), -1) if lifted[back].value in ("not", "no")), None)
        if token.tag == "RULE" and denial is not None and not any(word.tag in ("JOINT", "NOUN", "STATEMENT") for word in lifted[denial:]):
            # "We never used intersection."
            del lifted[denial]
            continue
        if token.tag == "RULE" and after.tag == "AUX" and at(tokens, place + 2).value == "not" and at(tokens, place + 3).value in ("discuss", "vague"):
            continue
        if token.tag == "RULE":
            marks = [("rule", token.value)]
        elif token.tag == "LABELS" and not of_paths:
            marks = [("premise number" if before.means("CUE", "premise") else "label", label) for label in token.value]
        elif token.means("CUE", "premise", "suppose") or (token.means("ADJ", "given") and after.tag not in ("NOUN", "NAMES", "SET")) or (token.means("PREP", "given") and after.tag == "STATEMENT"):
            marks = [("premise", "from" if any(at(tokens, place - back).value in ("from", "to", "on") for back in (1, 2, 3)) else "")]
        elif token.means("CUE", "known"):
            marks = [("premise", "known")]
        elif token.tag == "ORDINAL":
            just_before = token.text.lower() in ("previous", "preceding", "last") and after.tag != "NUMBER"
            marks = [("premise number" if after.means("CUE", "premise") else "previous" if just_before else "earlier", token.value)]
        elif token.means("PRONOUN", "this", "it", "they") or token.means("DET", "this"):
            lifted.append(token.turned("JOINT", Mark("earlier", "", token.line)))
        lifted += [token.turned("JOINT", Mark(*mark, token.line)) for mark in marks] or [token]
    return lifted


class Derivation:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._steps = Steps(inference_rules(scene.theory))
        # All that may be cited. A wrong line is here too, so that those after it are judged on their merits.
        self._known: list[Statement] = list(scene.theory.premises)
        self._labels: dict[str, list[Statement]] = {}
        self._variables = {*scene.theory.variables, *scene.claim.variables, *scene.theory.graph.hidden_causes}
        self._stated: list[Statement] = []
        self._waiting: list[Mark] = []
        self._waiting_cited: list[Statement] = []
        # A line with no reason yet: the next sentence may give it one.
        self._unexplained: tuple[_Step, str] | None = None
        self.announced: _Step | None = None
        # Whether the claim was last stated after other lines, as if it followed from them.
        self._leapt = False
        self.proves_claim = self.argued = False
        # Whether the right rules are named, though no statement is written down.
        self.sketched = False

    def read(self, events: Sequence[Event], label: str, *, stands_apart: bool) -> None:
        """Unless it `stands_apart`, a sentence of reasons alone may explain the line before it."""
        steps, marks = _associated(events)
        if self._unexplained and not stands_apart and any(mark.kind in ("rule", "premise", "label") for mark in marks):
            if self._unexplained[1] or self._stated or not is_the_claim(self._scene, self._unexplained[0].utterance.said.statement):
                self._unexplained[0].marks += marks
                marks = []
        self.finish()
        self._waiting += [mark for mark in marks if mark.kind != "premise" or stands_apart]
        if self._restates_a_rule(steps, events):
            self._waiting += [mark for step in steps for mark in step.marks if mark.kind == "rule"][-1:]
            return
        for place, step in enumerate(steps):
            if not step.utterance.said.statement.variables <= self._variables:
                raise UnreadError("this statement is not about the model's variables")
            own_rules = set(step.values("rule")) - {"markov"}
            statement = self._statement(step.utterance)
            # Rules that an earlier sentence named may be a plan for the whole proof.
            planned = {mark.value for mark in self._waiting if mark.kind == "rule"}
            if not (own_rules and planned and self._is_step(step, statement)):
                step.marks[:0], step.cited[:0] = self._waiting, self._waiting_cited
                self._scene.doubtful |= len(planned) > 1 and not stands_apart and not place and self._waiting[0].line < step.utterance.line - 1
            self._waiting, self._waiting_cited = [], []
            later = [other for other in steps[place + 1 :]]
            # A mirror image that comes with a rule is a step, and no mere mention.
            turned = own_rules and statement not in (*self._stated, *self._scene.theory.premises)
            mentioned = step.relied_on or (not turned and (later or not self._is_step(step, statement)))
            if self._is_known(statement) and step.utterance.said.independent and (not step.annotated or statement in self._scene.theory.premises) and mentioned:
                self._scene.line = step.utterance.line
                self._scene.note(f"{shown(statement)} is known")
                self._record(statement, label, step.marks)
                if step.values("rule") or later:
                    self._waiting = [mark for mark in step.marks if mark.kind != "premise" and (mark.kind == "rule" or later) and mark.value != "markov"]
                    self._waiting_cited = [*step.cited, statement]
            elif not later and not any(mark.kind not in ("earlier", "dropped", "at") for mark in step.marks):
                self._unexplained = step, label
            else:
                self._judge(step, label)

    def finish(self) -> None:
        if self._unexplained:
            unexplained, self._unexplained = self._unexplained, None
            self._judge(*unexplained)

    def conclude(self) -> None:
        """Judge what the text has left hanging."""
        self.finish()
        for mark in self._waiting:
            if mark.kind == "rule" and mark.value != "markov" and not self._rule(mark.value):
                self._refuse(mark)
        rules = [rule for mark in self._waiting if mark.kind == "rule" and (rule := self._rule(mark.value))]
        self.sketched = bool(rules) and not self.proves_claim and self._steps.follows(rules, self._known, self._scene.claim, len(rules))
        if self.sketched and self._stated:
            # "The claim follows by weak union."
            self._scene.findings.append(Finding(self._waiting[-1].line, "ok", f"{shown(self._scene.claim)} by {rules[-1].name}"))
            self.proves_claim = self.argued = True
        if self.announced and self._leapt and not self.proves_claim and not self._scene.ledger.listed:
            self._scene.line = self.announced.utterance.line
            if self.announced.values("rule"):
                self._fault(self._scene.claim, self._markov_fault(self._scene.claim) or "there is no graph", "markov")
            else:
                self._unnamed(self.announced, self._scene.claim)
            self.proves_claim = self.argued = True

    def _statement(self, utterance: Utterance) -> Statement:
        """In words, "A is independent of B" has no givens, unless it sums up the claim."""
        statement = utterance.said.statement
        bare = statement._replace(given=frozenset())
        sums_up = is_the_claim(self._scene, statement) and self._is_known(statement)
        statement = bare if utterance.open_ended and not sums_up else statement
        return statement._replace(right=statement.right - statement.given) if self._scene.graph and len(statement.left) == 1 else statement

    def _is_known(self, statement: Statement) -> bool:
        return any(form in self._known for form in self._steps.forms(statement))

    def _is_step(self, step: _Step, statement: Statement) -> bool:
        rules = [rule for name in step.values("rule") if (rule := self._rule(name))]
        return bool(rules) and self._steps.follows(rules, self._known, statement, 1)

    def _rule(self, name: str) -> InferenceRule | None:
        return next((rule for rule in self._steps.rules if rule.name == name), None)

    def _restates_a_rule(self, steps: Sequence[_Step], events: Sequence[Event]) -> bool:
        """ "Weak union says that X ⫫ Y, W | Z implies X ⫫ Y | Z, W", in letters that need not be the model's."""
        statements = [step.utterance.said.statement for step in steps]
        if len(steps) < 2:
            return False
        schematic = not statements[0].variables <= self._variables
        marks = [*self._waiting, *(mark for step in steps for mark in step.marks)]
        if not schematic and (self._is_known(statements[0]) or not ("if" in events or {"so", ",", "because", "and"}.isdisjoint(events))):
            return False
        rules = [rule for mark in marks if mark.kind == "rule" and (rule := self._rule(mark.value))][-1:]
        if len(set(rules)) != 1 or steps[0].values("premise") or "markov" in steps[0].values("rule") or len(steps) != len(rules[0].premises) + 1 or self._markov_fault(statements[0]) == "":
            return False
        if not (schematic or "if" in events or (steps[0].values("rule") and not steps[0].annotated)) or not self._steps.sources(rules[0], statements[:-1], statements[-1]):
            return False
        self._scene.note(f"a statement of {rules[0].name}")
        return True

    def _record(self, statement: Statement, label: str, marks: Sequence[Mark] = ()) -> None:
        own = [mark.value for mark in marks if mark.kind in ("label", "premise number") and mark.value not in self._labels and not any(m.kind == "rule" and m.value != "markov" for m in marks)]
        for name in filter(None, (label, *own[-1:])):
            self._labels.setdefault(name, []).append(statement)
        self._stated.append(statement)
        if not self._is_known(statement):
            self._known.append(statement)
        self.proves_claim |= self._scene.claim in self._steps.forms(statement)

    def _judge(self, step: _Step, label: str) -> None:
        scene, statement = self._scene, self._statement(step.utterance)
        scene.line = step.utterance.line
        names = list(dict.fromkeys(step.values("rule")))
        if not step.utterance.said.independent:
            if self._is_known(statement):
                self._fault(statement, "this is known to hold, and here it is denied", "premise")
                return
            if not scene.graph or scene.theory.has_assumptions:
                raise UnreadError("the axioms cannot show that an independence fails")
            judge(scene, step.utterance)
            return
        if statement.overlap:
            self._fault(statement, "its three sets overlap", "step")
        elif set(names) - {"markov"}:
            self._derived(step, statement, names)
        elif statement.trivial or self._is_known(statement):
            scene.note(f"{shown(statement)} is {'assumed' if statement in scene.theory.premises else 'known'}")
        elif (fault := self._markov_fault(statement)) == "":
            scene.note(f"{shown(statement)} is a local Markov statement")
            self.argued |= bool(names)
        elif is_the_claim(scene, statement) and not (step.relied_on or step.values("label") or step.cited or step.values("premise")) and not (self.argued and (step.inferred or self._steps.follows(self._steps.rules, self._known, statement, 1))):
            self.announced = step
            self._leapt = bool(self._stated or names)
            scene.answers.append(True)
            scene.note("the claim")
            return
        elif names:
            self._fault(statement, fault or "there is no graph", "markov")
        elif ("" in step.values("premise") or (is_the_claim(scene, statement) and step.values("premise") == ["known"] and not self._stated)) and not step.values("premise number") and not step.inferred:
            premises = "; ".join(map(shown, scene.theory.premises[:8])) or "none"
            self._fault(statement, f"it is not an assumption (the assumptions are {premises})", "circular" if is_the_claim(scene, statement) else "premise")
        else:
            self._unnamed(step, statement)
        for mark in step.marks:
            kept = mark.kind == "dropped" and mark.value in statement.left | statement.right
            if kept or (mark.kind == "at" and names == ["markov"] and {mark.value} not in statement[:2]):
                self._fault(statement, f"this is not what is said to happen to {named([mark.value])}", "step", "doubted")
        self._record(statement, label, step.marks)

    def _markov_fault(self, statement: Statement) -> str | None:
        """ "" for a local Markov statement, or a part of one. None if there is no graph to judge by."""
        dag = self._scene.graph.canonical
        if not all(name in dag for name in statement.variables) or not dag:
            return None
        faults = []
        for left, right, given in (form for form in self._steps.forms(statement) if len(form.left) == 1):
            [node] = left
            if given != set(dag.parents[node]):
                faults.append(f"the parents of {named(left)} are {named(dag.parents[node])}, not {named(given)}")
            elif below := right & descendants(dag, left):
                faults.insert(0, f"{named(below)} descends from {named(left)}")
            else:
                return ""
        return faults[0] if faults else "a local Markov statement has one variable on a side"

    def _cited(self, step: _Step, label_fault: list[str]) -> list[Statement]:
        cited, premises = list(step.cited), self._scene.theory.premises
        for kind, value, _ in step.marks:
            number = value.lstrip("plahset_eq")
            numbered = premises[int(number) - 1 :][:1] if number.isdigit() else premises[-1:] if value == "last" else ()
            if kind == "premise number":
                cited += [*numbered, *self._labels.get(value, ()), *[s for s in self._stated if s in premises][int(number) - 1 if number.isdigit() else -1 :][:1]]
            elif kind == "label":
                found = self._labels.get(value) or (numbered if value[0] in "pah" and value != number else self._labels.get(number))
                if not found and not self._labels and number.isdigit():
                    found = [*numbered, *self._stated[int(number) - 1 :][:1]]
                cited += found or ()
                label_fault += [value] * (not found)
            elif kind == "previous":
                cited += self._stated[-1:]
            elif kind == "premise" and value != "known" and any(mark.kind == "label" for mark in step.marks):
                cited += premises
        return list(dict.fromkeys(cited))

    def _derived(self, step: _Step, statement: Statement, names: list[str]) -> None:
        scene, steps, unknown = self._scene, self._steps, list[str]()
        known, cited = self._known, self._cited(step, unknown)
        if "markov" in names:
            names.remove("markov")
            known = [*known, *(extra := self._markov_statements(statement))]
            cited += extra
        self.argued = True
        rule_line = next(mark.line for mark in step.marks if mark.kind == "rule")
        if unsound := [mark for mark in step.marks if mark.kind == "rule" and mark.value in names and not self._rule(mark.value)]:
            self._refuse(unsound[0])
            return
        rules = [rule for name in names if (rule := self._rule(name))]
        acting = [rule for rule in rules if rule not in steps.symmetries]
        needed = 1 + sum(len(rule.premises) - 1 for rule in acting)
        rounds = max(sum(mark.kind == "rule" and self._rule(mark.value) in acting for mark in step.marks), 1) + any(len(rule.premises) == 1 for rule in acting)
        labelled = bool(step.values("label") or step.values("previous") or step.cited) and not step.values("earlier")
        pools = [cited] if labelled and len(cited) >= needed and not unknown else [cited, *([*cited, other] for other in reversed(known[-40:]))] if labelled else [cited, known[-1:], known]
        by = " and ".join(names)
        if unknown and any(steps.follows(rules, pool, statement, rounds) for pool in pools[:1]) and not self._labels.keys() & {*step.values("label")[-1:]} and cited:
            self._labels[unknown[-1]] = [statement]
        elif unknown:
            scene.doubtful |= not self._labels or not unknown[0].isdigit()
            self._fault(statement, f"it cites {unknown[0]}, which is not an earlier line", "circular")
            return
        if any(steps.follows(rules, pool, statement, depth) for depth in sorted({1, rounds}) for pool in pools if pool):
            scene.note(f"{shown(statement)} by {by}")
            idle = [rule for rule in acting if len(rule.premises) > 1 and len(acting) > 1 and any(steps.follows({*acting} - {rule}, pool, statement, 1) for pool in pools if pool)]
            if idle:
                self._fault(statement, f"it follows without {idle[0].name}", "rule_name", "doubted")
            return
        if not cited and scene.graph and steps.follows(rules, [*known, *self._markov_statements(statement)], statement, 1):
            scene.note(f"{shown(statement)} by {by}, from a local Markov statement")
            return
        near = cited or known
        if right := next((rule for rule in steps.rules if steps.sources(rule, near, statement)), None):
            scene.line = rule_line
            self._fault(statement, f"the step is right, but the rule is {right.name}, not {by}", "rule_name")
        elif cited and (sources := next(filter(None, (steps.sources(rule, known, statement) for rule in rules)), None)):
            self._fault(statement, f"{by} gives it from {' and '.join(map(shown, sources))}, which is not what is cited", "citation")
        else:
            source = " and ".join(map(shown, cited)) or "the lines before it"
            mistake = "circular" if self._leans_on_claim(rules, statement) else misconception(steps, near, statement, shipped_rules("intersection")[0])
            self._fault(statement, f"it does not follow from {source} by {by}", mistake)

    def _leans_on_claim(self, rules: Sequence[InferenceRule], statement: Statement) -> bool:
        return bool(self.announced) and not is_the_claim(self._scene, statement) and self._steps.follows(rules, [*self._known, self._scene.claim], statement, 1)

    def _refuse(self, rule: Mark) -> None:
        mistake = "intersection" if rule.value == "intersection" else "false_rule"
        feedback = f"{rule.value.capitalize()} is not a rule that may be used here."
        self._scene.findings.append(Finding(rule.line, "wrong", f"a step by {rule.value}", feedback, mistake))

    def _markov_statements(self, statement: Statement) -> list[Statement]:
        dag = self._scene.graph.canonical
        whole = [Statement.of([node], set(dag.nodes) - dag.with_descendants([node]) - set(dag.parents[node]), dag.parents[node]) for node in sorted(statement.variables) if node in dag]
        return [part for full in whole for part in (full, full._replace(right=full.right & statement.variables)) if not part.trivial]

    def _unnamed(self, step: _Step, statement: Statement) -> None:
        """A step that names no rule is right if one rule gives it."""
        scene, steps = self._scene, self._steps
        pool = self._cited(step, [])
        pools = [pool, self._known] if pool and not step.values("label") else [pool or self._known]
        if rule := next((rule for pool in pools for rule in steps.rules if steps.sources(rule, pool, statement)), None):
            scene.note(f"{shown(statement)}, which is by {rule.name}")
            self.argued |= not is_the_claim(scene, statement) or bool(pool)
        elif not (step.relied_on and is_the_claim(scene, statement)) and steps.follows(steps.rules, pools[-1], statement, 2):
            self._fault(statement, "it takes more than one step, and no rule is named", "step", "unread")
        elif scene.graph and not (pool or step.inferred or is_the_claim(scene, statement)) and statement.variables <= set(scene.graph.nodes) and not isinstance(decide(scene.graph, statement), OpenPath):
            self._fault(statement, "it is true, but no reason is given for it", "step", "unread")
        else:
            mistake = "circular" if step.relied_on and is_the_claim(scene, statement) else misconception(steps, pools[0], statement, shipped_rules("intersection")[0])
            self._fault(statement, "it is not assumed, and no rule gives it from what comes before", mistake)

    def _fault(self, statement: Statement, why: str, mistake: str, standing: Standing = "wrong") -> None:
        scene = self._scene
        standing = "doubted" if scene.doubtful or scene.lost else standing
        scene.findings.append(Finding(scene.line, standing, shown(statement), f"{shown(statement)}: {why}.", mistake))


def _associated(events: Sequence[Event]) -> tuple[list[_Step], list[Mark]]:
    """Each statement of a sentence with the marks that justify it, and the marks if there is no statement."""
    steps, between = list[_Step](), list[Mark | str]()
    for event in events:
        if isinstance(event, Mark | str):
            between.append(event)
            continue
        cut = _boundary(between) if steps else 0
        if cut:
            _annotate(steps[-1], between[:cut])
        own = between[cut:]
        marks = [mark for mark in own if isinstance(mark, Mark)]
        step = _Step(event.utterance if isinstance(event, Cited) else event, marks, inferred="so" in own)
        step.relied_on = isinstance(event, Cited) or ("because" in own and "so" not in own) or (bool(steps) and steps[-1].relied_on and own == ["and"])
        if steps and own in (["and"], [","], [",", "and"]) and not steps[-1].annotated:
            step.marks = [mark for mark in steps[-1].marks if mark.kind in ("rule", "premise") or steps[-1].values("rule")]
        if steps and step.relied_on and not steps[-1].relied_on and not {"so", "and", ";"} & set(own):
            # "S follows from T": the source comes first.
            steps[-1].marks += step.marks
            step.marks = [mark for mark in step.marks if mark.kind == "premise" or mark.value == "markov"]
            steps.insert(-1, step)
        else:
            steps.append(step)
        between = []
    if not steps:
        return [], [mark for mark in between if isinstance(mark, Mark)]
    _annotate(steps[-1], between)
    return steps, []


def _annotate(step: _Step, trailing: Sequence[Mark | str]) -> None:
    marks = [mark for mark in trailing if isinstance(mark, Mark) and mark.kind != "earlier"]
    step.marks += marks
    step.annotated = not step.relied_on and any(mark.kind == "rule" for mark in marks)


def _boundary(between: Sequence[Mark | str]) -> int:
    """How much of what stands between two statements belongs to the first."""
    if "(" in between[:2] and ")" in between:
        return between.index(")") + 1
    for joints in (("so", ";"), (",", "and", "which")):
        for place, event in enumerate(between):
            inside_a_list = event in (",", "and") and 0 < place < len(between) - 1 and isinstance(between[place - 1], Mark) and isinstance(between[place + 1], Mark) and place < len(between) - 2
            if event in joints and not inside_a_list:
                return place if not (event == "so" and "," in between[:place] and not isinstance(between[0], Mark)) else between.index(",")
    return 0

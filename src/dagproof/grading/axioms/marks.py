"""The parts of a justification, and which statement of a sentence each belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dagproof.core.statement import Statement
from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.findings import IS, UnreadError, fact, named, verb
from dagproof.grading.scene import Scene, Things, Utterance
from dagproof.grading.syntax.clauses import Clause
from dagproof.grading.syntax.tokens import Token, at

Kind = Literal[
    "rule",
    "label",  # a line's number
    "premise",  # "given"; its value is "from" if it only says where a step starts, and "known" for "we know"
    "premise number",
    "previous",  # the line before
    "earlier",  # "this", "the above": some line or other
    "dropped",  # a variable that the step is said to drop
    "moved",  # ...to move into the givens
    "kept",
    "added",  # any variable at all, said to be added to the givens
    "at",  # the variable whose Markov statement this is said to be
]

_MANIPULATIONS: dict[Kind, tuple[str, ...]] = {
    "dropped": ("remove", "removed"),
    "moved": ("move", "pass", "condition", "add"),
    "kept": ("keep",),
}

_STRUCTURE = {*RELATIONS, "root", "leaf", "edge", "adjacent", "nonadjacent", "isolated"}
_SINGLE_SIDED = ({"decomposition"}, {"weak union"})


class Mark(NamedTuple):
    kind: Kind
    value: str
    line: int


class Cited(NamedTuple):
    """A statement that a step starts from, as in "applied to X ⫫ Y"."""

    utterance: Utterance


# A sentence of a derivation, in order. The strings are its conjunctions and punctuation.
Event = Mark | Utterance | Cited | str


@dataclass
class Step:
    utterance: Utterance
    marks: list[Mark] = field(default_factory=list)
    cited: list[Statement] = field(default_factory=list)
    # Whether it is put forward as known ("since", "from"), as following ("so"), or with its rule after it.
    relied_on: bool = False
    inferred: bool = False
    annotated: bool = False
    # Whether its sentence may have been misread, for when it is judged after the next.
    doubtful: bool = False

    def values(self, *kinds: Kind) -> list[str]:
        return [mark.value for mark in self.marks if mark.kind in kinds]

    @property
    def rules(self) -> list[str]:
        """The rules of inference that it names. The Markov property is none: it cites the graph."""
        return [name for name in dict.fromkeys(self.values("rule")) if name != "markov"]


def with_marks(tokens: Sequence[Token]) -> list[Token]:
    """Lifts rule names and citations out of the clauses, and sets them between as joints."""
    lifted, of_paths = list[Token](), any(token.tag in ("PATH", "ROUTE") for token in tokens)
    for place, token in enumerate(tokens):
        if token.tag == "RULE" and _is_disowned(lifted, tokens[place + 1 : place + 4]):
            continue
        marks = [] if token.tag == "LABELS" and of_paths else _marks(tokens, place)
        lifted += [token.turned("JOINT", Mark(kind, value, token.line)) for kind, value in marks]
        if not marks or token.tag in ("PRONOUN", "DET"):
            lifted.append(token)
    return lifted


def _is_disowned(before: list[Token], after: Sequence[Token]) -> bool:
    """ "We never used intersection", "intersection is not needed". A denial in `before` goes too."""
    for back in range(1, min(len(before), 5) + 1):
        if before[-back].tag in ("JOINT", "NOUN", "STATEMENT"):
            break
        if before[-back].value in ("not", "no") and at(before, len(before) - back - 1).value != "be":
            del before[-back]
            return True
    return (
        at(after, 0).tag == "AUX"
        and at(after, 1).value == "not"
        and at(after, 2).value in ("discuss", "vague", "relevant")
    )


def _marks(tokens: Sequence[Token], place: int) -> list[tuple[Kind, str]]:
    before, token, after = (at(tokens, place + step) for step in (-1, 0, 1))
    given = after.tag == "STATEMENT" if token.tag == "PREP" else after.tag not in ("NOUN", "NAMES", "SET")
    if token.tag == "RULE":
        return [("rule", token.value)]
    if token.tag == "LABELS":
        return [
            ("premise number" if before.means("CUE", "premise") else "label", label) for label in token.value
        ]
    if token.means("CUE", "premise", "suppose") or (token.value == "given" and given):
        return [
            (
                "premise",
                "from"
                * any(word.value in ("from", "to", "on") for word in tokens[max(place - 3, 0) : place]),
            )
        ]
    if token.means("CUE", "known"):
        return [("premise", "known")]
    if token.tag == "ORDINAL":
        just_before = token.text.lower() in ("previous", "preceding", "last") and after.tag != "NUMBER"
        return [
            (
                "premise number"
                if after.means("CUE", "premise")
                else "previous"
                if just_before
                else "earlier",
                token.value,
            )
        ]
    return (
        [("earlier", "they" * (token.value == "they" or token.text in ("these", "those")))]
        if token.means("PRONOUN", "this", "it", "they") or token.means("DET", "this")
        else []
    )


def speaks_of_the_graph(scene: Scene, clause: Clause) -> bool:
    words = set[str]().union(*(group.words for group in clause.groups))
    of_relatives = (
        clause.names or clause.says("its", "no") or "which" in clause.joints
    ) and words & _STRUCTURE
    of_paths = any(group.shapes or group.route not in ("", "one") for group in clause.groups) or words & {
        *ROLES,
        "blocked",
        "open",
    }
    of_givens = scene.paths.items and not scene.rules and words & {"conditioned", "unconditioned"}
    return bool(of_relatives or of_paths or of_givens) or clause.verb == "descend"


def manipulation(scene: Scene, clause: Clause) -> list[Mark]:
    """ "Drop W" and "move W into the givens" only describe a step, and are checked against it later."""
    if not clause.affirms and clause.names and any(group.place == "claim" for group in clause.groups):
        # "W is not in the goal."
        holds = scene.claim.variables.intersection(clause.names)
        scene.affirm(fact(holds, f"{named(clause.names)} {IS} in the claim").unless_misread(), False)
        clause.pool_phrases().clear()
        return []
    if (
        not clause.affirms
        and clause.verb not in ("discuss", "require", "matter")
        and not (clause.says("relevant") or clause.spells("used"))
    ):
        raise UnreadError("it is not clear what is denied")
    if clause.verb == "remove" and any(
        group.place == "givens" and not (clause.names and word in ("to", "into", "in"))
        for word, group in (("", clause.complement), *clause.phrases)
    ):
        if not (clause.names and clause.phrases.has("from")) or scene.rules not in _SINGLE_SIDED:
            raise UnreadError("no rule simply drops a given")
        scene.affirm(
            fact(False, f"{min(scene.rules)} {verb('drops', 'does not drop')} a given", "dropped_given")
        )
    of_any = clause.complement.dets & {"a", "any", "other"} and clause.complement.nouns and not clause.names
    if of_any and (clause.verb == "condition" or (clause.verb == "add" and clause.says("givens"))):
        clause.pool_phrases().clear()
        return [Mark("added", "", clause.line)]
    names, marks = clause.names, list[Mark]()
    if known := [name for name in names if name in scene.graph]:
        scene.nodes, scene.last = known, Things("nodes", known)
    if clause.says("positive") and clause.affirms and not scene.theory.positive:
        marks.append(Mark("rule", "intersection", clause.line))
    if kind := next((kind for kind, words in _MANIPULATIONS.items() if clause.says(*words)), None):
        unnamed = [""] * (kind == "dropped" or clause.says("condition", "conditioned", "givens", "side"))
        marks += [Mark(kind, name, clause.line) for name in names or unnamed]
    elif len(names) == 1 and not clause.phrases.has("with"):
        marks.append(Mark("at", names[0], clause.line))
    elif clause.complement.names and clause.spells("is", "are") and not clause.subject:
        raise UnreadError("it is not clear what is said of these variables")
    clause.pool_phrases().clear()
    return marks


def owners(clause: Clause) -> list[Mark]:
    """ "The Markov property for X gives...": the variable beside a statement."""
    groups = [
        group for word, group in (*clause.narrowing, *clause.phrases) if word in ("for", "at", "to", "on")
    ]
    if clause.subject.is_bare_names and clause.complement.said:
        groups.append(clause.subject)
    return [Mark("at", group.names.all[0], group.line) for group in groups if len(group.names.all) == 1]


def associated(events: Sequence[Event]) -> list[Step]:
    """Each statement of a sentence with the marks that justify it. A source comes before what it gives."""
    steps, between = list[Step](), list[Mark | str]()
    for event in events:
        if isinstance(event, Mark | str):
            between.append(event)
            continue
        cut = _boundary(between) if steps else 0
        if cut:
            _annotate(steps[-1], between[:cut])
        _append(steps, event, between[cut:])
        between = []
    if steps:
        _annotate(steps[-1], between)
    return steps


def _append(steps: list[Step], event: Utterance | Cited, lead: list[Mark | str]) -> None:
    step = Step(
        event.utterance if isinstance(event, Cited) else event,
        [mark for mark in lead if isinstance(mark, Mark)],
    )
    if (
        "(" in lead
        and ")" in lead
        and step.rules == ["symmetry"]
        and lead.index("(")
        < lead.index(next(mark for mark in step.marks if mark.kind == "rule"))
        < lead.index(")")
    ):
        # "(With symmetry)" is an aside, and not the whole reason.
        step.marks = [mark for mark in step.marks if mark.kind != "rule"]
    step.inferred = "so" in lead
    step.relied_on = isinstance(event, Cited) or ("because" in lead and not step.inferred)
    before = steps[-1] if steps else None
    if before and lead in (["and"], [","], [",", "and"]):
        step.relied_on |= before.relied_on and lead == ["and"]
        if not before.annotated:
            step.marks = [mark for mark in before.marks if mark.kind == "premise" or before.values("rule")]
    if before and step.relied_on and not before.relied_on and not {"so", "and", ";"} & set(lead):
        # "S follows from T."
        before.marks += step.marks
        step.marks = [mark for mark in step.marks if mark.kind == "premise" or mark.value == "markov"]
        steps.insert(-1, step)
    else:
        steps.append(step)


def _annotate(step: Step, trailing: Sequence[Mark | str]) -> None:
    marks = [mark for mark in trailing if isinstance(mark, Mark) and mark.kind != "earlier"]
    step.marks += marks
    step.annotated = not step.relied_on and any(mark.kind == "rule" for mark in marks)


def _boundary(between: Sequence[Mark | str]) -> int:
    """How much of what stands between two statements belongs to the first."""
    if "(" in between[:2] and ")" in between:
        return between.index(")") + 1
    for joints in (("so", ";"), (",", "and", "which")):
        for place, event in enumerate(between):
            among_marks = 0 < place < len(between) - 2 and all(
                isinstance(between[place + step], Mark) for step in (-1, 1)
            )
            if event in joints and not (among_marks and event in (",", "and")):
                follows_pause = event == "so" and "," in between[:place] and not isinstance(between[0], Mark)
                return between.index(",") if follows_pause else place
    return 0

"""Judges what is only supposed: "it would be open if C were observed"."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from dagproof.grading.findings import UnreadError
from dagproof.grading.scene import Scene
from dagproof.grading.syntax.clauses import Clause

_CONDITIONS = {"if", "unless"}
_VERDICTS = ("blocked", "open", "block", "transmit", "pass", "flow", "separated", "separate", "connected")
_OUTCOMES = ("independent", "dependent", "independence", "dependence")


def is_supposed(clause: Clause) -> bool:
    needed = clause.verb == "require" or (
        clause.says("conditioned", "condition") and {"must", "can"} & set(clause.auxiliaries)
    )
    return bool(
        needed
        or clause.either
        or "would" in clause.auxiliaries
        or {*_CONDITIONS, "purpose"} & set(clause.joints)
    )


def suppose(scene: Scene, thought: list[Clause], read: Callable[[Sequence[Clause]], None]) -> None:
    """Judge the clauses as things are or, failing that, under the givens that they suppose."""
    start = len(scene.findings)
    swaps = len({clause.affirms for clause in thought if clause.verb == "condition"}) > 1
    if swaps and any(
        clause.verb in ("block", "open") and not (clause.subject or "purpose" in clause.joints)
        for clause in thought
    ):
        raise UnreadError("it is not clear which of these variables would block or open")
    for clause in thought:
        clause.auxiliaries += ["not"] * ("unless" in clause.joints)
    # Of "C or a descendant", the first will do.
    firsts = [c for c in thought if not ("or" in c.joints and (c.either or c.echoes or c.is_bare))]

    def under(other: frozenset[str] | None) -> None:
        if other is None:
            read(deepcopy(thought))
        else:
            with scene.supposing(other):
                read(deepcopy(firsts))
                scene.findings += scene.ledger.opened_in_part.values()

    scene.first_true(under, dict.fromkeys(_givens_meant(scene, thought)))
    unreal = any(finding.mistake in ("givens", "paths") for finding in scene.findings[start:])
    if unreal or any(is_supposed(clause) and not _CONDITIONS & set(clause.joints) for clause in thought):
        scene.doubt(start)


def _givens_meant(scene: Scene, thought: Sequence[Clause]) -> list[frozenset[str] | None]:
    """Likeliest first. None is things as they are."""
    given, ends = scene.conditioning.given, scene.claim.left | scene.claim.right
    names = frozenset(name for clause in thought for name in clause.names if name in scene.graph)
    if not any(
        clause.says(*_VERDICTS, *_OUTCOMES) or clause.subject.said or clause.complement.said
        for clause in thought
    ):
        # Other givens are tried only for the sake of a verdict.
        return [None]
    if alone := [clause for clause in thought if clause.verb == "condition" and clause.says("only")]:
        return [frozenset(alone[0].names) & names]
    varied = names - ends or frozenset(scene.nodes)
    paths = [*scene.ahead, *scene.paths.items[:1]]
    rulings = (pair for path in paths for pair in scene.conditioning.rulings(path))
    # "For it to be open, both colliders would have to be opened."
    to_open = "purpose" in thought[0].joints and not names
    colliders = frozenset(node for node, ruling in rulings if to_open and ruling.role == "collider")
    others = [given | varied, given - varied, given ^ varied, frozenset[str](), colliders]
    conditions = [clause for clause in thought if clause.says("condition", "conditioned", "unconditioned")]
    is_unreal = any("would" in clause.auxiliaries for clause in thought)
    if not (conditions and is_unreal) or "purpose" in thought[0].joints:
        return [None, *others]
    meant = frozenset[str]() if conditions[0].says("nothing") else given ^ (names & {*conditions[0].names})
    return [None if meant == given else meant, None, *others]

"""Judges that nodes of some description are there: "a fork at Z", "two parents", "no observed descendant"."""

from collections.abc import Sequence
from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading import facts
from dagproof.grading.findings import ARE, fact, named, shown, verb
from dagproof.grading.paths import nodes
from dagproof.grading.scene import Scene, Things
from dagproof.grading.syntax.clauses import Group, Phrases


def exist(
    scene: Scene,
    group: Group,
    phrases: Phrases,
    wanted: bool,
    on: Sequence[Path] = (),
    owners: Sequence[str] = (),
) -> Things:
    """`on` and `owners` say on which path they are to be, or whose relatives."""
    wanted ^= nodes.quantifier(group) == "no"
    nodes.locate(scene, group, phrases)
    if group.nouns == ["direction"] and group.count == 2:
        # "Two arrowheads at C."
        group = replace(group, nouns=["collider"], count=0)
    if group.names:
        names = nodes.in_graph(scene, group.names.all)
        things = Things("nodes", names, "all" if group.names.joiner == "and" else "any")
        if on and not wanted and "the" in group.dets and not group.has_role:
            # "It does not contain the observed node Z" still calls Z observed.
            nodes.describe(scene, things, group, True)
            group = Group(group.line, names=group.names)
        if on and not group.nouns:
            group.adjectives = [*group.adjectives, "middle"]
        nodes.describe(scene, things, group, wanted, on, owners)
    else:
        things = Things("nodes", nodes.candidates(scene, group, on, owners), scope="described")
        # Other than what, or whose they are, is a guess.
        unowned = bool(group.relation) and not (owners or group.of) and len(set(scene.named)) > 1
        scene.doubtful |= group.relation == "neighbour" and not wanted
        scene.doubtful |= unowned or ("other" in group.dets and bool(group.relation))
        _judge_number(scene, things.items, group, wanted, on)
        for path in on:
            scene.ledger.discussed[path].update(things.items)
    scene.enumerated = things if len(things.items) > 1 else scene.enumerated
    if wanted and things.items and not group.relation:
        scene.nodes = things.items
        scene.history += things.items
    return things


def _judge_number(scene: Scene, found: Sequence[str], group: Group, wanted: bool, on: Sequence[Path]) -> None:
    if not wanted and group.count > 1:
        wording = f"there {ARE} {group.count} such nodes"
        scene.affirm(fact(len(found) >= group.count, wording, why=lambda: named(found)), False)
    elif "only" in group.dets and not group.count and on:
        others = {node for path in on for node in path.nodes[1:-1]}.difference(found)
        holds = not others if group.plural else len(found) == 1
        scene.affirm(fact(holds, f"there {ARE} only such nodes", "role").unless_misread(), wanted)
    elif wanted and (group.count or "single" in group.dets) and "some" not in group.dets:
        scene.doubtful |= set(group.nouns) <= {"node"}
        nodes.count(scene, found, group.count or 1, group)
    else:
        what = " ".join(map(facts.spoken, (*group.adjectives, *group.nouns)))
        where = f" of {named(scene.owners)}" if group.relation else f" on {shown(on[0])}" if on else ""
        forgotten = "descendant" in group.nouns and "conditioned" in group.adjectives and found
        mistake = "forgotten_descendant" if forgotten else "role" if on else "graph"
        wording = f"there is {verb('an' if what[:1] in 'aeiou' else 'a', 'no')} {what}{where}"
        scene.affirm(fact(found, wording, mistake, lambda: named(found) if found else ""), wanted)

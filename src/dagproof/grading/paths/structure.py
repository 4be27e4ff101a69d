"""Judges what is said of the graph itself: adjacency, shared relatives and components."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from dagproof.core.graph import Path, closure
from dagproof.core.names import ordered, spelled
from dagproof.grading import facts
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import ARE, HAS, IS, UnreadError, fact, named, shown, verb
from dagproof.grading.paths import arrows, families, nodes, presence, skeleton
from dagproof.grading.scene import Scene, Things
from dagproof.grading.syntax.clauses import Group, Phrases

_SHARED = {"fork": "ancestor", "collider": "child"}


def pairwise(scene: Scene, subject: Group, predicate: Group, phrases: Phrases, wanted: bool) -> None:
    """ "A and B are adjacent", "D is the only node adjacent to R", "A and E lie in different components"."""
    first: Sequence[str] = subject.names.all
    others = predicate.of or phrases.take(
        "to", "from", "with", where=lambda group: group.names and not group.has_role
    )
    other = others.names
    if others.relation:
        nodes.nodes_of(scene, replace(others, dets=set()), Phrases(), owners=first)
    if "only" in others.dets and wanted and "adjacent" in predicate.adjectives and len(first) == 1:
        scene.last = presence.exist(scene, replace(others, nouns=["neighbour"]), phrases, True, owners=first)
        scene.nodes, scene.subject = first, Things("nodes", first)
        scene.history += [*first, *other.all]
        return
    first = first or (scene.subject.items if other and scene.subject.kind == "nodes" else ())
    pairs = (
        [(a, b) for a in first for b in other.all]
        if other
        else list(combinations(first or arrows.two_ends(scene), 2))
    )
    if not pairs:
        raise UnreadError("it is not clear which two variables these are")
    phrases.take("by", "through", where=lambda group: group.nouns == ["edge"])
    # "Linked through A" is no edge.
    scene.doubtful |= phrases.has("by", "through")
    for a, b in pairs:
        nodes.in_graph(scene, (a, b))
        if "disconnected" in predicate.adjectives:
            apart = b not in closure([a], scene.graph.neighbours)
            scene.doubtful |= not apart and bool(scene.ledger.listed)
            scene.affirm(
                fact(apart, f"{named((a, b))} {ARE} in different components").unless_misread(), wanted
            )
            scene.ledger.no_path |= wanted
        else:
            arrows.link(scene, a, b, "--", wanted == ("adjacent" in predicate.adjectives))
    scene.last = Things("components" if "disconnected" in predicate.adjectives else "")


def components(scene: Scene, group: Group, wanted: bool, members: Sequence[str] = ()) -> None:
    parts = skeleton.components(scene.graph)
    for name in members:
        scene.affirm(fact(name in group.names.all, f"{spelled(name)} {IS} in that component"), wanted)
    wanted |= bool(members)
    apart = all(len(part) > 1 for part in group.names.parts) or group.plural
    listed = group.names.parts if apart else [group.names.all]
    for part in listed:
        scene.affirm(fact(frozenset(part) in parts, f"{{{', '.join(part)}}} {IS} a component"), wanted)
    scene.enumerated = Things("components", listed) if listed else scene.enumerated
    if group.count:
        scene.affirm(fact(len(parts) == group.count, f"the graph {HAS} {group.count} components"), wanted)
    scene.last = Things("components")


def share(scene: Scene, subject: Things, group: Group, wanted: bool) -> Things:
    relation = group.relation or next((_SHARED[noun] for noun in group.nouns if noun in _SHARED), "")
    scene.heed(*group.nouns)
    if subject.kind != "nodes" or len(subject.items) < 2 or not relation:
        raise UnreadError("it is not clear what is shared")
    common = set.intersection(*(RELATIONS[relation](scene.graph, {node}) for node in subject.items))
    holds = common.issuperset(group.names.all) if group.names else common
    what = f"{named(group.names.all)} as " * bool(group.names) + facts.indefinite(relation)
    wording = f"{named(subject.items)} {verb('share', 'do not share')} {what}"
    scene.affirm(
        fact(holds, wording, why=lambda: f"they share {named(common)}"), wanted ^ ("no" in group.dets)
    )
    scene.nodes = group.names.all or scene.nodes
    scene.ledger.mentioned.update(common if group.count == len(common) else ())
    if group.count and wanted:
        scene.affirm(fact(len(common) == group.count, f"they {verb('share', 'do not share')} {group.count}"))
    return Things("nodes", group.names.all or ordered(common), scope="described")


def all_immoralities(scene: Scene, listed: Sequence[Path]) -> None:
    """ "The only immorality is A → C ← B", said of the ancestral graph."""
    graph, pairs = scene.graph, [{path.nodes[0], path.nodes[-1]} for path in listed]
    others = [
        child
        for child in graph.with_ancestors(scene.claim.variables)
        for pair in combinations(graph.parents[child], 2)
        if not graph.adjacent(*pair) and set(pair) not in pairs
    ]
    scene.heed("only")
    wording = f"there is {verb('no', 'a')} further immorality"
    scene.affirm(fact(not others, wording, "marriage", f"at {named(others)}").unless_misread())


def among(scene: Scene, group: Group, described: Things, *, sure: bool = False, wanted: bool = True) -> None:
    """Names that spell out a description, as in "two parents, A and B"."""
    scene.doubtful |= not sure
    for name in group.names.all:
        scene.affirm(
            fact(
                name in described.items,
                f"{spelled(name)} {IS} one of them",
                why=lambda: f"they are {named(described.items)}",
            ),
            wanted,
        )
    if set(described.items) & set(scene.nodes):
        scene.nodes = group.names.all
    scene.subject = scene.last = Things("nodes", group.names.all)


def no_such_path(scene: Scene, group: Group) -> None:
    if not group.shapes:
        raise UnreadError("it is not clear what is denied")
    for shape in group.shapes:
        links = zip(shape.nodes, shape.links, shape.nodes[1:], strict=False)
        exists = all(
            facts.linked(scene.graph, *link).holds for link in links if link[0] in scene.graph and link[2]
        )
        scene.affirm(
            fact(
                exists, f"the graph {HAS} {shown(families.written(scene, shape, judged=False))}", "arrow"
            ).unless_misread(),
            False,
        )


def hidden_cause(scene: Scene, group: Group) -> None:
    """ "U behind A ↔ B"."""
    pair = scene.theory.graph.hidden_causes.get(scene.nodes[0] if scene.nodes else "", ())
    scene.affirm(
        fact(set(pair) == set(group.shapes[0].nodes), f"{named(scene.nodes)} {IS} that hidden cause")
    )

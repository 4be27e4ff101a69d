"""Judges what is said of the graph itself: its edges, shared relatives and components."""

from collections.abc import Sequence
from itertools import combinations

from dagproof.core.graph import closure
from dagproof.core.names import ordered, spelled
from dagproof.grading import facts
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import ARE, HAS, IS, UnreadError, fact, named, shown, verb
from dagproof.grading.paths import families, nodes, routes, skeleton
from dagproof.grading.paths.properties import property_of
from dagproof.grading.scene import Scene, Things
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Shape

_NO_SUBJECT = Things()


def edge(scene: Scene, group: Group, phrases: Phrases, wanted: bool, subject: Things = _NO_SUBJECT) -> None:
    """ "There is an arrow from A to B", "X has no incoming edges", "the path is a single edge"."""
    wanted ^= "no" in group.dets
    own = subject.items if subject.kind == "nodes" else ()
    start, end, pair = (
        phrases.take_names(*words).all for words in (("from", "out_of"), ("to", "into"), ("between",))
    )
    if group.shapes:
        scene.subject = scene.last = routes.paths_of(scene, group, phrases)
    elif subject.kind == "paths":
        number = group.count or 1
        families.require(
            scene,
            subject,
            lambda path: (
                len(path.arrows) == number
                or not (group.count or group.dets & {"single", "only"} or "direct" in group.adjectives)
            ),
            f"{number} arrow(s) long",
            wanted,
        )
    elif len(pair) == 2 or phrases.take("between"):
        one, other = pair or _ends(scene)
        _link(scene, one, other, "--", wanted)
    elif (start or own) and (end or own) and (start or end):
        if own and wanted and (group.count == 1 or "single" in group.dets):
            nodes.exist(scene, Group(group.line, count=1, nouns=["neighbour"]), phrases, True, owners=own)
        for a in start or own:
            for b in end or own:
                _link(scene, a, b, "->", wanted)
    elif start or end or own:
        relation = (
            "child"
            if start or "outgoing" in group.adjectives
            else "parent"
            if end or "incoming" in group.adjectives
            else "neighbour"
        )
        counted = Group(group.line, group.dets - {"no"}, group.count, nouns=[relation])
        nodes.exist(scene, counted, phrases, wanted, owners=start or end or own)
    else:
        raise UnreadError("it is not clear which edge this is")


def only_edges(scene: Scene, owners: Sequence[str], group: Group) -> None:
    """ "X's only edge is X → M"."""
    if len(owners) == 1 and {len(shape.nodes) for shape in group.shapes} == {2}:
        [owner], drawn = (
            nodes.in_graph(scene, owners),
            {node for shape in group.shapes for node in shape.nodes},
        )
        near = scene.graph.neighbours[owner]
        wording = f"{spelled(owner)} {verb('has no', 'has some')} other edge"
        scene.affirm(fact(drawn == {owner, *near}, wording, why=f"it is joined to {named(near)}"))


def _ends(scene: Scene) -> list[str]:
    if len(ends := [*scene.claim.left, *scene.claim.right]) != 2:
        raise UnreadError("it is not clear which two variables these are")
    return ends


def _link(scene: Scene, start: str, end: str, link: str, wanted: bool) -> None:
    nodes.in_graph(scene, (start, end))
    if scene.affirm(facts.linked(scene.graph, start, link, end), wanted) and wanted:
        path = families.written(scene, Shape((start, end), (link,)), judged=False)
        if scene.is_whole(path):
            scene.ledger.listed[path] = None
            scene.focus(Things("paths", [path]))


def point(scene: Scene, subject: Things, target: Group, phrases: Phrases, wanted: bool) -> None:
    """ "A points to B", "the edge D → R points out of D"."""
    inward = not any(word in ("out_of", "from") for word, _ in phrases)
    target = target or phrases.take("into", "to", "at", "out_of", "from")
    names = scene.nodes if target.pronoun == "it" else target.names.all
    if subject.kind == "edge" and len(names) == 1 and scene.graph:
        scene.doubtful, scene.nodes = True, names
        if "both" in subject.items and "other" not in subject.items:
            scene.affirm(property_of(scene, names[0], "collider" if inward else "fork", wanted), wanted)
        else:
            ends = (scene.graph.parents if inward else scene.graph.children)[names[0]]
            scene.affirm(
                fact(ends, f"{named(names)} {HAS} an arrow {'into' if inward else 'out of'} it", "arrow"),
                wanted,
            )
    elif subject.kind == "nodes" and names and inward:
        for a in subject.items:
            for b in names:
                _link(scene, a, b, "->", wanted)
    elif subject.kind == "paths" and len(names) == 1:
        families.require(
            scene,
            subject,
            families.arrow_at(names[0], inward),
            f"directed {'into' if inward else 'out of'} {spelled(names[0])}",
            wanted,
            "arrow",
        )
        phrases.take("to", "into")
        scene.nodes = names
    else:
        raise UnreadError("it is not clear which arrow this is")


def pairwise(scene: Scene, subject: Group, predicate: Group, phrases: Phrases, wanted: bool) -> None:
    """ "A and B are adjacent", "D is the only node adjacent to R", "A and E lie in different components"."""
    first: Sequence[str] = subject.names.all
    other = predicate.of.names if predicate.of else phrases.take_names("to", "from", "with")
    first = first or (scene.subject.items if other and scene.subject.kind == "nodes" else ())
    pairs = (
        [(a, b) for a in first for b in other.all] if other else list(combinations(first or _ends(scene), 2))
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
            _link(scene, a, b, "--", wanted == ("adjacent" in predicate.adjectives))
    scene.last = Things("components" if "disconnected" in predicate.adjectives else "")


def components(scene: Scene, group: Group, wanted: bool) -> None:
    parts = skeleton.components(scene.graph)
    if group.names:
        for part in (
            group.names.parts if all(len(part) > 1 for part in group.names.parts) else [group.names.all]
        ):
            scene.affirm(fact(frozenset(part) in parts, f"{{{', '.join(part)}}} {IS} a component"), wanted)
    elif group.count:
        scene.affirm(fact(len(parts) == group.count, f"the graph {HAS} {group.count} components"), wanted)
    scene.last = Things("components")


def share(scene: Scene, subject: Things, group: Group, wanted: bool) -> Things:
    relation = next(
        (noun for noun in group.nouns if noun in RELATIONS), "parent" if "fork" in group.nouns else None
    )
    if subject.kind != "nodes" or len(subject.items) < 2 or not relation:
        raise UnreadError("it is not clear what is shared")
    common = set.intersection(*(RELATIONS[relation](scene.graph, {node}) for node in subject.items))
    holds = common.issuperset(group.names.all) if group.names else common
    what = f"{named(group.names.all)} as a {relation}" if group.names else f"a {relation}"
    wording = f"{named(subject.items)} {verb('share', 'do not share')} {what}"
    scene.affirm(
        fact(holds, wording, why=lambda: f"they share {named(common)}"), wanted ^ ("no" in group.dets)
    )
    return Things("nodes", ordered(common), scope="described")


def among(scene: Scene, group: Group, described: Things, *, sure: bool = False) -> None:
    """Names that spell out a description, as in "two parents, A and B"."""
    scene.doubtful |= not sure
    for name in group.names.all:
        scene.affirm(
            fact(
                name in described.items,
                f"{spelled(name)} {IS} one of them",
                why=lambda: f"they are {named(described.items)}",
            )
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

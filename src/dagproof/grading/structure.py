"""Judges what is said of the graph itself: its edges, shared relatives and components."""

from itertools import combinations

from dagproof.core.graph import Path, closure
from dagproof.core.kernel.separation import ARRIVAL
from dagproof.core.names import ordered, spelled
from dagproof.grading import facts, nodes, routes
from dagproof.grading.clauses import Group, Phrases
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import ARE, HAS, IS, UnreadError, fact, named, shown, verb
from dagproof.grading.formulas import Shape
from dagproof.grading.scene import START, Scene, Things
from dagproof.grading.verdicts import path_verdict


def edge(scene: Scene, group: Group, phrases: Phrases, wanted: bool, subject: Things = Things()) -> None:  # noqa: B008
    """ "There is an arrow from A to B", "X has no incoming edges", "the path is a single edge"."""
    wanted ^= "no" in group.dets
    own = subject.items if subject.kind == "nodes" else ()
    start, end, pair = (names.all if (names := phrases.take_names(*words)) else () for words in (("from", "out_of"), ("to", "into"), ("between",)))
    if group.shapes:
        scene.subject = scene.last = routes.paths_of(scene, group, phrases)
    elif subject.kind == "paths":
        number = group.count or 1
        routes.require(scene, subject, lambda path: len(path.arrows) == number or not (group.count or group.dets & {"single", "only"} or "direct" in group.adjectives), f"{number} arrow(s) long", wanted)
    elif len(pair) == 2 or phrases.take("between"):
        _link(scene, *(pair or _ends(scene)), "--", wanted)
    elif (start or own) and (end or own) and (start or end):
        for a in start or own:
            for b in end or own:
                _link(scene, a, b, "->", wanted)
    elif start or end or own:
        relation = "child" if start or "outgoing" in group.adjectives else "parent" if end or "incoming" in group.adjectives else "neighbour"
        counted = Group(group.line, group.dets - {"no"}, group.count, nouns=[relation])
        nodes.exist(scene, counted, phrases, wanted, owners=start or end or own)
    else:
        raise UnreadError("it is not clear which edge this is")


def _ends(scene: Scene) -> list[str]:
    if len(ends := [*scene.claim.left, *scene.claim.right]) != 2:
        raise UnreadError("it is not clear which two variables these are")
    return ends


def _link(scene: Scene, start: str, end: str, link: str, wanted: bool) -> None:
    nodes.in_graph(scene, (start, end))
    if scene.affirm(facts.linked(scene.graph, start, link, end), wanted) and wanted:
        path = routes.written(scene, Shape((start, end), (link,)), judged=False)
        if scene.is_whole(path):
            scene.ledger.listed[path] = None
            scene.focus(Things("paths", [path]))


def point(scene: Scene, subject: Things, target: Group | None, phrases: Phrases, wanted: bool) -> None:
    """ "A points to B", "the edge D → R points out of D"."""
    inward = not any(word in ("out_of", "from") for word, _ in phrases)
    target = target or phrases.take("into", "to", "at", "out_of", "from")
    names = target.names.all if target and target.names else scene.nodes if target and target.pronoun == "it" else ()
    if subject.kind == "edge" and len(names) == 1 and scene.graph:
        scene.doubtful, scene.nodes = True, names
        if "both" in subject.items and "other" not in subject.items:
            scene.affirm(nodes.property_of(scene, names[0], "collider" if inward else "fork", wanted), wanted)
        else:
            ends = (scene.graph.parents if inward else scene.graph.children)[names[0]]
            scene.affirm(fact(ends, f"{named(names)} {HAS} an arrow {'into' if inward else 'out of'} it", "arrow"), wanted)
    elif subject.kind == "nodes" and names and inward:
        for a in subject.items:
            for b in names:
                _link(scene, a, b, "->", wanted)
    elif subject.kind == "paths" and len(names) == 1:
        routes.require(scene, subject, routes.arrow_at(names[0], inward), f"directed {'into' if inward else 'out of'} {spelled(names[0])}", wanted, "arrow")
        phrases.take("to", "into")
        scene.nodes = names
    else:
        raise UnreadError("it is not clear which arrow this is")


def pairwise(scene: Scene, subject: Group | None, predicate: Group, phrases: Phrases, wanted: bool) -> None:
    """ "A and B are adjacent", "D is the only node adjacent to R", "A and E lie in different components"."""
    first = subject.names.all if subject and subject.names else ()
    other = predicate.of.names if predicate.of else phrases.take_names("to", "from", "with")
    first = first or (scene.subject.items if other and scene.subject.kind == "nodes" else ())
    pairs = [(a, b) for a in first for b in other.all] if other else list(combinations(first or _ends(scene), 2))
    if not pairs:
        raise UnreadError("it is not clear which two variables these are")
    by = phrases.take("by", "through", where=lambda group: group.nouns == ["edge"])
    for a, b in pairs:
        nodes.in_graph(scene, (a, b))
        if "disconnected" in predicate.adjectives:
            apart = b not in closure([a], scene.graph.neighbours)
            scene.doubtful |= not apart and bool(scene.ledger.listed)
            scene.affirm(fact(apart, f"{named((a, b))} {ARE} in different components"), wanted)
            scene.ledger.no_path |= wanted
        else:
            _link(scene, a, b, "--", wanted == ("adjacent" in predicate.adjectives))
    if by and by.shapes:
        routes.paths_of(scene, by, phrases)
    scene.last = Things("components" if "disconnected" in predicate.adjectives else "")


def components(scene: Scene, group: Group, wanted: bool) -> None:
    parts = {frozenset(closure([node], scene.graph.neighbours)) for node in scene.graph.nodes}
    if group.names:
        for part in group.names.parts if all(len(part) > 1 for part in group.names.parts) else [group.names.all]:
            scene.affirm(fact(frozenset(part) in parts, f"{{{', '.join(part)}}} {IS} a component"), wanted)
    elif group.count:
        scene.affirm(fact(len(parts) == group.count, f"the graph {HAS} {group.count} components"), wanted)
    scene.last = Things("components")


def share(scene: Scene, subject: Things, group: Group, wanted: bool) -> Things:
    relation = next((noun for noun in group.nouns if noun in RELATIONS), "parent" if "fork" in group.nouns else None)
    if subject.kind != "nodes" or len(subject.items) < 2 or not relation:
        raise UnreadError("it is not clear what is shared")
    common = set.intersection(*(RELATIONS[relation](scene.graph, {node}) for node in subject.items))
    holds = common.issuperset(group.names.all) if group.names else common
    wording = f"{named(subject.items)} {verb('share', 'do not share')} {named(group.names.all) if group.names else 'anything'} as a {relation}"
    scene.affirm(fact(holds, wording, why=lambda: f"they share {named(common)}"), wanted ^ ("no" in group.dets))
    return Things("nodes", ordered(common), scope="described")


def among(scene: Scene, group: Group, described: Things) -> None:
    """Names that spell out a description, as in "two parents, A and B"."""
    assert group.names
    for name in group.names.all:
        scene.affirm(fact(name in described.items, f"{spelled(name)} {IS} one of them", why=lambda: f"they are {named(described.items)}"))
    if set(described.items) & set(scene.nodes):
        scene.nodes = group.names.all
    scene.subject = scene.last = Things("nodes", group.names.all)


def no_such_path(scene: Scene, group: Group) -> None:
    if not group.shapes:
        raise UnreadError("it is not clear what is denied")
    for shape in group.shapes:
        links = zip(shape.nodes, shape.links, shape.nodes[1:], strict=False)
        exists = all(facts.linked(scene.graph, *link).holds for link in links if link[0] in scene.graph and link[2])
        scene.affirm(fact(exists, f"the graph {HAS} {shown(routes.written(scene, shape, judged=False))}", "arrow"), False)


def hidden_cause(scene: Scene, group: Group) -> None:
    """ "U behind A ↔ B"."""
    pair = scene.theory.graph.hidden_causes.get(scene.nodes[0] if scene.nodes else "", ())
    scene.affirm(fact(set(pair) == set(group.shapes[0].nodes), f"{named(scene.nodes)} {IS} that hidden cause"))


def set_out(scene: Scene, group: Group | None) -> None:
    """ "An open path must begin X → M or X ← Z." Whether these are all the ways is a matter of coverage."""
    scene.heed("open")
    scene.note("the ways in which an open path can begin")
    scene.ledger.moves[START] = {_step(scene, shape) for shape in group.shapes} if group else set()


def _step(scene: Scene, shape: Shape) -> Path:
    path = routes.written(scene, shape)
    return path if path.nodes == shape.nodes else path.reversed()


def move(scene: Scene, arrives: bool, phrases: Phrases, wanted: bool) -> None:
    """In a proof that follows all paths at once: "it arrives as … → M", "it cannot go on by M → Y"."""
    group = phrases.take("as", "by", "with", "to", where=lambda group: group.shapes)
    if scene.arrival and not (group or arrives or wanted):
        scene.note("it goes no further")
        return
    if not group or (not arrives and not scene.arrival):
        raise UnreadError("it is not clear how the path moves")
    steps = [_step(scene, shape) for shape in group.shapes]
    if arrives:
        scene.arrival = Path(("", steps[0].nodes[-1]), (ARRIVAL[steps[0].arrows[-1]],))
        scene.ledger.moves.setdefault(scene.arrival, set())
        return
    assert scene.arrival
    if any(step.nodes[0] != scene.arrival.nodes[-1] or len(step.nodes) != 2 for step in steps):
        raise UnreadError("it is not clear how the path moves")
    stretches = Things("paths", [scene.arrival.extended(step.arrows[0], step.nodes[1]) for step in steps])
    scene.focus(stretches)
    scene.subject = stretches
    path_verdict(scene, stretches, not wanted)
    scene.ledger.moves[scene.arrival].update(steps)

"""What is read off the moral graph: neighbours, components, and whether the two sides are joined."""

from collections.abc import Sequence

from dagproof.core.names import spelled
from dagproof.grading.findings import ARE, IS, UnreadError, fact, named, verb
from dagproof.grading.moral.graph import MoralGraph
from dagproof.grading.moral.wording import Wording
from dagproof.grading.scene import Things

WORDS = (
    "connected",
    "disconnected",
    "isolated",
    "separated",
    "separate",
    "connect",
    "reach",
    "component",
    "adjacent",
    "nonadjacent",
)
_BARRING = ("through", "by", "given", "avoid", "without")

Parts = list[tuple[str, ...]]


def connection(graph: MoralGraph, said: Wording) -> None:
    scene = graph.scene
    graph.close_listing()
    earlier = scene.last.items if scene.last.kind == "nodes" else ()
    if last := next((group.names for group in reversed(said.groups) if group.names), None):
        scene.last = Things("nodes", last.all)
    if graph.stage == "marry" and said.of_paths:
        graph.stage = "edges"
    parts, barrier = _parts(graph, said, earlier)
    avoiding = graph.deleted | barrier
    by_an_edge = said.has("adjacent", "nonadjacent", "edge") and not (said.has("connected") or barrier)
    before_marriage = (
        said.has("connected")
        and len(parts) == 2
        and (graph.stage == "marry" or not (graph.moralised or graph.routes))
    )
    if said.has("isolated") or (said.has("neighbour", "edge") and len(parts) == 1 and not said.wanted):
        _isolated(graph, parts, avoiding, said.wanted == said.has("isolated"))
    elif said.has("neighbour") and len(parts) > 1:
        _neighbours(graph, said, parts)
    elif (said.has("component") and (parts or not said.has("connected", "disconnected"))) or (
        said.only and len(parts) == 2
    ):
        _components(graph, said, parts, avoiding)
    elif (by_an_edge or before_marriage) and not said.of_paths:
        graph.stage = "edges" if said.has("moral") and graph.stage != "delete" else graph.stage
        _adjacent(graph, parts, said.wanted ^ said.has("nonadjacent"))
    elif (
        said.has("neighbour", "conditioned")
        and len(parts) == 1
        and said.words >= {"neighbour", "conditioned"}
    ):
        _isolated(graph, parts, avoiding | scene.claim.given, said.wanted)
    elif said.has("neighbour"):
        raise UnreadError("it is not clear whose neighbours these are")
    else:
        _joined(graph, said, _two_sides(graph, parts), barrier)


def _parts(graph: MoralGraph, said: Wording, earlier: Sequence[str]) -> tuple[Parts, set[str]]:
    """The sets whose connection is spoken of, and the nodes that are said to stand between them."""
    scene, groups = graph.scene, said.named_groups(*_BARRING)
    between = [group for word, group in said.phrases if word in _BARRING]
    actor = (
        said.subject
        if said.verb in ("separate", "block") or (said.verb == "lie" and said.of_paths)
        else said.complement
        if said.verb in ("visit", "avoid") or (said.of_paths and "have" in said.clause.auxiliaries)
        else None
    )
    if actor and (actor.names or actor.place == "givens"):
        between, groups = [actor], [group for group in groups if group is not actor]
    barrier = {name for group in between for name in group.names.all}
    if actor and actor.pronoun == "they" and said.of_paths and graph.scene.claim.given >= {*earlier}:
        barrier.update(earlier)
    if any(group.place == "givens" or "conditioned" in group.adjectives for group in between):
        barrier = barrier or set(scene.claim.given)
    parts = list(groups[0].names.parts) if len(groups) == 1 else [group.names.all for group in groups]
    elided = (
        not said.subject
        and "so" not in said.clause.joints
        and said.has("isolated", "connected", "disconnected")
    )
    if not parts and "which" in said.clause.joints and said.has("edge"):
        parts = [tuple(scene.history[-1:])]
    if elided and len(parts) < 2 and scene.subject.kind == "nodes":
        parts.insert(0, tuple(scene.subject.items))
    elif not parts and said.has("neighbour") and graph.names:
        parts = [tuple(graph.names)]
    return parts, barrier


def _isolated(graph: MoralGraph, parts: Parts, avoiding: set[str], wanted: bool) -> None:
    scene, (left, right, given) = graph.scene, graph.scene.claim
    scene.doubtful |= bool(given) and not graph.deleted
    for part in parts or [(name,) for name in graph.names]:
        others = graph.reach(part, avoiding).difference(part)
        graph.affirm(
            fact(
                not others,
                f"{named(part)} {IS} isolated",
                "moral_graph",
                f"it is connected to {named(others)}",
            ),
            wanted,
        )
        graph.shown_apart |= not (left | right).isdisjoint(part)


def _neighbours(graph: MoralGraph, said: Wording, parts: Parts) -> None:
    owners = said.owners("neighbour") or parts[0]
    # A deleted neighbour is likelier meant of the graph as it was.
    graph.scene.doubtful |= not graph.deleted.isdisjoint(said.names)
    near, listed = graph.neighbours(owners).difference(owners), set(said.names).difference(owners)
    wording = f"{named(owners)} {IS} joined to {'just ' * said.only}{named(listed)}"
    graph.affirm(
        fact(
            listed == near if said.only else listed <= near,
            wording,
            "moral_graph",
            f"the edges go to {named(near)}",
        ),
        said.wanted,
    )


def _components(graph: MoralGraph, said: Wording, parts: Parts, avoiding: set[str]) -> None:
    """ "The components are {A, B} and {C}", "the component of A is {A, B}", "A is joined only to B"."""
    for group in (group for group in said.groups if group.count and "component" in group.nouns):
        size = len({frozenset(graph.reach([node], avoiding)) for node in graph.area - avoiding})
        counted = fact(
            size == group.count,
            f"there {ARE} {group.count} components",
            "moral_graph",
            f"the count is {size}",
        )
        graph.affirm(counted.unless_misread())
    several = said.has("component") and not (
        (said.subject.names and said.complement.names) or said.owners("component")
    )
    # "A and B are in two components" names a member of each, and not all.
    graph.scene.doubtful |= several and bool(said.subject.names)
    for members in parts if several else [tuple(name for part in parts for name in part)]:
        seeds = members[:1] if said.has("component") else parts[0]
        reached = graph.reach(seeds, avoiding)
        holds = reached == set(members) or (
            not said.has("component") and graph.neighbours(seeds).union(seeds) == set(members)
        )
        graph.affirm(
            fact(
                holds,
                f"{{{', '.join(map(spelled, members))}}} {IS} a component",
                "moral_graph",
                f"that of {named(seeds)} has {named(reached)}",
            ),
            said.wanted,
        )
        graph.shown_apart = True
    graph.stage = "components"


def _adjacent(graph: MoralGraph, parts: Parts, wanted: bool) -> None:
    left, right, _ = graph.scene.claim
    names: Sequence[str] = [name for part in parts for name in part] or (
        graph.names if len(graph.names) == 2 else [*left, *right]
    )
    if len(pair := frozenset(names)) != 2:
        raise UnreadError("it is not clear which two variables these are")
    graph.scene.doubtful |= not parts
    if wanted and not graph.moralised and pair in graph.to_marry:
        graph.affirm(
            fact(False, f"{named(pair)} {ARE} joined before the marriages", "marriage").unless_misread()
        )
    joined = graph.has_edge(pair) if wanted or graph.stage in ("edges", "delete") else pair in graph.skeleton
    graph.affirm(fact(joined, f"{named(pair)} {ARE} joined by an edge", "moral_graph"), wanted)
    graph.shown_joined |= wanted and bool(pair & left and pair & right)
    graph.names, graph.last_edge = names, pair if wanted else graph.last_edge


def _two_sides(graph: MoralGraph, parts: Parts) -> tuple[frozenset[str], frozenset[str]]:
    left, right, _ = graph.scene.claim
    names = frozenset[str]().union(*parts)
    if len(parts) == 2:
        return frozenset(parts[0]), frozenset(parts[1])
    if not names or names == left | right:
        return left, right
    if len(parts) == 1 and names <= left | right:
        return names, right if names <= left else left
    raise UnreadError("it is not clear what is connected to what")


def _joined(
    graph: MoralGraph, said: Wording, sides: tuple[frozenset[str], frozenset[str]], barrier: set[str]
) -> None:
    scene, (left, right, given), (first, second) = graph.scene, graph.scene.claim, sides
    # "Every path passes Z" says that they are apart without it.
    every = (
        any(
            group.route and (group.dets & {"all", "any", "only"} or group.count == 1) for group in said.groups
        )
        and bool(barrier)
        and said.verb != "avoid"
    )
    worded_apart = every or said.has("disconnected", "separated", "separate", "blocked", "block")
    apart, avoiding = worded_apart == said.wanted, graph.deleted | barrier
    if (
        barrier
        and not worded_apart
        and said.verb != "avoid"
        and any(word in ("through", "by") for word, _ in said.phrases)
    ):
        avoiding = graph.deleted
        graph.affirm(
            fact(
                barrier <= graph.reach(first, avoiding),
                f"{named(first)} {IS} connected to {named(barrier)}",
                "moral_graph",
            )
        )
    elif not avoiding and (apart or said.has("separated", "open", "left")):
        avoiding = set(given)
    without = f" without {', '.join(map(spelled, sorted(avoiding)))}" if 0 < len(avoiding) < 8 else ""
    wording = f"{named(first)} {verb('is cut off from', 'is connected to')} {named(second)}{without}"
    found = fact(graph.reach(first, avoiding).isdisjoint(second), wording, "moral_graph")
    is_claim = set(sides) == {left, right} and avoiding == given
    if is_claim and barrier and said.has("separated") and not (graph.deleted or said.has("moral")):
        scene.affirm(found, apart, "concluded")
    else:
        graph.affirm(found, apart)
    graph.shown_apart |= apart and avoiding <= given
    graph.shown_joined |= is_claim and not apart
    scene.answers += [apart] * is_claim

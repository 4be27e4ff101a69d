"""What is said of the edges and paths of the moral graph, as the text draws them."""

from dagproof.grading.findings import HAS, UnreadError, fact, named, verb
from dagproof.grading.moral.connection import connection
from dagproof.grading.moral.graph import MoralGraph, edges_named
from dagproof.grading.moral.wording import Wording
from dagproof.grading.syntax.formulas import Shape

_ADDING = ("plus", "additionally", "also", "together with")


def is_of_the_last_edge(graph: MoralGraph, said: Wording) -> bool:
    """ "That edge survives", "deleting Z does not change that"."""
    edge = any(
        group.nouns == ["edge"] and not (group.plural or group.shapes) and group.dets in ({"this"}, {"the"})
        for group in said.groups
    )
    lasts = said.has(
        "exist", "left", "leave", "matter", "moot", "unconditioned", "remove", "removed", "visit", "block"
    )
    unmoved = said.verb == "matter" and not said.clause.affirms
    return (
        bool(graph.last_edge)
        and not said.shapes
        and ((edge and (lasts or not said.words - {"edge"})) or unmoved)
    )


def survives(graph: MoralGraph, said: Wording) -> None:
    pair, given = graph.last_edge, graph.scene.claim.given
    if said.clause.is_bare or (said.verb == "matter" and not said.has("edge") and pair & given):
        return
    touches = "have" in said.clause.auxiliaries or said.has("visit")
    stays = said.clause.affirms != (touches or said.has("matter", "remove", "removed", "block"))
    wording = f"{edges_named([pair])} {verb('stays', 'goes')} when the givens are deleted"
    graph.affirm(fact(pair.isdisjoint(given), wording, "moral_graph").unless_misread(), stays)


def is_of_every_edge(graph: MoralGraph, said: Wording) -> bool:
    """ "Each of them touches Z or W"."""
    edges = said.subject.nouns == ["edge"] or (said.subject.pronoun == "they" and graph.stage == "edges")
    touches = said.verb == "visit" or "have" in said.clause.auxiliaries
    return bool(edges and touches and "all" in said.subject.dets and said.complement.names and said.wanted)


def all_touch(graph: MoralGraph, said: Wording) -> None:
    names = said.complement.names.all
    others = [pair for pair in graph.skeleton | graph.to_marry if pair.isdisjoint(names)]
    wording = f"every edge {verb('touches', 'does not touch')} one of {named(names)}"
    graph.affirm(fact(not others, wording, "moral_graph", edges_named(others)).unless_misread())


def note_listing(graph: MoralGraph, said: Wording) -> None:
    """ "The edges are", "this leaves" and "only" promise all the edges."""
    subject, one_edge = said.subject, said.complement.nouns and not said.complement.plural
    a_path = said.of_paths or (len(said.shapes) == 1 and said.clause.spells("contains"))
    one_part = one_edge or (a_path and "have" in said.clause.auxiliaries)
    is_graph = subject.place in ("moral", "skeleton") and said.verb in ("", "give") and not one_part
    # To show a connection, it is enough that one edge is left.
    leaves = said.verb == "leave" and not (said.of_paths or (one_edge and graph.scene.negated))
    promises = is_graph or said.only or leaves or ("edge" in subject.nouns and subject.plural)
    if promises and not adds_edges(graph, said):
        graph.open_listing()


def adds_edges(graph: MoralGraph, said: Wording) -> bool:
    return "other" in said.complement.dets or not graph.scene.typed.isdisjoint(_ADDING)


def count_edges(graph: MoralGraph, said: Wording) -> None:
    """ "The moral graph has five edges"."""
    for group in said.groups:
        if group.count and "edge" in group.nouns:
            added = "other" in group.dets
            found = list(filter(graph.has_edge, graph.to_marry if added else graph.skeleton | graph.to_marry))
            counted = fact(
                len(found) == group.count,
                f"the graph {HAS} {group.count} edges",
                "moral_graph",
                edges_named(found),
            )
            graph.affirm(
                counted.unless_misread(
                    said.subject.place != "moral" or group.count == 1 or group.dets or group.adjectives
                )
            )


def draw(graph: MoralGraph, said: Wording) -> None:
    if said.subject.route:
        graph.close_listing()
    note_listing(graph, said)
    left, right, _ = graph.scene.claim
    for shape in said.shapes:
        ends = frozenset((shape.nodes[0], shape.nodes[-1]))
        joins = bool(ends & left and ends & right)
        every = not said.wanted or any(group.plural or "all" in group.dets for group in said.groups)
        if joins and len(shape.nodes) == 2 and said.of_paths and every and not graph.has_edge(ends):
            # "No X–Y path."
            connection(graph, said)
            return
        _edge_or_path(graph, said, shape, joins)
    graph.stage = "delete" if graph.stage == "delete" else "edges"


def _edge_or_path(graph: MoralGraph, said: Wording, shape: Shape, joins: bool) -> None:
    given = graph.scene.claim.given
    if (
        said.verb in ("meet", "visit", "avoid", "pass")
        or said.has("blocked", "block", "removed")
        or ("have" in said.clause.auxiliaries and said.subject.shapes)
    ):
        # What a path passes is said of the graph before the givens went.
        deleted, graph.deleted, graph.route = graph.deleted, set(), shape.nodes
        graph.draw(shape)
        graph.deleted = deleted
        if said.names or said.verb != "pass":
            passes(graph, said)
    else:
        graph.scene.doubtful |= not said.wanted and (len(shape.nodes) > 2 or said.verb == "discuss")
        if joins and (said.has("open") or (said.verb == "connect" and graph.deleted)):
            graph.deleted |= given
        if said.has("disconnected", "separated") and said.subject.shapes:
            raise UnreadError("it is not clear what is cut off")
        graph.draw(shape, said.wanted)
        joins &= said.wanted
    graph.shown_joined |= joins and given.isdisjoint(shape.nodes)
    graph.routes += [shape.nodes] * joins


def is_of_a_route(graph: MoralGraph, said: Wording) -> bool:
    """ "It avoids Z", "both contain Z"."""
    subject = said.subject
    points_back = not subject or subject.pronoun or "this" in subject.dets or subject.is_headless
    if not (graph.route and points_back):
        return False
    if not said.verb and "have" in said.clause.auxiliaries:
        return graph.route in graph.routes and said.complement.is_bare_names and subject.pronoun != "we"
    return said.verb in ("avoid", "visit") or (
        said.verb == "pass" and bool(said.names or said.has("givens", "conditioned"))
    )


def passes(graph: MoralGraph, said: Wording) -> None:
    """ "This path avoids Z"."""
    wanted, names = said.wanted == (said.verb != "avoid"), set(said.names or graph.scene.claim.given)
    several = said.subject.is_headless or said.subject.pronoun == "they"
    each = wanted and said.names and said.complement.names.joiner != "or"
    for route in graph.routes if several and graph.routes else [graph.route]:
        met = names.issubset(route) if each else not names.isdisjoint(route)
        graph.affirm(fact(met, f"the path {verb('passes', 'avoids')} {named(names)}", "moral_graph"), wanted)
    graph.shown_apart |= wanted and names <= graph.scene.claim.given


def no_edges(graph: MoralGraph, said: Wording) -> None:
    known = graph.drawn if said.clause.says("other") else set()
    left = list(filter(graph.has_edge, (graph.skeleton | graph.to_marry) - known))
    graph.affirm(
        fact(left, f"there is {verb('an', 'no')} edge left", "moral_graph", edges_named(left)), False
    )
    graph.shown_apart, graph.married_line = True, graph.married_line or graph.scene.line

"""Clauses with "is"."""

from dataclasses import replace

from dagproof.grading.facts import ROLES
from dagproof.grading.findings import IS, UnreadError, fact, named
from dagproof.grading.paths import (
    arrows,
    blocking,
    families,
    nodes,
    presence,
    relevance,
    routes,
    structure,
    travel,
)
from dagproof.grading.paths.existence import discuss, exist
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import equal_to_givens
from dagproof.grading.paths.verdicts import path_verdict
from dagproof.grading.scene import Things
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Names

_STUDY_ROLES = ("exposure", "outcome", "treatment")
_PATH_KINDS = {*families.KINDS, "long", "short"}


def be(p: Predication, group: Group) -> None:
    scene, subject = p.scene, p.clause.subject
    if (
        group.is_headless
        and group.count
        and "only" in group.dets
        and (scene.ledger.listed or subject.shapes)
        and not subject.names
    ):
        # "Those are the only two."
        group.route, group.plural = "paths", group.count > 1
    group.adjectives = group.adjectives if group.names else [*group.adjectives, *p.clause.result]
    none = group.pronoun == "nothing" or (group.is_headless and group.is_denial and not group.adjectives)
    if not group:
        _be_somewhere(p)
    elif (
        subject.place == "givens"
        or (subject.is_headless and subject.adjectives == ["conditioned"])
        or (group.is_headless and group.adjectives == ["empty"] and not subject.is_about_nodes)
    ):
        _givens_are(p, group)
    elif "component" in (*subject.nouns, *group.nouns) and (names := group.names or subject.names):
        structure.components(
            scene, Group(group.line, names=Names(((*names.all, *subject.owners),))), p.wanted
        )
    elif group.shapes or group.labels or (group.ordinal and not p.wanted):
        _name_paths(p, group)
    elif group.names or none:
        _name_nodes(p, group)
    elif group.is_about_paths:
        _be_paths(p, group)
    elif group.nouns == ["edge"]:
        arrows.edge(scene, group, p.phrases, p.wanted, p.subject())
    elif group.place == "givens":
        _be_described(p, Group(group.line, group.dets & {"only"}, adjectives=["conditioned"]))
    elif group.pronoun == "they" and group.dets & {"some", "no"} and subject.names:
        # "Rain is not one of them."
        structure.among(scene, subject, Things("nodes", scene.nodes), wanted=p.wanted != group.is_denial)
    elif not _be_joined(p, group):
        _be_so(p, group)


def _be_so(p: Predication, group: Group) -> None:
    if group.words in ({"moot"}, {"relevant"}):
        relevance.matter(p, matters="relevant" in group.words)
    elif group.words == {"unique"}:
        _be_paths(p, Group(group.line, {"only"}, route="path"))
    elif group.words == {"node"} and p.clause.subject.pronoun == "this":
        p.scene.note("a remark on the graph")
    elif group.words == {"node"} and p.clause.subject.names and p.clause.spells(*_STUDY_ROLES):
        p.scene.note(f"{named(p.subject('nodes').items)} is what the study is about")
    elif group.words == {"kept"} and p.clause.subject.names:
        # "W is not included" in the model.
        p.scene.doubtful = True
        p.call(p.subject("nodes"), "conditioned", p.wanted)
    elif group.words == {"removed"} and p.clause.subject.is_about_paths:
        blocking.be_blocked(p, replace(group, adjectives=["blocked"]))
    elif "enough" in group.words and p.clause.subject.is_denial and p.clause.subject.nouns:
        raise UnreadError("it is not clear what would not be enough")
    elif group.words <= {"vague", "enough", "harmless"}:
        discuss(p)
    elif group.is_headless and group.words & {"blocked", "open"}:
        blocking.be_blocked(p, group)
    else:
        _be_described(p, group)


def _be_joined(p: Predication, group: Group) -> bool:
    """Whether the clause says how two variables are joined: by two paths, through M, or by an edge."""
    subject, phrases = p.clause.subject, p.phrases
    if {"adjacent", "connected"} & group.words and (way := phrases.take_paths("by", "through", "on")):
        phrases += [("from" if phrases.has("to") else "between", subject)] * bool(subject.names)
        exist(p, replace(way, dets=way.dets | group.dets, route=way.route or "path"))
    elif (
        group.words in ({"adjacent"}, {"connected"})
        and len(subject.names.all) == 2
        and phrases.has("through")
    ):
        phrases.insert(0, ("between", subject))
        exist(p, Group(group.line, {"a"}, route="path"))
    elif group.is_headless and group.words & {"adjacent", "nonadjacent", "disconnected"}:
        # "Linked" need not mean by an edge.
        p.scene.doubtful |= p.clause.spells("linked", "joined", "attached")
        structure.pairwise(p.scene, subject, group, phrases, p.wanted)
    else:
        return False
    return True


def _givens_are(p: Predication, group: Group) -> None:
    if not (group.names or group.is_denial or "empty" in group.adjectives):
        raise UnreadError("it is not clear what the conditioning set is")
    equal_to_givens(p.scene, group.names.all, p.wanted)
    p.scene.subject = p.scene.last = Things("givens", sorted(p.scene.claim.given))


def _name_paths(p: Predication, group: Group) -> None:
    """ "The only path is X → M → Y"."""
    scene, description = p.scene, p.clause.subject
    if not p.wanted and description.pronoun == "it" and "can" in p.clause.auxiliaries and not scene.negated:
        # Of a path that is supposed open: "it cannot be X → M → Y".
        path_verdict(scene, p.refer(group), True)
        return
    if not p.wanted or ("so" in p.clause.joints and not description and p.clause.spells("is", "are")):
        raise UnreadError("it is not clear what is said of this path")
    if description.nouns == ["edge"] and {len(shape.nodes) for shape in group.shapes} == {2}:
        arrows.identify(scene, p.subject(), group)
        return
    if description.nouns == ["edge"]:
        # "The only link between them is X → M → Y."
        description = replace(description, nouns=[])
    scene.subject = p.refer(group)
    if description.has_role and scene.kind == "moral" and ("only" in description.dets or description.count):
        routes.describe(scene, scene.subject, Group(group.line, nouns=description.nouns), p.clause.narrowing)
        structure.all_immoralities(scene, scene.subject.items)
    elif description.labels:
        paths = scene.subject.items
        scene.ledger.labels[description.labels[0]] = tuple(routes.chained(paths) or paths)
    elif description:
        routes.describe(
            scene, scene.subject, replace(description, route=description.route or "path"), p.clause.narrowing
        )


def _name_nodes(p: Predication, group: Group) -> None:
    """ "The parents of C are A and B", "colliders: none"."""
    scene, description = p.scene, p.clause.subject
    if not group.names.all:
        if not description.nouns:
            raise UnreadError("it is not clear what there is none of")
        exist(p, replace(description, dets={"no"}))
    elif description.ordinal and description.nouns == ["node"] and not description.count:
        placed = p.subject().items
        wording = f"that node {IS} {named(group.names.all)}"
        scene.affirm(fact(set(placed) <= set(group.names.all), wording).unless_misread(), p.wanted)
        scene.subject = p.refer(group)
    elif description.words and not description.names:
        _name_described(p, group)
    elif group.words:
        scene.doubtful |= bool(description.names)
        p.on = p.on or (p.subject().items if description.is_about_paths else ())
        exist(p, group)
    elif not description and scene.last.kind == "givens":
        equal_to_givens(scene, group.names.all, p.wanted)
    elif (
        not description
        and p.wanted
        and "which" in p.clause.joints
        and (scene.last.kind, scene.last.scope) == ("nodes", "described")
    ):
        structure.among(scene, group, scene.last, sure=True)
    elif (description.names or description.pronoun == "they") and (
        group.is_denial or description.is_denial or not p.wanted
    ):
        # "D is not one of A, C and F."
        subject = p.subject("nodes")._replace(quantifier="all")
        if set(group.names.all) == scene.claim.given:
            p.call(subject, "conditioned", False)
        else:
            wording = f"{named(subject.items)} {IS} among {named(group.names.all)}"
            scene.affirm(fact(set(subject.items) & set(group.names.all), wording).unless_misread(), False)
    elif description.names or not p.wanted:
        raise UnreadError("it is not clear what is said of these variables")
    else:
        scene.subject = p.refer(group)


def _name_described(p: Predication, group: Group) -> None:
    scene, description = p.scene, p.clause.subject
    on, scene.nodes = p.paths_for(description), nodes.in_graph(scene, description.owners) or scene.nodes
    scene.subject = things = p.refer(group)
    if description.plural and len(on) > 1:
        # Of "the colliders on these paths", each need be on only one.
        scene.focus(Things("paths", on))
        on = ()
    if p.on and description.nouns == ["node"] and p.wanted and not description.plural:
        p.call(things, "middle", True)
    excepted = p.clause.narrowing.take("except") or p.phrases.take("except")
    if excepted.names and excepted.relation and description.owners:
        nodes.nodes_of(scene, excepted, Phrases(), owners=description.owners)
    whole = not excepted or description.relation == "nondescendant"
    nodes.describe(scene, things, description, p.wanted, on, p.topic_before, whole=whole)
    if description.relation:
        scene.nodes = nodes.owners_of(scene, description) if description.of else p.topic_before


def _be_paths(p: Predication, group: Group) -> None:
    """ "X → M → Y is an open path", "these are all the paths"."""
    labels = p.clause.subject.labels
    if len(labels) == 1 and group.dets <= {"a", "any"} and not routes.is_known(p.scene, labels[0]):
        # "Let π be a path from X to Y."
        exist(p, replace(group, dets={"a"}))
        p.scene.ledger.labels[labels[0]] = tuple(p.scene.subject.items)
        p.scene.ledger.grouped = True
        p.scene.focus(p.scene.subject._replace(quantifier="all"))
        return
    announces = group.plural and not (p.clause.subject or p.scene.ledger.listed)
    if announces or (group.count and group.plural and group.dets <= {"only"}):
        exist(p, replace(group, dets=group.dets - {"the", "all"}))
        return
    subject = p.subject("paths")
    if subject.kind != "paths" or not (subject.items or subject.scope == "every"):
        raise UnreadError("it is not clear which path this is about")
    if (
        group.dets & {"all", "both"} or (group.plural and group.dets & {"only", "the"})
    ) and not group.adjectives:
        subject = subject if p.clause.subject.shapes else Things("paths", list(p.scene.ledger.listed))
        group = replace(group, dets={"only"})
    elif not (p.wanted or group.adjectives):
        raise UnreadError("it is not clear what is denied")
    elif not (group.words or group.dets - {"a", "the"}):
        families.require(p.scene, subject, p.scene.is_whole, "a path between the two sides", True)
    routes.describe(p.scene, subject, group, p.phrases, p.wanted)


def _be_somewhere(p: Predication) -> None:
    """ "M is on the path", "the collider is at C"."""
    subject = p.clause.subject
    if subject.nouns and not subject.names and (names := p.phrases.take_names("at")):
        _name_nodes(p, Group(p.clause.line, names=names))
    elif (
        subject.is_about_paths
        and not p.phrases
        and (subject.is_denial or p.clause.spells("remain", "remains"))
    ):
        others = {"other"} if subject.is_denial and p.clause.spells("remain", "remains") else set()
        exist(p, replace(subject, dets=subject.dets | others))
    elif subject.nouns == ["edge"] and p.phrases:
        travel.point(p)
    elif subject.is_about_paths and "do" in p.clause.auxiliaries and p.wanted:
        # "This path will do."
        path_verdict(p.scene, p.subject(), not p.scene.negated)
    elif p.phrases.take("in", where=lambda group: group.place == "claim"):
        p.call(p.subject("nodes"), "end", p.wanted)
    elif subject.is_about_paths and (p.phrases or not p.wanted):
        travel.travel(p, p.subject())
    elif p.phrases.has("on", "in", "between"):
        travel.lie(p)
    elif p.phrases or subject.names or not p.wanted or (subject and "do" in p.clause.auxiliaries):
        raise UnreadError("it is not clear what is said")
    else:
        p.discuss()


def _be_described(p: Predication, group: Group) -> None:
    """ "It is a chain" is said of a path that has just come up, and otherwise of a node."""
    scene, clause = p.scene, p.clause
    nodes.locate(scene, group, p.phrases)
    if len(p.on) > 1 and clause.subject.nouns and not (clause.subject.plural or clause.names):
        # "On each path the blocker is a fork."
        for path in p.on:
            p.on = [path]
            p.describe(p.subject("nodes"), group)
        return
    if group.names and not clause.subject.is_about_paths:
        scene.doubtful |= bool(clause.subject.names)
        if clause.subject.is_headless and "both" in clause.subject.dets and len(scene.ledger.listed) == 2:
            p.on = p.subject("paths").items
        exist(p, group)
        return
    of_last_node = "which" in clause.joints and scene.last.kind == "nodes"
    just_named = (
        scene.subject.kind == "paths" and not of_last_node and (clause.subject or "be" in clause.auxiliaries)
    )
    of_paths = group.has_role and (just_named or not scene.nodes) and scene.paths.items and not p.on
    subject = p.subject("paths" if of_paths or (group.words & _PATH_KINDS and not group.nouns) else "nodes")
    if subject.kind == "paths" and group.nouns and set(group.nouns) <= {*ROLES, "node", "edge"}:
        group = replace(
            group, dets=set(), adjectives=[word for word in group.adjectives if word not in families.KINDS]
        )
        p.on_each(subject, lambda path: presence.exist(scene, replace(group), p.phrases, p.wanted, [path]))
    elif subject.kind == "paths":
        routes.describe(scene, subject, group, p.phrases, p.wanted)
    elif subject.kind == "nodes":
        p.describe(subject, group)
    else:
        raise UnreadError("it is not clear what this is said of")

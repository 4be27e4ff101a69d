"""Clauses with "has": "the path has a fork at Z", "C has no conditioned descendant"."""

from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import HAS, IS, UnreadError, fact, named, shown
from dagproof.grading.paths import arrows, blocking, existence, families, nodes, presence, routes, structure
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import refer
from dagproof.grading.paths.travel import travel
from dagproof.grading.paths.verdicts import path_verdict
from dagproof.grading.scene import Things
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Names, Shape


def have(p: Predication) -> None:
    scene, clause, group = p.scene, p.clause, _what_is_had(p)
    if clause.subject.relation and group.is_bare_names and not clause.subject.names:
        # "Its ancestors include A."
        kin = replace(clause.subject, dets=set())
        nodes.describe(scene, p.refer(group), kin, p.wanted, p.on, p.topic_before)
        return
    of_nodes = group.relation or (group.nouns == ["edge"] and scene.subject.kind != "paths")
    of_paths = group.has_role or group.route or "node" in group.nouns
    subject = p.subject("nodes" if of_nodes else "paths" if of_paths else "")
    wanted = p.wanted ^ (subject.quantifier == "no")
    if subject.kind == "paths":
        _path_has(p, subject, group, wanted)
    elif subject.kind == "nodes" and group.place == "givens" and group.text == "evidence":
        p.call(subject, "conditioned", p.wanted ^ group.is_denial)
    elif subject.kind == "nodes":
        _node_has(p, subject, group, wanted)
    elif subject.kind == "edges" and group.nouns == ["direction"]:
        arrows.aim(scene, subject, p.phrases, wanted ^ group.is_denial)
    elif subject.kind == "givens":
        blocking.condition_on(p, group, wanted)
    elif subject.kind in ("graph", "skeleton", "flow", "this", "") or group.shapes:
        existence.exist(p, group)
    else:
        raise UnreadError("it is not clear what is had")


def _what_is_had(p: Predication) -> Group:
    scene, clause, group = p.scene, p.clause, p.clause.complement
    if role := p.phrases.take("as", where=lambda inner: inner.nouns):
        # "Has X as a non-collider."
        adjectives = role.adjectives + group.adjectives
        group = replace(role, names=group.names, dets=role.dets | group.dets, adjectives=adjectives)
    elif group.pronoun == "it" and scene.last.items and clause.subject.is_about_paths:
        # "Every path contains it."
        last = scene.last.items[0]
        shapes = (Shape(last.nodes, last.arrows),) if isinstance(last, Path) else ()
        group = Group(group.line, shapes=shapes, names=Names(() if shapes else (tuple(scene.nodes),)))
    added = [word for word in clause.result if word != "common" or not group.is_about_paths]
    group.adjectives, clause.result = [*group.adjectives, *added], []
    return group


def _path_has(p: Predication, paths: Things, group: Group, wanted: bool) -> None:
    scene = p.scene
    if group.shapes:
        p.phrases += [("through", replace(group, shapes=(shape,))) for shape in group.shapes]
        travel(p, paths)
        scene.last = refer(scene, group, Phrases())
    elif group.route == "triple":
        p.on_each(paths, lambda path: _have_triple(p, path, group, wanted))
    elif group.nouns == ["edge"]:
        arrows.edge(scene, group, p.phrases, wanted, paths)
    elif group.is_bare_names and group.names.joiner == "or":
        p.phrases.append(("through", group))
        travel(p, paths)
    elif group.is_about_nodes:
        nodes.locate(scene, group, p.phrases)
        p.on_each(
            paths,
            lambda path: presence.exist(scene, _share_of(group, path, paths), p.phrases, wanted, [path]),
        )
    else:
        raise UnreadError("it is not clear what is had")


def _node_has(p: Predication, subject: Things, group: Group, wanted: bool) -> None:
    scene = p.scene
    if group.is_bare_names and "only" in group.dets:
        _has_kin(p, subject, replace(group, nouns=["neighbour"]), wanted)
    elif (
        set(group.nouns) <= {"edge"}
        and not group.route
        and group.shapes
        and group.dets & {"only", "single"}
        and wanted
    ):
        own = replace(group, shapes=(), of=Group(group.line, names=Names((tuple(subject.items),))))
        arrows.identify(scene, arrows.edges_of(scene, own, Phrases(), ()), group)
    elif group.nouns == ["edge"] and not group.shapes:
        arrows.edge(scene, group, p.phrases, wanted, subject)
    elif group.nouns == ["direction"] and (group.count == 2 or "both" in group.dets):
        p.call(subject, "collider", wanted)
    elif (group.relation and "common" in group.adjectives) or (
        group.has_role
        and len(subject.items) > 1
        and any(token.text.lower().startswith(("common", "shared")) for token in p.clause.tokens)
    ):
        scene.last = structure.share(scene, subject, group, wanted)
    elif group.has_role and not group.names:
        # "It has one arrow in and one out."
        p.describe(subject, group)
    elif group.relation:
        _has_kin(p, subject, group, wanted)
    elif group.names or group.is_about_paths:
        existence.exist(p, group)
    else:
        raise UnreadError("it is not clear what is had")


def _has_kin(p: Predication, subject: Things, kin: Group, wanted: bool) -> None:
    scene, dets = p.scene, p.clause.subject.dets
    paired = len(subject.items) == len(kin.names.all) > 1 and "both" not in dets
    found = list[str]()
    for place, node in enumerate(subject.items):
        # "B and C have the children D and E" may give each its own.
        apart = paired and not RELATIONS[kin.relation](scene.graph, {node}).issuperset(kin.names.all)
        meant = replace(kin, names=Names((kin.names.all[place : place + 1],))) if apart else kin
        if p.clause.subject.names and kin.names and not kin.of:
            meant = replace(meant, of=Group(kin.line, names=Names(((node,),))))
        scene.last = presence.exist(scene, meant, p.phrases, wanted, owners=[node])
        found += scene.last.items
    scene.last = scene.last._replace(items=list(dict.fromkeys(found))) if found else scene.last
    if kin.is_denial:
        scene.nodes = subject.items
    if "only" in dets and not kin.names:
        _alone_has(p, subject, kin, wanted)


def _alone_has(p: Predication, subject: Things, kin: Group, wanted: bool) -> None:
    """ "Only C has two parents", "D is the one node that has no children"."""
    scene, relatives = p.scene, RELATIONS[kin.relation]
    others = [
        node
        for node in (
            scene.graph.with_ancestors(scene.claim.variables) if scene.kind == "moral" else scene.graph.nodes
        )
        if node not in subject.items
        and (len(relatives(scene.graph, {node})) >= max(kin.count, 1)) == (wanted != kin.is_denial)
    ]
    scene.heed("only")
    wording = f"{named(subject.items)} {IS} alone in that"
    scene.affirm(fact(not others, wording, why=f"so is {named(others)}").unless_misread())


def _have_triple(p: Predication, path: Path, group: Group, wanted: bool) -> Things:
    scene = p.scene
    tests, _ = families.constraints(
        scene, Phrases(("through" if word == "at" else word, inner) for word, inner in p.phrases)
    )
    found = routes.triples(scene, group, tests, [path]).items
    wanted ^= group.is_denial
    holds = len(found) == group.count if group.count and not group.adjectives else found
    wording = f"{shown(path)} {HAS} {group.count or 'such a'} triple{'s' * group.plural}"
    if scene.affirm(fact(holds, wording, "role"), wanted) and "blocked" in group.adjectives:
        path_verdict(scene, Things("paths", [path]), wanted)
    return Things("nodes", [stretch.nodes[1] for stretch in found], scope="described")


def _share_of(group: Group, path: Path, paths: Things) -> Group:
    """In "each has a collider (N and M)", each path has its own."""
    own = tuple(name for name in group.names.all if name in path.nodes) if len(paths.items) > 1 else ()
    if len(own) > 1 and group.names.joiner == "and" and len(group.names.all) == len(paths.items):
        own = (group.names.all[list(paths.items).index(path)],)
    return replace(group, names=Names((own,), group.names.joiner)) if own else group


def share(p: Predication) -> None:
    if p.clause.complement.is_about_paths:
        _path_has(p, p.subject("paths"), p.clause.complement, p.wanted)
        return
    p.scene.last = structure.share(p.scene, p.subject("nodes"), p.clause.complement, p.wanted)


def descend(p: Predication) -> None:
    owner = p.phrases.take("from") or p.clause.complement
    p.describe(p.subject("nodes"), Group(p.clause.line, nouns=["descendant"], of=owner or None))

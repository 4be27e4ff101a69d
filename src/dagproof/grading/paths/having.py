"""Clauses with "has": "the path has a fork at Z", "C has no conditioned descendant"."""

from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import HAS, UnreadError, fact, shown
from dagproof.grading.paths import blocking, existence, families, nodes, routes, structure
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import refer
from dagproof.grading.paths.travel import travel
from dagproof.grading.paths.verdicts import path_verdict
from dagproof.grading.scene import Things
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Names


def have(p: Predication) -> None:
    scene, clause, group = p.scene, p.clause, p.clause.complement
    if role := p.phrases.take("as", where=lambda inner: inner.nouns):
        # "Has X as a non-collider."
        group = replace(
            role,
            names=group.names,
            dets=role.dets | group.dets,
            adjectives=role.adjectives + group.adjectives,
        )
    is_edge = group.nouns == ["edge"]
    of_nodes = group.relation or (is_edge and scene.subject.kind != "paths")
    subject = p.subject("nodes" if of_nodes else "paths" if group.nouns or group.route else "")
    group.adjectives, clause.result = [*group.adjectives, *clause.result], []
    wanted = p.wanted ^ (subject.quantifier == "no")
    if wanted and subject.kind == "nodes" and group.dets & {"only", "single"}:
        structure.only_edges(scene, subject.items, group)
    if group.shapes and subject.kind == "paths":
        p.phrases += [("through", replace(group, shapes=(shape,))) for shape in group.shapes]
        travel(p, subject)
        scene.last = refer(scene, group, Phrases())
    elif group.route == "triple" and not group.shapes:
        p.on_each(subject, lambda path: _have_triple(p, path, group, wanted))
    elif is_edge and not group.shapes:
        structure.edge(scene, group, p.phrases, wanted, subject)
    elif subject.kind == "givens":
        blocking.condition_on(p, group, wanted)
    elif subject.kind == "nodes" and group.relation and "common" in group.adjectives:
        scene.last = structure.share(scene, subject, group, wanted)
    elif subject.kind == "nodes" and group.relation:
        paired = len(subject.items) == len(group.names.all) > 1 and "both" not in clause.subject.dets
        for place, node in enumerate(subject.items):
            own = group.names.all[place : place + 1]
            # "B and C have the children D and E" may give each its own.
            apart = paired and not RELATIONS[group.relation](scene.graph, {node}).issuperset(group.names.all)
            meant = replace(group, names=Names((own,))) if apart else group
            scene.last = nodes.exist(scene, meant, p.phrases, wanted, owners=[node])
    elif subject.kind == "paths" and group.is_about_nodes:
        nodes.locate(scene, group, p.phrases)
        p.on_each(
            subject,
            lambda path: nodes.exist(scene, _share_of(group, path, subject), p.phrases, wanted, [path]),
        )
    elif (
        subject.kind in ("graph", "this", "")
        or group.shapes
        or (subject.kind == "nodes" and (group.names or group.route))
    ):
        existence.exist(p, group)
    else:
        raise UnreadError("it is not clear what is had")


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
    if (
        len(own) > 1
        and not group.plural
        and group.names.joiner == "and"
        and len(group.names.all) == len(paths.items)
    ):
        own = (group.names.all[list(paths.items).index(path)],)
    return replace(group, names=Names((own,), group.names.joiner)) if own else group


def share(p: Predication) -> None:
    p.scene.last = structure.share(p.scene, p.subject("nodes"), p.clause.complement, p.wanted)


def descend(p: Predication) -> None:
    owner = p.phrases.take("from") or p.clause.complement
    p.describe(p.subject("nodes"), Group(p.clause.line, nouns=["descendant"], of=owner or None))

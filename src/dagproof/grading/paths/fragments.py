"""Clauses with no verb: a heading, a name, or a description such as "blocked" or "fork at Z"."""

from dataclasses import replace

from dagproof.grading.paths import nodes, routes, structure, travel
from dagproof.grading.paths.being import be
from dagproof.grading.paths.existence import exist
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import equal_to_givens
from dagproof.grading.syntax.clauses import Group

_DEFINITE = {"the", "its", "this", "other", "all", "both"}


def mention(p: Predication) -> None:
    scene, clause, group = p.scene, p.clause, p.clause.subject
    nodes.locate(scene, group, clause.pool_phrases())
    scene.doubtful |= "nor" in clause.joints
    if not group or group.is_headless or group.pronoun:
        _without_a_noun(p, group)
    elif group.is_about_paths and not group.nouns:
        _of_paths(p, group)
    elif group.nouns:
        _of_nodes(p, group)
    elif group.is_bare_names and _spells_out(p):
        structure.among(scene, group, scene.last)
    elif group.place == "givens" and (group.is_denial or "empty" in group.adjectives):
        equal_to_givens(scene, ())
    else:
        scene.subject = p.refer(group, on=p.on)


def _is_definite(group: Group) -> bool:
    return bool(group.dets & _DEFINITE) and group.dets.isdisjoint(("no", "only"))


def _without_a_noun(p: Predication, group: Group) -> None:
    clause, phrases = p.clause, p.phrases
    if group.is_headless and group.adjectives:
        counted = group.dets - {"a", "only"} or group.count
        clause.subject = replace(group, adjectives=[]) if counted else Group()
        be(p, Group(group.line, adjectives=group.adjectives, of=group.of))
    elif not (group or clause.joints) and phrases and phrases[0][0] in ("through", "into", "out_of"):
        # "Through M:" heads the paths that go there.
        travel.take_up(p)
    elif group.is_headless and group.count and "only" in group.dets and p.scene.last.kind == "paths":
        # "X → M → Y (the only one)."
        exist(p, group)
    elif group.is_headless and phrases.has("through") and (group.count == 1 or "other" in group.dets):
        # "One through M, and the other through W."
        exist(p, Group(group.line, {"a"}, route="path"))


def _of_paths(p: Predication, group: Group) -> None:
    scene = p.scene
    if group.labels and not (group.shapes or any(routes.is_known(scene, label) for label in group.labels)):
        scene.heading = group.labels[0] if len(group.labels) == 1 else ""
    elif group.route and not (group.shapes or group.labels or group.ordinal or _is_definite(group)):
        exist(p, group, heading=True)
    else:
        scene.subject = p.refer(group, on=p.on)


def _of_nodes(p: Predication, group: Group) -> None:
    scene, definite = p.scene, _is_definite(group)
    if group.nouns in (["node"], ["edge"], ["direction"]) and not (
        group.names or group.adjectives or p.phrases
    ):
        return
    if not (group.names or group.shapes or group.is_denial or scene.history or scene.paths.items or p.on):
        # Before anything has been named, this is a title: "Collider bias."
        scene.heed(*group.words)
        scene.ledger.mentioned.update(group.owners)
        return
    is_kin = group.relation and group.dets == {"a"} and group.owners and not group.names
    is_there = group.names or group.dets - {"a"} or group.count or group.relation or "edge" in group.nouns
    if group.route and not (group.shapes or group.labels or group.ordinal or definite):
        exist(p, group, heading=True)
    elif (
        group.plural
        and group.dets in ({"both"}, {"all"})
        and p.clause.joints
        and not (group.names or group.of)
    ):
        # "..., both observed forks."
        p.clause.subject = Group(group.line, group.dets)
        be(p, replace(group, dets=set()))
    elif is_there and not (definite or is_kin):
        exist(p, group)
    elif group.plural and not definite and p.clause.joints[-1:] == ("(",):
        # "...by M and W (observed forks)."
        p.clause.subject = Group(group.line, {"both"})
        be(p, group)
    elif not (definite or group.plural):
        p.clause.subject = Group()
        be(p, group)
    elif group.names or not group.plural:
        scene.subject = p.refer(group, on=p.on)


def _spells_out(p: Predication) -> bool:
    """ "Two parents, A and B"."""
    last, joints = p.scene.last, set(p.clause.joints)
    return (
        last.kind == "nodes"
        and last.scope == "described"
        and bool(last.items and joints)
        and joints <= {",", ":", "(", "namely", "so"}
    )

"""Clauses that say what there is: "there are two paths", "a fork at Z", "the arrows collide at C"."""

from dataclasses import replace

from dagproof.grading.findings import IS, UnreadError, fact
from dagproof.grading.paths import arrows, blocking, descriptions, families, presence, routes, structure
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import equal_to_givens, topic
from dagproof.grading.paths.verdicts import path_verdict
from dagproof.grading.scene import Things
from dagproof.grading.syntax.clauses import Group
from dagproof.grading.syntax.formulas import Names


def there_is(p: Predication) -> None:
    exist(p, p.clause.complement or p.clause.subject)


def exist(p: Predication, group: Group, *, heading: bool = False) -> None:
    """A `heading`, such as "one path:", need not be a count."""
    scene, clause, phrases = p.scene, p.clause, p.clause.pool_phrases()
    group.adjectives = [*group.adjectives, *clause.result]
    if group.pronoun in ("nothing", "anything") and p.on:
        group.nouns = ["node"]
    of_nodes = scene.last.kind == "nodes" and not (scene.claim.left | scene.claim.right) >= {
        *scene.last.items
    }
    if group.is_about_paths or (group.is_headless and (group.count or group.dets) and not of_nodes):
        # "There is only one" may count other things than paths.
        scene.doubtful |= group.is_headless
        _paths_exist(p, group, heading)
    elif group.nouns == ["edge"]:
        describes = clause.is_bare and "direct" in group.adjectives and scene.paths.items and not phrases
        arrows.edge(scene, group, phrases, p.wanted, scene.paths if describes else Things())
    elif group.place == "flow":
        blocking.flow(p, p.wanted ^ group.is_denial)
    elif group.place == "givens":
        if group.is_denial or "empty" in group.adjectives:
            equal_to_givens(scene, (), p.wanted)
        p.refer(group)
    elif "component" in group.nouns:
        structure.components(scene, group, p.wanted)
    elif group.nouns or (group.names and group.adjectives):
        on = p.on or (() if group.relation or group.names else scene.ahead or scene.paths.items)
        scene.subject = scene.last = presence.exist(scene, group, phrases, p.wanted, on)
    elif group.pronoun == "nothing" and group.adjectives:
        clause.subject, said = replace(group, adjectives=[]), Group(group.line, adjectives=group.adjectives)
        if {"blocked", "open"} & said.words:
            blocking.be_blocked(p, said)
        else:
            p.describe(p.subject("nodes"), said)
    elif group and p.wanted and not group.adjectives:
        p.refer(group)
    else:
        raise UnreadError("it is not clear what there is")


def _paths_exist(p: Predication, group: Group, heading: bool) -> None:
    scene, wanted = p.scene, p.wanted ^ group.is_denial
    if not wanted and group.ordinal.isdigit() and int(group.ordinal) == len(scene.ledger.listed) + 1:
        # "There is no third path."
        group = replace(group, ordinal="", dets={"other"})
    scene.doubtful |= "other" in group.dets and not scene.ledger.listed
    exact = bool(group.dets & {"single", "only"})
    number = group.count or int(exact and not group.plural)
    narrowed = heading or bool(group.adjectives) or p.phrases.has("through")
    at_least = "some" in group.dets or (number == 1 and not exact and narrowed)
    if group.shapes or group.labels or group.ordinal or group.dets & {"this", "all", "both"}:
        if not wanted:
            structure.no_such_path(scene, group)
            return
        if group.shapes and group.count and not (group.dets or heading or at_least):
            group.dets.add("only")
        scene.subject = p.refer(group)
        return
    stops = {name for word, inner in p.phrases if word == "through" for name in inner.names.all}
    singled_out = wanted and not (group.plural or group.adjectives) and p.phrases.has("through")
    known, way = list(scene.ledger.listed or scene.paths.items), descriptions.of_way(p.phrases)
    things = routes.paths_of(
        scene, replace(group, route=group.route or "paths", dets={"all"}, count=0, plural=True), p.phrases
    )
    found = [path for path in things.items if not ("other" in group.dets and path in known)]
    if not wanted and "open" in group.adjectives and "other" not in group.dets:
        path_verdict(scene, Things("paths", found, scope="every"), True)
    elif not wanted or (number and not at_least):
        families.count(scene, found, number * wanted)
        scene.ledger.no_path |= not wanted
    elif not (heading and group.plural):
        scene.affirm(
            fact(found, f"there {IS} {way}", "paths"),
            standing="concluded" if "open" in group.adjectives else "doubted",
        )
    if singled_out and len(found) > 1:
        found = [path for path in found if stops == set(path.nodes[1:-1])] or found
    if wanted and len(found) == 1 and singled_out and scene.is_whole(found[0]):
        # "One goes through M" is as good as writing it out.
        scene.ledger.listed[found[0]] = None
    one_of_them = wanted and len(found) > 1 and not group.plural
    scene.subject = scene.last = things._replace(items=found, quantifier="some" if one_of_them else "all")
    scene.focus(scene.subject)


def give(p: Predication) -> None:
    """ "This gives the path...", "we find a collider at C"."""
    found = p.clause.complement
    if p.clause.subject:
        p.subject()
    if found and not found.pronoun and found.place not in ("claim", "answer"):
        exist(p, found, heading=found.count == 1)
    elif not p.wanted:
        raise UnreadError("it is not clear what is denied")


def discuss(p: Predication) -> None:
    """ "We must check three paths" counts them."""
    paths = p.clause.complement
    if paths.is_about_paths and paths.count > 1 and not paths.dets:
        exist(p, paths)
    else:
        p.discuss()


def meet(p: Predication) -> None:
    """ "The arrows meet head to head at C", "both paths converge at D"."""
    clause = p.clause
    role = {"converge": ["collider"], "diverge": ["fork"]}.get(clause.verb, [])
    group = replace(clause.complement, line=clause.line, nouns=clause.complement.nouns + role)
    if not group.has_role and len(p.on) == 1 and p.phrases.has("at") and not clause.subject.is_about_paths:
        # "On it the arrows meet at C."
        group.nouns.append("collider")
    if not group.has_role:
        if not (p.on or any(inner.is_about_paths for _, inner in p.phrases)):
            raise UnreadError("it is not clear how the arrows meet")
        p.discuss()
        return
    if clause.subject.is_about_paths or clause.subject.is_headless:
        p.on = p.subject("paths").items
    group.names = group.names or (Names() if p.phrases.has("at") else clause.subject.names)
    if p.scene.nodes and not p.phrases.has("at", "in", "on"):
        group.names = group.names or Names((tuple(p.scene.nodes),))
    p.scene.nodes = group.names.all or p.scene.nodes
    exist(p, group)


def transmit(p: Predication) -> None:
    """ "It carries no association", "M lets information through", "this creates a collider"."""
    scene, clause, what = p.scene, p.clause, p.clause.complement
    carrier = p.subject() if clause.subject.is_about_paths else blocking.actor(p)
    if what.is_about_paths or what.nouns:
        exist(p, what)
        return
    if what and not (what.place in blocking.FLOWS or what.pronoun or clause.says("through")):
        raise UnreadError("it is not clear what is let through")
    wanted = p.wanted ^ what.is_denial
    p.phrases.take("between", "from")
    p.phrases.take("to")
    if carrier.kind == "nodes" and any(
        node in path.nodes for path in scene.paths.items for node in carrier.items
    ):
        p.call(carrier, "open", wanted)
    elif carrier.kind == "paths":
        path_verdict(scene, carrier, not wanted)
    else:
        path_verdict(scene, topic(scene, "paths"), not wanted, in_part=True)

"""Clauses about conditioning, blocking and opening."""

from collections.abc import Sequence

from dagproof.core.graph import Path
from dagproof.grading import facts
from dagproof.grading.findings import UnreadError, fact, named, verb
from dagproof.grading.independence import answer
from dagproof.grading.paths import families, nodes
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.properties import property_of
from dagproof.grading.paths.reference import equal_to_givens, topic
from dagproof.grading.paths.verdicts import blocked_by, opens, path_verdict
from dagproof.grading.scene import Things, examinable
from dagproof.grading.syntax.clauses import Group

MAX_NODES_RECALLED = 4
FLOWS = ("flow", "dependence")
# What acts, or is acted on, where the clause does not say: the situation, and the place under discussion.
_THIS, _HERE = Things("this"), Things("here")


def condition(p: Predication) -> None:
    scene, clause = p.scene, p.clause
    group = clause.complement or p.phrases.take("on", "for")
    if not group:
        clause.pool_phrases()
        group = clause.subject
    ends = scene.claim.left | scene.claim.right
    if (
        group.is_bare_names
        and ends.issuperset(group.names.all)
        and clause.spells("knowing", "learning", "observing")
    ):
        # "Knowing X tells us nothing about Y."
        scene.heed("condition")
        scene.note(f"{named(group.names.all)} is what is asked about")
        scene.subject = p.refer(group)
    else:
        condition_on(p, group, p.wanted)


def include(p: Predication) -> None:
    """ "Including P in the model", "we leave C out"."""
    if p.clause.complement.is_about_paths and p.clause.verb == "remove":
        # "M rules out this path", "we must rule out two paths."
        (_count_paths if p.clause.says("must") else block)(p)
    elif p.clause.complement.is_about_nodes:
        p.phrases.take("in", "to", "into", "from", where=lambda group: group.place)
        p.scene.doubtful = True
        condition_on(p, p.clause.complement, p.wanted == (p.clause.verb != "remove"))
    else:
        p.discuss()


def _count_paths(p: Predication) -> None:
    p.clause.complement.dets.add("the")
    p.scene.subject = p.refer(p.clause.complement)


def condition_on(p: Predication, group: Group, wanted: bool) -> None:
    scene, before = p.scene, p.scene.last
    if group.place == "givens" or (group.names and not group.names.all):
        equal_to_givens(scene, group.names.all if group.names else scene.claim.given, wanted)
        return
    things = p.refer(group, "nodes", p.on) if group else p.subject("nodes")
    also = [before._replace(quantifier="all")] * (
        group.pronoun == "it" and before.kind == "nodes" and bool(before.items)
    )
    if group.pronoun == "it":
        # It is a guess, and "observing it" may reach further back.
        reaches_back = any(token.is_gerund for token in p.clause.tokens)
        scene.doubtful |= reaches_back or not scene.named
        earlier = scene.last_named(MAX_NODES_RECALLED) if reaches_back else []
        earlier.sort(key=lambda node: node not in scene.named)
        also += [Things("nodes", [node]) for node in earlier]
    tried = list[Things]()

    def call(meant: Things) -> None:
        tried.append(meant)
        p.call(meant, "conditioned", wanted)

    scene.first_true(call, [things, *also])
    things = tried[-1]
    if wanted and group.names and "only" in group.dets and not group.relation:
        equal_to_givens(scene, things.items)
    scene.subject = scene.last = things._replace(quantifier="all") if group.names else things


def be_blocked(p: Predication, group: Group) -> None:
    """ "It is open", "the valve is closed", "the flow is stopped at M"."""
    scene, clause = p.scene, p.clause
    if clause.subject.place == "flow":
        p.phrases.take("through", "on", where=lambda inner: inner.pronoun)
        p.phrases += [("at", inner) for word, inner in clause.narrowing if word in ("through", "at")]
        clause.subject = Group()
        clause.narrowing.clear()
    blocked, after_node = ("blocked" in group.adjectives) == p.wanted, scene.subject.kind == "nodes"
    after_nodes = scene.last.kind == "nodes" and len(scene.last.items) > 1 and len(scene.paths.items) == 1
    of_nodes = (
        after_nodes and not blocked and (clause.subject.pronoun == "they" or clause.subject.is_headless)
    )
    waiting = [
        path for path in scene.ledger.listed if path not in {*scene.ledger.blocked, *scene.ledger.opened}
    ]
    if (
        not clause.subject
        and clause.spells("are")
        and scene.subject.kind == "paths"
        and len(scene.paths.items) == 1 < len(waiting)
    ):
        # The paths were listed a line each.
        scene.subject = scene.last = Things("paths", waiting)
        scene.focus(scene.subject)
    subject = p.subject("nodes" if scene.pick(of_nodes, False) else "paths")
    if subject.kind == "paths":
        _path_is(
            p,
            subject,
            blocked,
            "open" in group.adjectives,
            in_part=after_node and not clause.subject.is_about_paths,
        )
    elif subject.kind != "nodes":
        raise UnreadError("it is not clear what is blocked or open")
    else:
        cause = p.phrases.take("by", where=lambda inner: inner.is_about_nodes)
        if cause and blocked:
            p.refer(cause)
        elif cause:
            _opened_by(p, cause, scene.paths.items, subject.items)
        nodes.describe(scene, subject, group, p.wanted, p.on)


def _path_is(p: Predication, paths: Things, blocked: bool, called_open: bool, *, in_part: bool) -> None:
    scene, several = p.scene, len(paths.items) > 1
    cause = p.phrases.take("at", "by", "through", where=lambda group: not group.is_about_paths)
    cause = cause or p.phrases.take("in", "on", where=lambda group: group.names and not group.braced)
    if not (cause.names.all or cause.nouns):
        if cause.place:
            p.refer(cause)
        in_part |= p.clause.spells("there", "opened", "activated", "opened up") or cause.pronoun in (
            "here",
            "it",
        )
        _unplaced_verdict(p, paths, blocked, in_part=in_part)
    elif called_open and p.wanted and not cause.is_denial:
        _opened_by(p, cause, paths.items)
        if not p.clause.says("at", "in", "on", "through"):
            path_verdict(scene, paths, False, in_part=True)
    else:
        blockers = p.refer(cause, "nodes", () if cause.names and several else paths.items)
        if several and not cause.names:
            blockers = blockers._replace(
                items=nodes.candidates(scene, cause, paths.items, ()), quantifier="some"
            )
        is_located = p.clause.says("at") and len(cause.names.all) == 1
        blocked_by(scene, paths, blockers, blocked, as_set=False if is_located else _as_set(cause))


def _unplaced_verdict(p: Predication, paths: Things, blocked: bool, *, in_part: bool) -> None:
    """Under a heading such as "At C:", a bare "blocked" says that C blocks."""
    scene, heads = p.scene, p.scene.headline
    is_bare = not (p.clause.subject or scene.typed & {"but", "still", "already", "anyway"})
    if blocked and is_bare and len(heads) == len(paths.items) == 1 and heads[0] in paths.items[0].nodes[1:-1]:
        scene.affirm(facts.blocks(scene.conditioning, paths.items[0], heads[0]))
    path_verdict(scene, paths, blocked, in_part=in_part)


def _as_set(blockers: Group) -> bool | None:
    """Whether the nodes block together or each by itself. None if it may be either."""
    return True if blockers.braced else False if blockers.dets & {"both", "all"} else None


def _opened_by(p: Predication, cause: Group, paths: Sequence[Path], colliders: Sequence[str] = ()) -> None:
    """ "Open at Z", or "opened by D", a descendant of a collider."""
    scene = p.scene
    for node in p.refer(cause).items:
        if not colliders and (through := [path for path in paths if node in path.nodes]):
            scene.affirm(property_of(scene, node, "open", True, through))
        else:
            scene.affirm(opens(scene, node, paths or scene.routes(), colliders))


def actor(p: Predication) -> Things:
    """Who blocks or opens. With no subject of its own, "so blocks it" need not mean the last node."""
    scene, subject, joints = p.scene, p.clause.subject, set(p.clause.joints)
    if not subject and (joints - {"and", "but"} or (joints and scene.subject.kind != "nodes")):
        return _THIS
    if subject.pronoun == "it":
        meant = scene.pick(list(scene.nodes), *([node] for node in scene.last_named(2)))
        return Things("nodes", meant) if meant else _THIS
    if subject.pronoun == "nothing" and "set" in subject.text:
        equal_to_givens(scene, ())
        return _THIS
    if subject.pronoun in ("nothing", "nothing_else"):
        return Things("nothing", quantifier="no")
    things = p.subject("nodes" if subject.is_headless or subject.pronoun == "they" else "")
    return things if subject or things.scope == "named" else _THIS


def _target(p: Predication) -> Things:
    """What is blocked or opened."""
    group, topical = p.clause.complement, p.scene.nodes
    if not group or group.place in FLOWS or group.pronoun == "anything":
        p.phrases.take("between", "from")
        p.phrases.take_names("to")
        through = p.phrases.take_paths("through")
        return p.refer(through) if through else Things("paths", p.on) if p.on else _HERE
    if group.pronoun in ("it", "nothing"):
        return _HERE._replace(quantifier=nodes.quantifier(group))
    things = p.refer(group, "paths")
    p.scene.nodes = p.scene.nodes or topical
    return things


def block(p: Predication) -> None:
    scene, clause = p.scene, p.clause
    if clause.complement.is_about_paths:
        # In "the collider blocks path 2", the path says which collider is meant.
        target = _target(p)
        p.on = p.on or (target.items if len(target.items) == 1 and target.scope == "named" else ())
        blocker = actor(p)
    else:
        blocker, target = actor(p), _target(p)
    if means := p.phrases.take("at", "with", "by", where=lambda group: group.is_about_nodes):
        blocker = p.refer(means)
    if blocker.kind == target.kind == "nodes" and target.scope == "described":
        # "The pipe" and "both forks" may be whole paths.
        tests = [families.kind_test(scene, noun) for noun in clause.complement.nouns]
        in_view = scene.ledger.listed if clause.complement.plural else scene.paths.items
        known = in_view or examinable(scene.routes())
        target = Things("paths", [path for path in known if all(test(path) for test in tests)])
    if target.kind == "nodes":
        p.call(target, "blocked", p.wanted)
    elif target.kind not in ("paths", "here"):
        raise UnreadError("it is not clear what is blocked")
    elif blocker.kind == "nodes" and target.kind == "here" and not (p.on or _is_beside_the_path(p, blocker)):
        p.call(blocker, "blocked", p.wanted ^ (target.quantifier == "no"))
    else:
        paths = (
            target
            if target.kind == "paths"
            else scene.whole
            if blocker.kind == "paths"
            else topic(scene, "paths")
        )
        if blocker.kind == "nodes":
            blocked_by(scene, paths, blocker, p.wanted, as_set=_as_set(clause.subject))
        else:
            in_part = blocker is _THIS or clause.subject.pronoun == "nothing_else"
            _unplaced_verdict(p, paths, p.wanted ^ (blocker.quantifier == "no"), in_part=in_part)


def _is_beside_the_path(p: Predication, blocker: Things) -> bool:
    """ "M cannot block it", of a path that M is not on."""
    paths = p.scene.paths.items
    denied = not p.wanted and p.clause.complement.pronoun == "it"
    return denied and len(paths) == 1 and set(blocker.items).isdisjoint(paths[0].nodes)


def unblock(p: Predication) -> None:
    scene, clause, subject = p.scene, p.clause, p.clause.subject
    if not clause.complement and (subject.is_about_paths or subject.pronoun == "it" or subject.nouns):
        be_blocked(p, Group(clause.line, adjectives=["open"]))
        return
    scene.heed("open")
    topical, opener, target = scene.nodes, actor(p), _target(p)
    wanted = p.wanted ^ (opener.quantifier == "no")
    paths = (
        target
        if target.kind == "paths"
        else Things("paths", scene.pick(scene.ahead or scene.paths.items or scene.routes(), scene.routes()))
    )
    if place := p.phrases.take("at", where=lambda group: group.names):
        target = p.refer(place)
    local = bool(p.phrases.take("at")) or target.kind == "nodes"
    if opener.kind == "nodes" and opener.quantifier != "no":
        found = [
            opens(scene, node, paths.items, target.items if target.kind == "nodes" else ())
            for node in opener.items
        ]
        best = max(found, key=lambda one: one.holds, default=nodes.NO_SUCH_NODE)
        # "It does not open the path" may be so for the sake of another node.
        stays_shut = (
            not wanted and target.kind == "paths" and all(map(scene.conditioning.blockers, paths.items))
        )
        scene.affirm(best._replace(holds=best.holds and not stays_shut), wanted)
        if stays_shut:
            path_verdict(scene, paths, True)
    elif target.kind == "nodes" or (target.kind == "here" and topical and not wanted):
        p.call(target if target.kind == "nodes" else Things("nodes", topical), "open", wanted)
    elif not wanted and not (opener.kind == "nodes" and opener.items):
        path_verdict(scene, target if target.kind == "paths" else topic(scene, "paths"), True)
    if wanted and not local and (target.kind == "paths" or len(paths.items) == 1):
        path_verdict(scene, paths, False, in_part=True)


def flow(p: Predication, wanted: bool) -> None:
    """Whether association gets through a node, along a path, or from one side to the other."""
    scene, phrases = p.scene, p.clause.pool_phrases()
    ends = [
        phrases.take(word, where=lambda group: group.is_bare_names or group.pronoun == "they")
        for word in ("between", "from", "to", "reach")
    ]
    things = Things("paths", p.on) if p.on else _HERE
    if way := phrases.take("through", "on", "at", "by", "in", where=lambda group: group.place != "graph"):
        things = p.refer(way, "nodes" if way.pronoun == "it" and scene.subject.kind == "nodes" else "paths")
    if things.kind == "nodes":
        p.call(things, "open", wanted)
    elif things.kind == "paths":
        path_verdict(scene, things, not wanted)
    elif any(ends) and (wanted or len(scene.paths.items) != 1):
        stops = {name for end in ends for name in end.names.all} - scene.claim.left - scene.claim.right
        if stops and wanted:
            # "It goes up to Z" is only a step of the way.
            through = [path for path in examinable(scene.routes()) if stops.issubset(path.nodes)]
            scene.affirm(fact(through, f"a path {verb('runs', 'does not run')} through {named(stops)}"))
        else:
            answer(scene, not wanted, doubtful=bool(stops) or not any(ends[2:] + ends[:1]))
    else:
        path_verdict(scene, topic(scene, "paths"), not wanted, in_part=True)

"""Clauses about where paths go, and where nodes lie."""

from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading.findings import UnreadError, named
from dagproof.grading.paths import (
    arrows,
    blocking,
    descriptions,
    existence,
    families,
    nodes,
    presence,
    states,
    structure,
)
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import refer
from dagproof.grading.paths.verdicts import NO_SUCH_PATH, path_verdict
from dagproof.grading.scene import Scene, Things
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Names

VERBS = ("pass", "visit", "avoid", "start", "end", "leave", "enter", "reach", "connect", "die")
_AS_PREPOSITION = {"visit": "through", "pass": "through", "connect": "between"}
_STOPS = ("through", "with", "on", "to", "from", "by")
_TAKEN_OVER = (("start", "from"), ("start", "by"), ("end", "by"), ("leave", "from"))


def go(p: Predication) -> None:
    """What a verb of motion means depends on what moves: association, an edge, the writer, a path."""
    scene, clause, subject, goal = p.scene, p.clause, p.clause.subject, p.clause.complement
    p.phrases[:] = [
        ("through" if word == "by" and clause.verb in ("pass", "reach") and group.names else word, group)
        for word, group in p.phrases
    ]
    if _is_flow(p):
        _flow(p)
    elif clause.verb == "pass" and scene.nodes and not (goal or p.phrases or subject.is_about_paths):
        p.call(p.subject("nodes"), "open", p.wanted)
    elif states.is_setting_out(clause):
        states.set_out(scene, goal)
    elif goal.place == "flow" and not (subject or scene.paths.items):
        scene.follows_flow = True
        scene.note("the ball is set going")
        p.discuss()
    elif not subject and (
        clause.tokens[0].is_gerund or (clause.verb == "reach" and not clause.joints and not clause.says("we"))
    ):
        take_up(p)
    elif clause.verb == "visit" and subject.is_bare_names and goal.is_bare_names:
        # "A touches only C."
        presence.exist(
            scene, replace(goal, nouns=["neighbour"]), p.phrases, p.wanted, owners=p.subject().items
        )
    elif (
        clause.verb == "visit"
        and goal.is_about_paths
        and (subject.place == "givens" or subject.braced or subject.pronoun == "it")
    ):
        # "The set meets this path in the fork T."
        where = p.phrases.take("in", "at") or Group(clause.line, nouns=["node"])
        where.adjectives.append("conditioned")
        p.on_each(
            p.refer(goal), lambda path: presence.exist(scene, replace(where), p.phrases, p.wanted, [path])
        )
        scene.subject = p.subject() if subject.pronoun != "it" else scene.subject
    elif clause.verb == "avoid" and subject.shapes:
        _run(p)
    elif clause.verb == "die":
        blocking.be_blocked(p, Group(clause.line, adjectives=["blocked"]))
    elif (
        subject.nouns == ["edge"] or (not subject and "which" in clause.joints and scene.last.kind == "edges")
    ) or (subject.shapes and len(subject.shapes[0].nodes) == 2 and not subject.route):
        point(p)
    elif clause.verb == "connect" and len(subject.names.all) == 2 and not goal:
        # "X and Y connect through M."
        p.phrases.insert(0, ("between", subject))
        way = p.phrases.take_paths("through", "by") or Group(clause.line, {"a"})
        existence.exist(p, replace(way, route=way.route or "path"))
    elif clause.verb in ("reach", "pass") and (subject.is_bare_names or (not subject and clause.says("we"))):
        _walk(p)
    elif clause.verb == "leave" and not (subject.is_about_paths or goal.is_bare_names or p.phrases):
        existence.give(p)
    else:
        _run(p)


def _is_flow(p: Predication) -> bool:
    scene, clause, subject = p.scene, p.clause, p.clause.subject
    if subject.place in blocking.FLOWS or subject.pronoun == "nothing":
        return True
    goes_on = not subject and "flow" in (scene.subject.kind, scene.last.kind) and not clause.says("we")
    return (goes_on and not clause.tokens[0].is_gerund) or (
        subject.pronoun == "it" and scene.follows_flow and scene.pick(True, False)
    )


def _flow(p: Predication) -> None:
    scene, clause = p.scene, p.clause
    confined = {"must", "would"}.intersection(clause.auxiliaries) or (
        clause.says("can") and clause.says("only")
    )
    if confined and p.wanted and not clause.subject.is_denial:
        # "It has to get there along X → M → Y" says where the paths are, and not that they are open.
        clause.subject = Group()
        p.phrases += clause.narrowing
        clause.narrowing.clear()
        _walk(p)
    elif clause.verb in ("start", "leave") and p.wanted:
        start = clause.complement.names or p.phrases.take_names("at", "from", "in")
        if not (scene.claim.left | scene.claim.right).issuperset(start.all):
            raise UnreadError("it is not clear where this starts")
        scene.note("the ball is set going")
    else:
        p.phrases.append(("to" if clause.verb == "reach" else "through", clause.complement))
        blocking.flow(p, p.wanted ^ (clause.verb == "die") ^ clause.subject.is_denial)
    scene.subject, scene.follows_flow = Things("flow"), True


def point(p: Predication) -> None:
    """Which way an edge goes, or a node's edge."""
    scene, clause, phrases, goal = p.scene, p.clause, p.phrases, p.clause.complement
    if clause.verb == "connect" and goal.names and (other := phrases.take_names("to", "with")):
        goal = replace(goal, names=Names((goal.names.all, other.all)))
    if goal and not goal.shapes:
        phrases.insert(
            0, ({"leave": "out_of", "visit": "through", "connect": "between"}.get(clause.verb, "into"), goal)
        )
    unplaced = clause.subject.nouns == ["edge"] and not (clause.subject.shapes or clause.narrowing)
    if unplaced and (goal.shapes or phrases.has("between")):
        arrows.edge(scene, replace(clause.subject, shapes=goal.shapes), phrases, p.wanted)
    elif (subject := p.subject()).kind == "nodes":
        _point_to(p, subject)
    elif subject.kind in ("edges", "paths"):
        arrows.aim(scene, subject, phrases, p.wanted)
    else:
        raise UnreadError("it is not clear which arrow this is")


def _point_to(p: Predication, subject: Things) -> None:
    """ "A points to B". "A affects B" may be by way of others."""
    target = p.phrases.take("into", "to", "at")
    if not target:
        raise UnreadError("it is not clear which arrow this is")
    relation = "parent" if p.clause.spells("points", "point", "pointing") else "ancestor"
    if target.pronoun == "nothing":
        presence.exist(
            p.scene, Group(target.line, {"no"}, nouns=["child"]), p.phrases, p.wanted, (), subject.items
        )
    else:
        p.describe(
            subject, Group(target.line, nouns=[relation], of=replace(target, dets=target.dets | {"both"}))
        )


def _as_phrase(p: Predication) -> None:
    """The verb and its object become a phrase, such as would narrow paths down."""
    clause, phrases = p.clause, p.phrases
    word = _AS_PREPOSITION.get(clause.verb, clause.verb)
    if clause.complement:
        phrases.insert(0, ("from" if word == "between" and phrases.has("to") else word, clause.complement))
    elif word in ("start", "end", "leave", "enter") and phrases:
        if phrases[0][0] in ("with", "at", "as", "in") or (word, phrases[0][0]) in _TAKEN_OVER:
            phrases[0] = word, phrases[0][1]
        else:
            phrases.insert(0, (word, Group()))


def take_up(p: Predication) -> None:
    """ "Going X → M, ..." and "leaving X through M, ..." take up those paths."""
    scene = p.scene
    _as_phrase(p)
    scene.subject = p.refer(Group(p.clause.line, {"all"}, route="paths"))
    scene.affirm(NO_SUCH_PATH._replace(holds=bool(scene.subject.items)).unless_misread())


def _run(p: Predication) -> None:
    clause, subject = p.clause, p.clause.subject
    if not subject.is_about_paths and (way := p.phrases.take("as", where=lambda group: group.shapes)):
        # "It goes on as X → M → Y, or as ..."
        p.scene.subject = p.refer(way)
        return
    _as_phrase(p)
    # "Two paths join X and Y" counts them.
    indefinite = (
        not (subject.dets & {"the", "this", "all"} or subject.labels)
        if clause.verb == "connect"
        else subject.count and not subject.dets
    )
    if subject.is_about_paths and not subject.shapes and indefinite:
        existence.exist(p, subject)
    elif ((clause.says("we") and not subject) or subject.pronoun == "it") and not (
        p.scene.paths.items or p.scene.ahead
    ):
        travel(p, refer(p.scene, Group(clause.line, {"all"}, route="paths"), Phrases()))
    else:
        if clause.says("must", "only") and subject.dets == {"a"}:
            subject.dets = {"all"}
        travel(p, p.subject("paths"))
    if clause.spells("d connects", "d connect"):
        path_verdict(p.scene, p.scene.paths, not p.wanted)


def _walk(p: Predication) -> None:
    """ "From X we can reach Y along two paths"."""
    scene, clause, phrases, goal = p.scene, p.clause, p.phrases, p.clause.complement
    scene.doubtful |= not p.wanted
    phrases += [(word, group) for word, group in (("from", clause.subject), ("to", goal)) if group.names]
    if way := goal if goal.is_about_paths else phrases.take_paths("on", "through", "by", "in"):
        existence.exist(p, replace(way, route=way.route or "path"))
    elif "must" in clause.auxiliaries or clause.says("only"):
        sides = scene.claim.left | scene.claim.right
        ends = Phrases(
            (word, phrases.take(word, where=lambda group: sides.issuperset(group.names.all)))
            for word in ("from", "to")
        )
        travel(p, refer(scene, Group(clause.line, {"all"}, route="paths"), ends))
    else:
        existence.exist(p, Group(clause.line, {"a"}, route="path"))


def travel(p: Predication, paths: Things) -> None:
    """Judge that the paths go where the phrases say."""
    scene = p.scene
    if paths.kind != "paths":
        raise UnreadError("it is not clear which path this is about")
    scene.doubtful |= not p.clause.subject.is_about_paths
    for word, group in list(p.phrases):
        if word in ("start", "end") and group.has_role:
            nodes.locate(scene, group, p.phrases)
    way = Phrases(p.phrases)
    if ends := families.ends_of(scene, p.phrases):
        first, last = ends
        wording = f"a way from {named(first)} to {named(last)}"
        families.require(
            scene,
            paths,
            lambda path: not (first.isdisjoint(path.nodes) or last.isdisjoint(path.nodes)),
            wording,
            p.wanted,
        )
    scene.ledger.no_path |= p.clause.subject.is_denial and p.wanted and not scene.routes()
    tests, shapes = families.constraints(scene, p.phrases)
    if tests:
        wording = descriptions.of_way(way)
        families.require(scene, paths, lambda path: all(test(path) for test in tests), wording, p.wanted)
    elif not p.wanted:
        raise UnreadError("it is not clear what is denied")
    elif not (ends or p.phrases):
        scene.affirm(NO_SUCH_PATH._replace(holds=bool(paths.items)), paths.quantifier != "no")
    if p.wanted and paths.quantifier != "no":
        _visit_stops(scene, paths, way)
    elif stops := next((group.names.all for _, group in reversed(way) if group.names), ()):
        scene.last = Things("nodes", stops)
    for node in (node for shape in shapes for node in shape.nodes[1:-1]):
        scene.discuss(node, paths.items)
    if len(shapes) == 1 and len(shapes[0].nodes) == 3 and all(shapes[0].nodes):
        scene.nodes = shapes[0].nodes[1:2]
    elif (
        len(shapes) == 1
        and len(inner := set(shapes[0].nodes) - {"", *scene.claim.left, *scene.claim.right}) == 1
    ):
        scene.nodes = list(inner)


def _visit_stops(scene: Scene, paths: Things, way: Phrases) -> None:
    """Judge what is said of the nodes on the way, which are then under discussion."""
    entered = next((group.names.all for word, group in way if word in ("enter", "into")), ())
    scene.nodes = entered or scene.nodes
    for word, group in way:
        if not group or group.is_about_paths or not (word in _STOPS or (group.has_role and word in VERBS)):
            continue
        scene.last = refer(
            scene, group, Phrases(), "nodes", () if group.names.joiner == "or" else paths.items
        )
        if "both" in group.dets and scene.last.kind == "nodes":
            nodes.describe(scene, scene.last, Group(group.line, adjectives=["middle"]), True, paths.items)
        for node in scene.last.items if scene.last.kind == "nodes" else ():
            scene.discuss(node, [path for path in paths.items if node in path.nodes])
    if len(cases := [shape for _, group in way for shape in group.shapes]) > 1:
        scene.cases = [list(filter(families.matcher(shape), paths.items)) for shape in cases]
    scene.nodes = entered or scene.nodes


def _component(p: Predication) -> Group:
    """The one that "in the component {A, B}" or "in the first" names."""
    kind, listed, *_ = p.scene.enumerated
    part = p.phrases.take(
        "in",
        where=lambda group: (
            ("component" in group.nouns and group.names)
            or (kind == "components" and (group.ordinal or group.braced or group.pronoun == "it"))
        ),
    )
    if part and not part.names:
        place = min(int(part.ordinal), len(listed)) - 1 if part.ordinal.isdigit() else -1
        part.names = Names((listed[place],))
    return part


def lie(p: Predication) -> None:
    """ "M lies on the path"."""
    scene, clause = p.scene, p.clause
    if clause.complement.is_about_paths and not clause.subject:
        # "Between X and Y lies one path", "on both paths appears A → B → C."
        p.phrases.append(("through", clause.complement))
        if way := p.phrases.take_paths("on", "in"):
            travel(p, p.refer(way))
        else:
            existence.exist(p, p.phrases.pop()[1])
        return
    if part := _component(p):
        structure.components(scene, part, p.wanted, members=clause.subject.names.all)
        return
    subject = p.subject("nodes")
    way = p.phrases.take(
        "on", "in", where=lambda group: group.is_about_paths or group.pronoun or group.is_headless
    )
    if not way and p.phrases.take("between"):
        way = Group(p.clause.line, pronoun="it")
    if not way or subject.kind != "nodes":
        raise UnreadError("it is not clear what lies where")
    paths = p.refer(way, "paths")
    wanted = p.wanted ^ (paths.quantifier == "no")

    def lies_on(path: Path) -> Things:
        p.on = [path]
        p.call(subject, "middle", wanted)
        return subject

    p.on_each(paths if wanted else paths._replace(quantifier="all"), lies_on)
    scene.nodes, scene.subject, scene.last = subject.items if wanted else scene.nodes, subject, subject

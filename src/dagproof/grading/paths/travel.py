"""Clauses about where paths go, and where nodes lie."""

from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading.findings import UnreadError
from dagproof.grading.paths import blocking, existence, families, nodes, states, structure
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import refer
from dagproof.grading.scene import Things
from dagproof.grading.syntax.clauses import Group, Phrases

VERBS = ("pass", "visit", "avoid", "start", "end", "leave", "enter", "reach", "connect", "die")
_AS_PREPOSITION = {"visit": "through", "pass": "through", "connect": "between"}


def go(p: Predication) -> None:
    """What a verb of motion means depends on what moves: association, an edge, the writer, a path."""
    scene, clause, subject, goal = p.scene, p.clause, p.clause.subject, p.clause.complement
    if (
        subject.place in blocking.FLOWS
        or subject.pronoun == "nothing"
        or (scene.last.kind == "flow" and not (subject or clause.joints))
    ):
        p.phrases.append(("to" if clause.verb == "reach" else "through", goal))
        blocking.flow(p, p.wanted ^ (clause.verb == "die") ^ subject.is_denial)
        scene.subject = Things("flow")
    elif clause.verb == "pass" and scene.nodes and not (goal or p.phrases or subject.is_about_paths):
        p.call(p.subject("nodes"), "open", p.wanted)
    elif states.is_setting_out(clause):
        states.set_out(scene, goal)
    elif goal.place == "flow" and not (subject or scene.paths.items):
        p.discuss()
    elif not subject and clause.tokens[0].is_gerund and (goal or p.phrases):
        # "Going X → M, ..." takes up those paths.
        p.phrases.insert(0, ("through", goal))
        scene.subject = p.refer(Group(clause.line, {"all"}, route="paths"))
    elif clause.verb == "visit" and subject.is_bare_names and goal.is_bare_names:
        # "A touches only C."
        nodes.exist(scene, replace(goal, nouns=["neighbour"]), p.phrases, p.wanted, owners=p.subject().items)
    elif clause.verb == "die":
        blocking.be_blocked(p, Group(clause.line, adjectives=["blocked"]))
    elif subject.nouns == ["edge"] or (
        subject.shapes and len(subject.shapes[0].nodes) == 2 and not subject.route
    ):
        point(p)
    elif clause.verb in ("reach", "pass") and (subject.is_bare_names or (not subject and clause.says("we"))):
        _walk(p)
    elif clause.verb == "leave" and not (subject.is_about_paths or goal.is_bare_names):
        existence.give(p)
    else:
        _run(p)


def point(p: Predication) -> None:
    structure.point(p.scene, p.subject(), p.clause.complement, p.phrases, p.wanted)


def _run(p: Predication) -> None:
    """The verb and its object become a phrase, such as would narrow paths down."""
    clause, subject, phrases = p.clause, p.clause.subject, p.phrases
    word = _AS_PREPOSITION.get(clause.verb, clause.verb)
    if clause.complement:
        phrases.insert(0, ("from" if word == "between" and phrases.has("to") else word, clause.complement))
    elif (
        word in ("start", "end", "leave", "enter")
        and phrases
        and phrases[0][0] in ("with", "at", "by", "as", "in", "from")
    ):
        phrases[0] = word, phrases[0][1]
    # "Two paths join X and Y" counts them.
    indefinite = (
        not subject.dets & {"the", "this", "all"}
        if clause.verb == "connect"
        else subject.count and not subject.dets
    )
    if subject.is_about_paths and not subject.shapes and indefinite:
        existence.exist(p, subject)
    elif word == "start" and clause.says("we") and clause.complement.shapes and not p.scene.paths.items:
        travel(p, refer(p.scene, Group(clause.line, {"all"}, route="paths"), Phrases()))
    else:
        travel(p, p.subject("paths"))


def _walk(p: Predication) -> None:
    """ "From X we can reach Y along two paths"."""
    clause, phrases, goal = p.clause, p.phrases, p.clause.complement
    p.scene.doubtful |= not p.wanted
    phrases += [(word, group) for word, group in (("from", clause.subject), ("to", goal)) if group.names]
    if way := goal if goal.is_about_paths else phrases.take_paths("on", "through", "by", "in"):
        existence.exist(p, replace(way, route=way.route or "path"))
    elif "must" in clause.auxiliaries or clause.says("only"):
        ends = Phrases((word, phrases.take(word)) for word in ("from", "to"))
        travel(p, refer(p.scene, Group(clause.line, {"all"}, route="paths"), ends))
    else:
        existence.exist(p, Group(clause.line, {"a"}, route="path"))


def travel(p: Predication, paths: Things) -> None:
    """Judge that the paths go where the phrases say."""
    scene = p.scene
    if paths.kind != "paths":
        raise UnreadError("it is not clear which path this is about")
    scene.doubtful |= not p.clause.subject.is_about_paths
    stops = [
        group
        for word, group in p.phrases
        if word in ("through", "with", "on", "to", "from", "by") and group and not group.is_about_paths
    ]
    cases = [shape for _, group in p.phrases for shape in group.shapes]
    if ends := families.ends_of(scene, p.phrases):
        families.require(
            scene, paths, lambda path: families.within(path, ends), "between those ends", p.wanted
        )

    scene.ledger.no_path |= p.clause.subject.is_denial and p.wanted and not scene.routes()
    tests, shapes = families.constraints(scene, p.phrases)
    if tests:
        families.require(
            scene, paths, lambda path: all(test(path) for test in tests), "as it is described", p.wanted
        )
    elif not p.wanted:
        raise UnreadError("it is not clear what is denied")
    for group in stops if p.wanted and paths.quantifier != "no" else ():
        scene.last = refer(
            scene, group, Phrases(), "nodes", () if group.names.joiner == "or" else paths.items
        )
        if "both" in group.dets and scene.last.kind == "nodes":
            nodes.describe(scene, scene.last, Group(group.line, adjectives=["middle"]), True, paths.items)
        for node in scene.last.items:
            scene.discuss(node, [path for path in paths.items if node in path.nodes])
    if len(cases) > 1:
        scene.cases = [list(filter(families.matcher(shape), paths.items)) for shape in cases]
    for node in (node for shape in shapes for node in shape.nodes[1:-1]):
        scene.discuss(node, paths.items)
    if len(shapes) == 1 and len(shapes[0].nodes) == 3 and all(shapes[0].nodes):
        scene.nodes = shapes[0].nodes[1:2]


def lie(p: Predication) -> None:
    """ "M lies on the path"."""
    scene, subject = p.scene, p.subject("nodes")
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

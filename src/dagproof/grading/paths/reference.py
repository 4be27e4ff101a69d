"""Works out what any noun group refers to, pronouns and bare quantifiers included."""

from collections.abc import Collection, Sequence

from dagproof.core.graph import Path
from dagproof.core.names import ordered
from dagproof.grading.findings import UnreadError, fact, named, verb
from dagproof.grading.paths import arrows, nodes, routes
from dagproof.grading.scene import Scene, Things
from dagproof.grading.syntax.clauses import Group, Phrases


def refer(
    scene: Scene, group: Group, phrases: Phrases, expected: str = "", on: Sequence[Path] = ()
) -> Things:
    """`expected` is the kind of thing that would make sense, which decides what "it" or "both" means."""
    if group.pronoun in ("thing", "unknown"):
        if group.pronoun == "unknown" and expected:
            raise UnreadError(f"the vocabulary does not have {group.text!r}")
        scene.doubtful = True
        return _pronoun(scene, "this", expected)
    if group.said:
        things = Things("statement", [group.said])
    elif one := _one_of_those(scene, group):
        things = one
    elif group.is_about_paths:
        with scene.on_line(group.line):
            things = routes.paths_of(scene, group, phrases)
    elif group.place:
        things = _place(scene, group)
    elif group.nouns in (["edge"], ["direction"]) and not group.names:
        things = arrows.edges_of(scene, group, phrases, on)
    elif group.names or group.nouns:
        with scene.on_line(group.line):
            if group.of and group.of.is_about_paths and not on:
                on = refer(scene, group.of, Phrases()).items
            things = nodes.nodes_of(scene, group, phrases, on)
    elif group.pronoun in ("it", "this", "they"):
        things = _pronoun(scene, group.pronoun, expected)
        return things._replace(quantifier=nodes.quantifier(group)) if group.dets or group.count else things
    else:
        things = _quantified(scene, group, phrases, expected, on)
    scene.last = things
    scene.enumerated = things if len(things.items) > 1 and group.route != "paths" else scene.enumerated
    return things


def _one_of_those(scene: Scene, group: Group) -> Things | None:
    """After "it has two colliders", "the first" is a collider and no path."""
    kind, items, *_ = scene.enumerated
    if (
        not (group.route == "one" and group.ordinal and kind in ("nodes", "paths"))
        or group.shapes
        or scene.cases
    ):
        return None
    place = int(group.ordinal) - 1 if group.ordinal.isdigit() else -1
    likely = bool(group.of) or len(scene.ledger.listed) < 2
    if place >= len(items) or not scene.pick(likely, not likely):
        return None
    things = Things(kind, [items[place]])
    if kind == "paths":
        scene.focus(things)
    else:
        scene.nodes, things = things.items, things._replace(scope="described")
    return things


def topic(scene: Scene, kind: str) -> Things:
    """The nodes or the paths under discussion."""
    scene.doubtful |= scene.lost
    if kind == "nodes":
        spoken_of = scene.subject.items if scene.subject.kind == "nodes" else scene.nodes
        things = Things(
            "nodes", scene.pick(list(scene.nodes or scene.history[-1:]), list(spoken_of or scene.nodes))
        )
        scene.doubtful |= not scene.nodes
    else:
        things = Things("paths", scene.ahead) if scene.ahead and not scene.paths.items else scene.paths
    if not things.items and not (kind == "paths" and things.scope == "every"):
        if kind == "nodes" or len(scene.routes()) != 1:
            raise UnreadError(f"it is not clear which {kind[:-1]} this is about")
        return Things("paths", scene.routes(), scope="described")
    return things


def setting(scene: Scene, phrases: Phrases) -> Sequence[Path]:
    """The paths that a phrase such as "on path 2" or "on it" names."""
    group = phrases.take(
        "on",
        "in",
        "for",
        where=lambda group: (
            group.is_about_paths
            or group.pronoun in ("it", "they")
            or (group.is_headless and not group.adjectives)
        ),
    )
    if group.route and group.dets == {"its"} and not group.shapes:
        # "On their paths": each node has its own.
        return ()
    if (
        group.is_headless
        and group.dets == {"all"}
        and not group.count
        and scene.subject.kind == "paths"
        and len(scene.paths.items) > 1
    ):
        # "Paths 1 and 3 are blocked by M, a fork on each."
        return scene.paths.items
    things = refer(scene, group, phrases, "paths") if group else Things("paths")
    if things.kind != "paths":
        raise UnreadError("it is not clear which path this is about")
    return things.items


def _place(scene: Scene, group: Group) -> Things:
    if group.is_any_set and set(group.names.all) != scene.claim.given:
        return Things("nodes", nodes.in_graph(scene, group.names.all))
    if group.place == "givens":
        if group.names:
            equal_to_givens(scene, group.names.all)
        return Things("givens", ordered(scene.claim.given), nodes.quantifier(group))
    return Things(group.place, quantifier=nodes.quantifier(group))


def equal_to_givens(scene: Scene, names: Collection[str], wanted: bool = True) -> None:
    given = scene.conditioning.given
    scene.heed("conditioned", "only")
    wording = f"the conditioning set {verb('is', 'is not')} {named(names) if names else 'empty'}"
    scene.affirm(
        fact(set(names) == given, wording, "givens", lambda: f"the question conditions on {named(given)}"),
        wanted,
    )
    scene.ledger.mentioned.update(names)


def _pronoun(scene: Scene, pronoun: str, expected: str) -> Things:
    if expected in ("nodes", "paths"):
        if pronoun == "they" and expected == "paths" and len(scene.paths.items) < 2:
            return (
                Things("paths", list(scene.ledger.listed)) if scene.ledger.listed else topic(scene, "paths")
            )
        if (
            pronoun == "they"
            and expected == "nodes"
            and scene.last.kind == "nodes"
            and len(scene.last.items) > 1
        ):
            return scene.last._replace(quantifier="all")
        if pronoun == "they" and expected == "nodes" and len(scene.nodes) < 2:
            scene.doubtful, ends = True, ordered(scene.claim.left | scene.claim.right)
            named_two = [scene.last_named(2)] * (len(scene.last_named(2)) == 2)
            return Things("nodes", scene.pick(*named_two, ends, scene.nodes or ends))
        return topic(scene, expected)
    return Things("this") if pronoun == "this" or not scene.subject.kind else scene.subject


def _quantified(scene: Scene, group: Group, phrases: Phrases, expected: str, on: Sequence[Path]) -> Things:
    """ "Both", "none", "nothing" and "everything", with no noun."""
    quantifier = nodes.quantifier(group)
    if group.pronoun in ("we", "there"):
        return Things("this")
    if group.pronoun in ("nothing_else", "anything_else", "rest"):
        group.dets.add("other")
    of_paths = expected == "paths" or (not expected and scene.last.kind == "paths")
    may_be_nodes = not (group.pronoun or group.ordinal) and len(scene.last_named()) >= max(group.count, 2)
    if scene.pick(of_paths, of_paths and not may_be_nodes):
        scene.doubtful |= bool(group.count) and group.count != len(scene.ledger.listed)
        group.route, group.plural = (
            "paths",
            not group.ordinal
            and not (group.dets & {"this", "other"} and "the" in group.dets and not group.count),
        )
        group.dets |= {"all"} if group.pronoun and quantifier == "all" else set()
        return routes.paths_of(scene, group, phrases)
    if "other" in group.dets and not on and group.pronoun:
        others = [
            node for node in scene.graph.nodes if node not in {*scene.reasons, *scene.nodes, *scene.named}
        ]
        scene.doubtful = True
        return Things("nodes", others, quantifier, "described")
    if on or "other" in group.dets:
        return Things(
            "nodes", nodes.candidates(scene, group, on or scene.paths.items, ()), quantifier, "described"
        )
    if group.pronoun:
        return Things("nodes", scene.graph.nodes, quantifier, "described")
    known = scene.last.items if scene.last.kind == "nodes" and len(scene.last.items) > 1 else scene.nodes
    if len(known) < 2:
        scene.doubtful = True
        pair = group.count or group.dets & {"both", "neither"}
        known = (
            scene.recent(group.count or 2)
            if pair
            else nodes.candidates(scene, Group(group.line), scene.paths.items, ())
        )
    pair = 2 * bool(group.dets & {"both", "neither"})
    lately = scene.last_named(group.count or pair)
    return Things("nodes", scene.pick(list(known), lately if len(lately) > 1 else list(known)), quantifier)

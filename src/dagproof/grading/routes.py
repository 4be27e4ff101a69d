"""Finds the paths that a noun group means: written out, numbered, or described as a family."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest
from typing import cast

from dagproof.core.graph import REVERSED, Arrow, Path
from dagproof.core.kernel.separation import OpenPath
from dagproof.grading import facts, nodes
from dagproof.grading.clauses import Group, Phrases
from dagproof.grading.findings import UnreadError, fact, named, shown, verb
from dagproof.grading.formulas import Shape
from dagproof.grading.scene import MAX_PATHS_EXAMINED, Scene, Things, examinable
from dagproof.grading.verdicts import NO_SUCH_PATH, path_verdict

Test = Callable[[Path], bool]
Ends = tuple[frozenset[str], frozenset[str]]

KINDS: dict[str, Test] = {
    "directed": lambda path: set(path.arrows) in ({"->"}, {"<-"}),
    "noncausal": lambda path: set(path.arrows) not in ({"->"}, {"<-"}),
    "backdoor": lambda path: (path.arrows[0] != "->" or path.arrows[-1] != "<-") and set(path.arrows) not in ({"->"}, {"<-"}),
    "direct": lambda path: len(path.arrows) == 1 or set(path.arrows) in ({"->"}, {"<-"}),
    "indirect": lambda path: len(path.arrows) > 1,
    "undirected": lambda _: True,
    "left": lambda _: True,
    "vague": lambda _: True,
}
_TRAVELS = ("to", "through", "start", "end", "leave", "enter", "reach", "into", "out_of", "avoid", "with", "without")


def written(scene: Scene, shape: Shape, *, judged: bool = True) -> Path:
    """The path as it is written, with the graph's arrows where it gives none. Each link is judged."""
    arrows, sound = list[Arrow](), True
    if not all(node in scene.graph for node in shape.nodes if node):
        raise UnreadError("there is no graph with these variables")
    for (start, end), link, line in zip_longest(pairwise(shape.nodes), shape.links, shape.lines, fillvalue=0):
        actual = [arrow for arrow, other in scene.graph.links(start) if other == end] if start else []
        arrows.append(cast(Arrow, link) if link != "--" else actual[0] if actual else "->")
        if judged and start and end and link not in actual and not (actual and link == "--"):
            with scene.on_line(line):
                sound = scene.affirm(facts.linked(scene.graph, start, link, end))
    path = scene.oriented(Path(shape.nodes, tuple(arrows)))
    if judged and sound:
        names = [node for node in shape.nodes if node]
        wording = f"{shown(path)} {verb('is', 'is not')} in the graph"
        sound = scene.affirm(fact(len(set(names)) == len(names), wording, "paths", lambda: "a path repeats no node"))
    if not sound:
        scene.ledger.tainted.add(path)
    return path


def matcher(shape: Shape) -> Test:
    """Whether a path, read in either direction, has this shape in it."""
    pattern = ""
    for place, node in enumerate(shape.nodes):
        pattern += f"\0{re.escape(node)}\0" if node else ".*"
        if place < len(shape.links):
            pattern += "[<>-]+" if shape.links[place] == "--" else f"(?<=\0){shape.links[place]}(?=\0)"
    found = re.compile(re.sub(r"(?:\.\*\[<>-\]\+)+\.\*", ".*", pattern.strip(".*"))).search

    def spelling(path: Path) -> str:
        return f"\0{path.nodes[0]}\0" + "".join(f"{arrow}\0{node}\0" for _, arrow, node in path.links())

    return lambda path: bool(found(spelling(path)) or found(spelling(path.reversed())))


def paths_of(scene: Scene, group: Group, phrases: Phrases) -> Things:
    """The paths that the group refers to, which the text is then speaking of."""
    if group.shapes:
        things = _written_out(scene, group, phrases)
        if not _is_aside(scene, things.items, group):
            scene.focus(things)
        describe(scene, things, group, phrases)
        return things
    if group.labels or (group.ordinal and group.route != "triple" and not any(word in _TRAVELS for word, _ in phrases)):
        things = Things("paths", _numbered(scene, group), nodes.quantifier(group))
        scene.lost = False
        describe(scene, things, group, phrases)
    else:
        things = _described(scene, group, phrases)
    scene.focus(things)
    return things


def _written_out(scene: Scene, group: Group, phrases: Phrases) -> Things:
    left, right, _ = scene.claim
    if len(group.shapes) == 1 and len(pair := group.shapes[0].nodes) == 2 and group.route and "" not in pair:
        if group.shapes[0].links == ("--",) and (group.plural or not scene.graph.adjacent(*pair)):
            # "The paths X–Y" names the ends.
            group.shapes = ()
            scene.ends = frozenset(pair[:1]), frozenset(pair[1:])
            return _described(scene, group, phrases)
    paths, scope = list[Path](), "named"
    for shape in group.shapes:
        path = written(scene, shape)
        if "" in shape.nodes and path not in scene.ledger.tainted:
            paths += _family(scene, [matcher(shape)], [shape], None)
            scope = "described"
        else:
            paths.append(path)
    scene.lost = False
    if whole := tuple(path for path in paths if scene.is_whole(path) and scope == "named"):
        scene.ledger.listed.update(dict.fromkeys(whole))
        scene.ledger.item_labels.setdefault(scene.label, whole)
        if scene.heading:
            scene.ledger.labels[scene.heading], scene.heading = whole[:1], ""
    if len(group.labels) == len(paths):
        scene.ledger.labels.update({label: (path,) for label, path in zip(group.labels, paths, strict=True)})
    return Things("paths", paths, nodes.quantifier(group), "named" if scope == "named" else "described")


def _is_aside(scene: Scene, paths: Sequence[Path], group: Group) -> bool:
    """An edge, or the way down to a descendant, does not change which path is under discussion."""
    if not scene.paths.items or not paths or any(map(scene.is_whole, paths)):
        return False
    inside = any(set(paths[0].nodes) <= set(whole.nodes) for whole in scene.whole.items[:50])
    descends = set(paths[0].arrows) == {"->"} and not inside and paths[0].nodes[0] not in scene.claim.left | scene.claim.right
    return (len(paths[0].nodes) == 2 or descends) and group.route != "triple"


def is_known(scene: Scene, label: str) -> bool:
    ledger = scene.ledger
    return label in ledger.labels or (label.isdigit() and int(label) <= len(ledger.listed))


def _numbered(scene: Scene, group: Group) -> list[Path]:
    ledger, found = scene.ledger, list[Path]()
    listed = list(ledger.listed)
    if scene.cases and not listed and group.ordinal:
        scene.doubtful = True
        return [*scene.cases[-1:]][0] if not group.ordinal.isdigit() else scene.cases[min(int(group.ordinal), len(scene.cases)) - 1]
    if group.ordinal in ("last", "previous"):
        found = listed[-(group.count or 1) :] if group.ordinal == "last" or not group.plural else listed
    elif group.ordinal:
        found = listed[: group.count] if group.count else listed[int(group.ordinal) - 1 :][:1]
    for label in group.labels:
        number = label.lstrip("pπath_")
        by_items = len({path for paths in ledger.item_labels.values() for path in paths}) == len(listed) and "1" in ledger.item_labels
        in_order = tuple(listed[int(number) - 1 :][:1]) if number.isdigit() else ()
        by_item = ledger.item_labels.get(label) or ledger.item_labels.get(number)
        paths = ledger.labels.get(label) or ledger.labels.get(number) or ledger.labels.get(f"p{number}")
        if not (paths := paths or (by_item if by_items else None) or in_order or by_item):
            raise UnreadError(f"no path has been given the number {label}")
        found += paths
    if not (found := found or list(scene.ahead)):
        raise UnreadError("it is not clear which path this is")
    return found


def _described(scene: Scene, group: Group, phrases: Phrases) -> Things:
    quantifier, ledger, dets = nodes.quantifier(group), scene.ledger, group.dets
    ends = ends_of(scene, phrases)
    tests, shapes = constraints(scene, phrases)
    on = paths_of(scene, group.of, Phrases()).items if group.of and group.of.is_about_paths else ()
    if group.route == "triple":
        return triples(scene, group, tests, on)
    singular = not group.plural and not dets & {"all", "any", "no", "neither", "both", "not_all", "some"} and not group.count
    tests += [kind_test(scene, word) for word in (*group.adjectives, *group.nouns) if word != "left"]
    counted = "only" in dets or "single" in dets or (group.count and dets & {"the", "all"}) or "both" in dets
    if "this" in dets or (singular and not dets & {"other", "only", "a", "single"}):
        scene.doubtful |= scene.lost
        for known in (scene.ahead, scene.whole.items, list(ledger.listed)):
            if found := [path for path in known if all(test(path) for test in tests)]:
                if group.plural and len(found) == 1 and known is scene.whole.items:
                    continue
                return Things("paths", found, quantifier if known is scene.whole.items or group.plural else "some" if len(found) > 1 else quantifier, scene.whole.scope if known is scene.whole.items else "named")
    elif "other" not in dets and "only" not in dets and (group.count or dets & {"both", "neither"} or dets == {"the"}):
        size = group.count or (2 if dets & {"both", "neither"} else 0)
        for known in (scene.whole.items, list(ledger.listed)):
            found = [path for path in known if all(test(path) for test in tests) and _within(path, ends)]
            if found and len(found) == (size or len(ledger.listed)) and (size > 1 or not size):
                return Things("paths", found, quantifier)
    if not (tests or ends or "other" in dets) and len(scene.routes()) > MAX_PATHS_EXAMINED:
        return Things("paths", scene.routes(), quantifier, "every")
    if group.adjectives == ["open"] and len(tests) == 1 and not ends and len(scene.routes()) > MAX_PATHS_EXAMINED:
        return Things("paths", [scene.evidence.path] if isinstance(scene.evidence, OpenPath) else [], quantifier, "described")
    found = _family(scene, tests, shapes, ends)
    if "other" in dets:
        found = _others(scene, found, singular)
    if counted:
        count(scene, found, group.count or (2 if "both" in dets else 1 if not group.plural else len(found)), ends)
    elif singular and not found and "a" not in dets:
        count(scene, found, 1, ends)
    narrowed = bool(tests) or ("other" in dets and singular)
    ledger.grouped |= len(tests) > len(group.adjectives)
    return Things("paths", found, "some" if (singular and len(found) > 1 and "other" not in dets) or (group.count and not counted) else quantifier, "described" if narrowed else "every")


def _within(path: Path, ends: Ends | None) -> bool:
    return not ends or {path.nodes[0], path.nodes[-1]} <= ends[0] | ends[1]


def _others(scene: Scene, paths: list[Path], singular: bool) -> list[Path]:
    """The paths not yet dealt with, or if all have been, those not last spoken of."""
    ledger = scene.ledger
    dealt = [path for path in paths if path in ledger.blocked or path in ledger.opened or path in scene.whole.items]
    rest = [path for path in paths if path not in dealt]
    if singular and (listed := [path for path in rest if path in ledger.listed]):
        return listed
    return rest or ([path for path in paths if path not in scene.whole.items] if singular else [])


def triples(scene: Scene, group: Group, tests: list[Test], on: Sequence[Path] = ()) -> Things:
    if group.dets & {"this", "the"} and not (group.plural or group.ordinal or group.adjectives) and len(scene.paths.items) == 1:
        return scene.paths
    examinable(on or scene.whole.items)
    each = [[Path(path.nodes[i : i + 3], path.arrows[i : i + 2]) for i in range(len(path.arrows) - 1)] for path in on or scene.whole.items]
    if group.ordinal:
        each = [own[-1:] if group.ordinal in ("last", "previous") else own[int(group.ordinal) - 1 :][:1] for own in each]
    elif "middle" in group.adjectives:
        each = [own[1:-1] or own for own in each]
    stretches = [stretch for own in each for stretch in own if "this" not in group.dets or group.ordinal or len(each) == 1 or stretch.nodes[1] in scene.nodes]
    if "other" in group.dets:
        stretches = [stretch for stretch in stretches if stretch not in scene.paths.items and stretch not in scene.ledger.opened and stretch not in scene.ledger.blocked]
    tests += [kind_test(scene, word) for word in (*group.adjectives, *group.nouns)]
    found = [stretch for stretch in stretches if all(test(stretch) for test in tests)]
    return Things("paths", found, nodes.quantifier(group), "described")


def _family(scene: Scene, tests: list[Test], shapes: list[Shape], ends: Ends | None) -> list[Path]:
    """All the paths that pass the tests. Where there are too many, a stretch that they share stands in."""
    stretches = [written(scene, shape, judged=False) for shape in shapes if "" not in shape.nodes[1:-1]]
    scene.ledger.mentioned.update(node for path in stretches for node in path.nodes)
    stretches = [path for path in stretches if len(path.nodes) > 2]
    for path in stretches:
        if path not in scene.ledger.tainted and scene.conditioning.blockers(path) and len(scene.routes(ends)) > MAX_PATHS_EXAMINED:
            return [path]
    examinable(scene.routes(ends))
    return [path for path in scene.routes(ends) if all(test(path) for test in tests)] or stretches[:1]


def count(scene: Scene, paths: Sequence[Path], number: int, ends: Ends | None = None) -> None:
    if len(paths) > MAX_PATHS_EXAMINED and number > MAX_PATHS_EXAMINED:
        raise UnreadError(f"more than {MAX_PATHS_EXAMINED:,} paths are not counted")
    left, right = ends or scene.claim[:2]
    # Between sets, some also count the paths that run on through another member of a side.
    scene.doubtful |= len(left) + len(right) > 2
    missed = [path for path in paths if path not in scene.ledger.listed] or paths
    wording = f"there {verb('', 'is no such count: there ')}{'is 1 such path' if number == 1 else f'are {number} such paths'}"
    total = f"more than {MAX_PATHS_EXAMINED:,}" if len(paths) > MAX_PATHS_EXAMINED else len(paths)
    found = fact(len(paths) == number, wording, "paths", lambda: "; ".join(map(shown, missed[:4])) + "; …" * (len(missed) > 4))
    scene.affirm(found._replace(denied=f"there {'is' if total == 1 else 'are'} {total}{', among them' * (0 < len(missed) < len(paths))}"))


def ends_of(scene: Scene, phrases: Phrases) -> Ends | None:
    """The ends that "from X to Y" or "between X and Y" name, unless they are the claim's."""
    left, right, _ = scene.claim
    while phrases.take("between", "from", "to", where=lambda group: not group.names and not group.is_about_paths and set(group.nouns) <= {"node", "end", "side"}):
        pass
    sides = []
    if between := phrases.take_names("between"):
        sides = [frozenset(part) for part in between.parts]
        if len(sides) > 2 and set(between.all) == left | right:
            sides = [left, right]
    if not any(preposition in ("leave", "enter", "start", "reach", "into", "out_of") for preposition, _ in phrases):
        start = phrases.take_names("from")
        # With no "from", "goes to C" names a stop on the way.
        end = phrases.take("to", where=lambda group: group.is_bare_names and (start or (left | right).issuperset(group.names.all)))
        sides += [frozenset(names.all) for names in (start, end and end.names) if names]
    if not sides and scene.ends:
        sides = list(scene.ends)
    scene.ends = None
    if len(sides) == 1:
        sides.append(right if sides[0] <= left else left if sides[0] <= right else frozenset())
    if sides and (len(sides) != 2 or not all(sides) or sides[0] & sides[1]):
        raise UnreadError("it is not clear where these paths start and end")
    return (sides[0], sides[1]) if sides and set(sides) != {left, right} else None


def constraints(scene: Scene, phrases: Phrases) -> tuple[list[Test], list[Shape]]:
    """What "through M", "starting X ← Z" or "into X" require of a path. The phrases are used up."""
    tests, shapes, anchor = list[Test](), list[Shape](), ""
    sides = scene.claim.left | scene.claim.right
    for preposition, group in list(phrases):
        if preposition not in _TRAVELS and not (anchor and preposition in ("from", "to", "by", "on")):
            continue
        phrases.remove((preposition, group))
        names = group.names.all if group and group.names else ()
        if group is None and preposition == "leave" and len(scene.claim.left) == 1:
            [anchor] = scene.claim.left
        if group is None or (group.nouns == ["edge"] and not (group.shapes or group.adjectives)):
            continue
        if group.shapes:
            shapes += group.shapes[:1] * (len(group.shapes) == 1)
            options = [matcher(shape) for shape in group.shapes if written(scene, shape)]
            test: Test = lambda path, options=options: any(option(path) for option in options)  # type: ignore[misc]  # noqa: E731
        elif len(names) == 1 and preposition in ("into", "out_of"):
            anchor = names[0] if names[0] in sides else anchor
            test = arrow_at(names[0], preposition == "into")
        elif len(names) == 1 and names[0] in sides and preposition not in ("through", "avoid", "with", "without"):
            anchor = names[0]
            test = lambda path, end=anchor: end in path.nodes  # type: ignore[misc]  # noqa: E731
        elif group.nouns == ["edge"] and anchor and group.adjectives in (["incoming"], ["outgoing"]):
            test = arrow_at(anchor, group.adjectives == ["incoming"])
        else:
            test = _visits(scene, group, anchor)
        denied = (preposition in ("avoid", "without")) ^ ("no" in group.dets)
        tests.append(lambda path, test=test, denied=denied: test(path) != denied)  # type: ignore[misc]
    return tests, shapes


def arrow_at(node: str, inward: bool) -> Test:
    def test(path: Path) -> bool:
        arrows = [REVERSED[arrow] if start == node else arrow for start, arrow, end in path.links() if node in (start, end)]
        return any((arrow != "<-") == inward for arrow in arrows)

    return test


def _visits(scene: Scene, group: Group, anchor: str) -> Test:
    """With an `anchor`, as in "leaves X through M", the visit must come straight after it."""
    if group.pronoun in ("it", "they"):
        names, every = set(scene.nodes or scene.history[-1:]), False
    elif group.names:
        names, every = set(group.names.all), group.names.joiner == "and" and not group.braced and not group.dets & {"any", "some"}
    elif group.nouns:
        return lambda path: bool(set(nodes.candidates(scene, group, [path], [anchor] * bool(anchor))) & set(path.nodes[1:-1]))
    else:
        raise UnreadError("it is not clear what these paths go through")

    scene.ledger.mentioned.update(names)

    def test(path: Path) -> bool:
        near = [b if a == anchor else a for a, b in pairwise(path.nodes) if anchor in (a, b)] if anchor else path.nodes
        return names <= set(near) if every and not anchor else not names.isdisjoint(near)

    return test


def kind_test(scene: Scene, word: str) -> Test:
    """What a word such as "open", "directed" or "fork" requires of a path."""
    conditioning = scene.conditioning
    scene.heed(word)
    if word in ("blocked", "open"):
        return lambda path: bool(conditioning.blockers(path)) == (word == "blocked")
    if word in facts.ROLES:
        return lambda path: any(ruling.role in facts.ROLES[word] for _, ruling in conditioning.rulings(path))
    if word == "edge":
        return lambda path: len(path.arrows) == 1
    if word in ("node", "middle", "connected"):
        return KINDS["vague"]
    if word not in KINDS:
        raise UnreadError(f"it is not clear what it means to call a path {word}")
    return KINDS[word]


def describe(scene: Scene, things: Things, group: Group, phrases: Phrases, wanted: bool = True) -> None:
    """Judge what a group says of the very paths that it names, as "the only open path X → M → Y" does."""

    plain = things._replace(quantifier="all") if things.quantifier == "no" else things
    for word in (*group.adjectives, *group.nouns):
        if word in ("blocked", "open"):
            path_verdict(scene, plain, (word == "blocked") == wanted)
        else:
            require(scene, plain, kind_test(scene, word), f"of the kind called {word}", wanted, "role" if word in facts.ROLES else "paths")
            if word in facts.ROLES and wanted:
                scene.nodes = nodes.candidates(scene, Group(group.line, nouns=[word]), things.items, ())
                for node in scene.nodes:
                    scene.discuss(node, things.items)
    ends = ends_of(scene, phrases)
    if ends and not all(_within(path, ends) for path in things.items):
        raise UnreadError(f"this path does not run between {named(ends[0])} and {named(ends[1])}")
    tests, _ = constraints(scene, phrases) if group.route else ([], [])
    for test in tests:
        require(scene, plain, test, "as it is described", wanted)
    if group.route in ("path", "paths", "one") and "other" not in group.dets and not group.ordinal and (group.dets & {"only", "single"} or (group.count and "the" in group.dets)):
        tests += [kind_test(scene, word) for word in (*group.adjectives, *group.nouns)]
        ends = ends or next(((frozenset(p.nodes[:1]), frozenset(p.nodes[-1:])) for p in things.items if not scene.is_whole(p)), None)
        own = frozenset(path.nodes[0] for path in things.items), frozenset(path.nodes[-1] for path in things.items)
        number = group.count or len(things.items)
        scene.first_true(*(lambda ends=ends: count(scene, _family(scene, tests, [], ends), number, ends) for ends in (ends, ends or own)))  # type: ignore[misc]


def require(scene: Scene, things: Things, test: Test, what: str, wanted: bool, mistake: str = "paths") -> None:
    examinable(things.items)
    scene.tell(things, lambda path, _: fact(test(path), f"{shown(path)} {verb('is', 'is not')} {what}", mistake), wanted, NO_SUCH_PATH)



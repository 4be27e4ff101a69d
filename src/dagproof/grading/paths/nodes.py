"""Finds the nodes that a noun group means, and judges what is said of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.core.names import ordered
from dagproof.grading import facts
from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.findings import ARE, HAS, IS, Fact, UnreadError, fact, named, verb
from dagproof.grading.paths.properties import ON_A_PATH, SAY_NOTHING, property_of
from dagproof.grading.scene import Quantifier, Scene, Things
from dagproof.grading.syntax.clauses import Group, Phrases
from dagproof.grading.syntax.formulas import Names

NO_SUCH_NODE = fact(False, f"there is {verb('such a', 'no such')} node")
_PLACES = {"2": 1, "penultimate": -2}
_COMMON = {"fork": "ancestor", "collider": "descendant"}


def quantifier(group: Group) -> Quantifier:
    if group.is_denial:
        return "no"
    if "not_all" in group.dets:
        return "not_all"
    if group.names:
        return (
            "any"
            if group.names.joiner == "or" or group.dets & {"any", "some"}
            else "no"
            if group.names.joiner == "nor"
            else "all"
        )
    if "some" in group.dets or (group.count == 1 and not group.dets):
        return "some"
    if group.pronoun in ("anything", "anything_else") or ("a" in group.dets and not group.shapes):
        return "any"
    return "any" if "any" in group.dets and not group.is_about_paths else "all"


def nodes_of(
    scene: Scene, group: Group, phrases: Phrases, on: Sequence[Path] = (), owners: Sequence[str] = ()
) -> Things:
    """The nodes that the group refers to. `on` and `owners` say on which path, or whose relatives."""
    relation = group.relation
    locate(scene, group, phrases)
    if group.names:
        things = Things("nodes", in_graph(scene, group.names.all), quantifier(group))
        describe(scene, things._replace(quantifier="all"), group, True, on, owners)
    else:
        if group.plural and not (relation or on) and len(scene.ledger.listed) > 1 and scene.pick(False, True):
            # "Both colliders" may be on different paths.
            scene.focus(Things("paths", list(scene.ledger.listed)))
        found = candidates(scene, group, on, owners)
        things = Things("nodes", found, quantifier(group), "described")
        if (
            not found
            and things.quantifier == "all"
            and not relation
            and (roles := [noun for noun in group.nouns if noun in ROLES])
        ):
            # To speak of "the fork" is to say that there is one.
            scene.doubtful |= "all" in group.dets or len(on or scene.paths.items) != 1
            scene.affirm(fact(False, f"there is {verb('such a', 'no such')} {roles[0]} here", "role"))
        if group.ordinal:
            placed = group.ordinal in _PLACES and group.nouns == ["node"]
            things = things._replace(quantifier="all" if placed else "some")
        elif group.dets & {"the", "its", "this"} and things.quantifier == "all" and "all" not in group.dets:
            things = _definite(scene, group, things)
        elif not group.dets and not group.plural:
            things = things._replace(
                items=[node for node in found if node in scene.nodes] or found, quantifier="some"
            )
    # A descendant that is brought up for a collider's sake does not take over from it.
    aside = (
        scene.paths.items
        and scene.nodes
        and not any(node in path.nodes for node in things.items for path in scene.paths.items[:50])
    )
    if relation and group.names:
        scene.history += things.items
    if (
        not relation
        and things.items
        and not (aside and scene.graph.with_descendants(scene.nodes).issuperset(things.items))
    ):
        scene.nodes = things.items
        scene.history += things.items if things.scope == "named" else ()
    return things


def _definite(scene: Scene, group: Group, things: Things) -> Things:
    scene.doubtful |= len(things.items) != 1 and not group.plural and set(group.nouns) <= {"node"}
    if group.count or ("only" in group.dets and not group.plural):
        scene.doubtful |= bool(group.count)
        count(scene, things.items, group.count or 1, group)
    elif not group.plural and len(things.items) != 1:
        topical = [node for node in things.items if node in scene.nodes]
        return things._replace(items=topical) if topical else things._replace(quantifier="some")
    return things


def locate(scene: Scene, group: Group, phrases: Phrases) -> None:
    """In "a fork at Z", the phrase names the node."""
    if not group.names and group.nouns and not group.relation and "edge" not in group.nouns:
        place = phrases.take(
            "at",
            "through",
            "in",
            "on",
            "into",
            "out_of",
            "from",
            where=lambda inner: inner.names and not inner.is_about_paths,
        )
        if place:
            group.names = place.names
            group.adjectives += place.adjectives
            group.nouns += place.nouns
        elif (
            phrases.take("at", "into", "out_of", "from", where=lambda inner: inner.pronoun == "it")
            and scene.nodes
        ):
            group.names = Names((tuple(scene.nodes),))


def in_graph(scene: Scene, names: Sequence[str]) -> Sequence[str]:
    if not all(name in scene.graph for name in names):
        raise UnreadError("there is no graph with these variables")
    return names


def owners_of(scene: Scene, group: Group, owners: Sequence[str] = ()) -> Sequence[str]:
    """Whose relatives a group such as "its descendants" or "the parents of C" means."""
    if group.of and not group.of.pronoun and not group.of.is_headless:
        # In "a descendant of the collider C", C may be called after its part on any path.
        roles = [(name, noun) for name in group.of.names.all for noun in group.of.nouns if noun in ROLES]
        on = [
            path
            for path in (*scene.ahead, *scene.paths.items[:1], *scene.ledger.listed)
            if roles and all(facts.has_role(scene.conditioning, path, *role).holds for role in roles)
        ]
        found = nodes_of(scene, group.of, Phrases(), on[:1]).items
    else:
        scene.doubtful |= scene.lost and not owners
        if not (owners or scene.nodes) and scene.owners and "its" not in group.dets:
            scene.doubtful, owners = True, scene.owners
        found = owners or scene.nodes or candidates(scene, Group(group.line, nouns=["collider"]), (), ())
        if not owners and group.dets & {"both", "the", "all"}:
            found = scene.pick(list(found), list(scene.owners or found))
    if group.names and not found:
        # "The parent Z" is the parent of an end.
        scene.doubtful, found = True, ordered(scene.claim.left | scene.claim.right)
    if not found:
        raise UnreadError("it is not clear whose relatives these are")
    scene.doubtful |= not group.owners and len(found) > 1
    scene.owners = found
    return found


def candidates(scene: Scene, group: Group, on: Sequence[Path], owners: Sequence[str]) -> list[str]:
    """All the nodes that fit a description."""
    words = [word for word in (*group.nouns, *group.adjectives) if word not in RELATIONS]
    scene.heed(*words)
    if relation := group.relation:
        sets = [RELATIONS[relation](scene.graph, {owner}) for owner in owners_of(scene, group, owners)]
        found = ordered(set.intersection(*sets) if "common" in words else set().union(*sets))
    elif "end" in words:
        found = ordered(scene.claim.left | scene.claim.right)
    elif group.of and not group.of.is_about_paths and not group.of.pronoun:
        raise UnreadError("it is not clear which nodes these are")
    elif (
        group.dets & {"this", "both"}
        and scene.nodes
        and not on
        and (
            "this" in group.dets
            or (
                len(scene.paths.items) == 1
                and scene.pick(len(candidates(scene, replace(group, dets=set()), on, owners)) != 2, True)
            )
        )
    ):
        found = scene.recent(group.count or (2 if group.plural else 1))
        on = [path for path in scene.ledger.listed if not scene.ledger.discussed[path].isdisjoint(found)]
        found = [
            node
            for node in found
            if all(
                any(property_of(scene, node, word, True, [path], noted=False).holds for path in on)
                for word in words
                if word in ROLES and on
            )
        ]
        words, on = [word for word in words if word not in ROLES], ()
    else:
        scene.doubtful |= scene.lost and not on
        paths = on or scene.ahead or scene.paths.items or scene.routes()
        everywhere = not on and not any(word in ON_A_PATH for word in words) and not scene.paths.items
        everywhere |= (
            not on
            and group.dets >= {"all", "other"}
            and words == ["node"]
            and scene.pick(not scene.typed.isdisjoint(("model", "graph", "dag")), False)
        )
        inner = (node for path in paths for node in path.nodes[1:-1])
        if group.ordinal in _PLACES and group.nouns == ["node"]:
            inner, everywhere = (path.nodes[_PLACES[group.ordinal]] for path in paths), False
        found = list(scene.graph.nodes if everywhere else dict.fromkeys(inner))
        on = () if everywhere else paths
    if "other" in group.dets:
        spoken_of = [scene.ledger.discussed[path] for path in on if not relation] or [
            {
                *scene.last.items,
                *scene.pick(list(scene.named), scene.last_named()),
                *((*scene.history, *scene.ledger.mentioned) * scene.pick(relation == "neighbour", True)),
                *(node for path in scene.paths.items[:1] if len(path.nodes) == 2 for node in path.nodes),
                *scene.drawn,
            }
            if relation
            else set(scene.nodes)
        ]
        found = [node for node in found if not all(node in seen for seen in spoken_of)]
    for word in words:
        found = [
            n
            for n in found
            if property_of(scene, n, word, True, [p for p in on if n in p.nodes], noted=False).holds
        ]
    return found


def describe(
    scene: Scene,
    things: Things,
    group: Group,
    wanted: bool,
    on: Sequence[Path] = (),
    owners: Sequence[str] = (),
    *,
    whole: bool = False,
) -> None:
    """Judge that the nodes fit a description. `whole` adds that a plural one fits no others."""
    if things.kind != "nodes":
        raise UnreadError("this is said of variables, and its subject is none")
    paths = on or scene.paths.items
    paths = list(scene.ledger.listed) if len(paths) != len(things.items) and not on else paths
    if "respectively" in scene.typed and group.has_role and len(things.items) == len(paths) > 1:
        for node, path in zip(things.items, paths, strict=True):
            describe(scene, things._replace(items=[node]), group, wanted, [path], owners)
        return
    words = [word for word in (*group.nouns, *group.adjectives) if word not in SAY_NOTHING]
    if len(set(words)) > 1 and wanted == (things.quantifier == "no"):
        words = [word for word in words if word != "middle"]
        scene.doubtful = True
    if group.owners and (kin := next((_COMMON[word] for word in words if word in _COMMON), None)):
        # "A common cause of X and Y" speaks of the graph, and of no path.
        words = [word for word in words if word not in _COMMON]
        _tell_related(scene, things, kin, group.owners, wanted, replace(group, adjectives=["common"]))
        for node in things.items:
            scene.discuss(node, [*scene.ahead, *scene.paths.items])
        scene.heed("fork")
    scene.heed(*words)
    for word in words:
        if word in RELATIONS:
            owners = _likeliest_owners(scene, things, group, word, owners, wanted)
            _tell_related(scene, things, word, owners, wanted, group)
        else:
            scene.tell(things, _test(scene, word, on, shared=len(things.items) > 1), wanted, NO_SUCH_NODE)
    relation = group.relation
    exhaustive = (
        ("only" in group.dets and "a" not in group.dets and bool(relation or group.dets - {"only"}))
        or (group.count == 1 and group.dets & {"its", "the"})
        or (whole and group.plural and ("other" not in group.dets or relation == "nondescendant"))
    )
    if wanted and words and group.count > 1 and "the" in group.dets:
        count(scene, things.items, group.count, group)
    if wanted and words and exhaustive and things.quantifier == "all":
        scene.heed("only")
        missing = [node for node in candidates(scene, group, on, owners) if node not in things.items]
        if relation == "nondescendant":
            missing = [
                node
                for node in missing
                if node not in RELATIONS["parent"](scene.graph, set(owners_of(scene, group, owners)))
            ]
        sure = (
            {*scene.named, *group.owners}.issuperset(owners)
            if relation
            else len(on or scene.paths.items) == 1
        )
        what = facts.spoken(relation or words[0]) + " node" * (words[0] in group.adjectives and not relation)
        wording = f"there is {verb('no', 'a')} further {what} besides {named(things.items)}"
        scene.affirm(
            fact(not missing, wording, "graph" if relation else "role", lambda: named(missing)),
            standing="wrong" if sure else "doubted",
        )


def _test(scene: Scene, word: str, on: Sequence[Path], *, shared: bool) -> Callable[[str, bool], Fact]:
    """Where several nodes are `shared` among the paths, each is judged on those that it lies on."""
    return lambda node, wanted: property_of(
        scene, node, word, wanted, [path for path in on if shared and node in path.nodes] or on
    )


def _likeliest_owners(
    scene: Scene, things: Things, group: Group, relation: str, owners: Sequence[str], wanted: bool
) -> Sequence[str]:
    """In "its child D", "it" is the node under discussion or, failing that, another that was just named."""
    scene.doubtful |= "the" in group.dets and not group.of
    found = owners_of(scene, group, owners)
    if (
        wanted
        and not (group.owners or ("common" in group.adjectives and scene.kind == "moral"))
        and not RELATIONS[relation](scene.graph, set(found)).issuperset(things.items)
    ):
        scene.doubtful |= not set(found).isdisjoint(things.items)
        unowned = "its" not in group.dets or not set(found).isdisjoint(things.items)
        ends = [*sorted(scene.claim.left), *sorted(scene.claim.right)] * unowned
        others = [*scene.last_named(3), *ends] if scene.doubtful else scene.named
        return next(
            (
                [other]
                for other in others
                if RELATIONS[relation](scene.graph, {other}).issuperset(things.items)
            ),
            found,
        )
    return found


def _tell_related(
    scene: Scene, things: Things, relation: str, owners: Sequence[str], wanted: bool, group: Group
) -> None:
    each = (
        wanted and group.of is not None and (group.of.dets & {"both", "all"} or "common" in group.adjectives)
    )
    for whose in [{owner} for owner in owners] if each else [set(owners)]:

        def test(node: str, _: bool, whose: set[str] = whose) -> Fact:
            found = facts.related(scene.graph, node, relation, whose - {node} or whose)
            # "Co-parents of C" are as often its parents as its partners.
            return (
                facts.related(scene.graph, node, "parent", whose)
                if relation == "coparent" and not found.holds
                else found
            )

        told = scene.tell(
            things, test, wanted ^ (group.of is not None and quantifier(group.of) == "no"), NO_SUCH_NODE
        )
        if wanted and relation in ("parent", "child") and len(whose) == 1:
            # A parent on the other side is a path of one arrow.
            arrows = (Path((node, *whose), ("->" if relation == "parent" else "<-",)) for node in told)
            scene.ledger.listed.update(dict.fromkeys(filter(scene.is_whole, map(scene.oriented, arrows))))


def count(scene: Scene, found: Sequence[str], number: int, group: Group) -> None:
    scene.heed("only")
    noun = group.relation or next(iter(group.nouns), "node")
    what = " ".join((str(number), *group.adjectives, (facts.spoken if number == 1 else facts.plural)(noun)))
    holder = f"{named(scene.owners)} {HAS}" if group.relation else f"there {IS if number == 1 else ARE}"
    why = f"the count is {len(found)}" + f" ({named(found)})" * bool(found)
    scene.affirm(fact(len(found) == number, f"{holder} exactly {what}", why=why))

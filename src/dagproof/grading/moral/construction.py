"""The steps that build the moral graph: keep the ancestors, marry the parents, delete the givens."""

from collections.abc import Sequence
from itertools import combinations

from dagproof.core.names import ordered, spelled
from dagproof.explain.phrases import counted
from dagproof.grading.findings import ARE, HAS, IS, UnreadError, fact, named, verb
from dagproof.grading.moral.graph import MoralGraph, Pair, edges_named, pairs_along
from dagproof.grading.moral.wording import Wording
from dagproof.grading.scene import Things

_LISTING_WORDS = {"node", "givens", "left", "leave", "give", "exist", "add", "graph", "end", "require"}


def is_keeping(graph: MoralGraph, said: Wording) -> bool:
    clause = said.clause
    if (
        said.has("keep", "kept", "ancestral")
        or clause.says("except")
        or (
            clause.spells("subgraph")
            and clause.pool_phrases().has("on")
            and said.names
            and not said.has("edge")
        )
        or (said.complement.count and said.complement.dets == {"all"} and said.words == {"node"})
        or (said.verb == "lie" and not said.phrases)
    ):
        return True
    if said.has("ancestor", "nonancestor"):
        owners = said.owners("ancestor", "nonancestor")
        of_some = (
            bool(owners)
            and not graph.scene.claim.variables.issubset(owners)
            and (said.complement.names or (said.subject.names and said.complement and not said.verb))
        )
        if of_some:
            # One variable's ancestors are judged as a fact about the graph.
            graph.stage, graph.with_ancestors = "keep", True
        return not of_some
    lists = (
        said.verb
        or "left" in said.words
        or not said.complement
        or (
            said.complement.is_bare_names
            and not said.subject.names
            and (said.subject or {"have", "be", "not"}.intersection(clause.auxiliaries))
        )
    )
    return (
        bool(said.names and lists)
        and (
            graph.stage in ("keep", "prune", "delete")
            or (not graph.stage and (said.subject.nouns == ["node"] or said.verb == "require"))
        )
        and said.words <= _LISTING_WORDS
        and all(group.is_any_set for group in said.groups if group.place == "givens")
    )


def keep(graph: MoralGraph, said: Wording) -> None:
    scene, clause, wanted = graph.scene, said.clause, said.wanted ^ said.has("nonancestor")
    wanted ^= any(word == "outside" and group.place == "ancestral" for word, group in said.phrases)
    owners = [id(group.of) for group in said.groups]
    listed = [
        name
        for group in said.named_groups("for", "except")
        if id(group) not in owners
        for name in group.names.all
    ]
    if excepted := clause.pool_phrases().take_names("except").all:
        listed = [node for node in scene.graph.nodes if node not in excepted]
        # "Every node but S is an ancestor of S" leaves S out of nothing.
        for name in set(excepted) - scene.claim.variables:
            graph.affirm(graph.belongs(name), not wanted)
    scene.doubtful |= clause.is_bare and (clause.joints != (":",) or graph.stage == "delete")
    if graph.stage == "delete" and not said.has("ancestor", "ancestral"):
        graph.affirm(
            fact(
                (graph.area - graph.deleted).issuperset(listed),
                f"what is left {HAS} {named(listed)}",
                "moral_graph",
            ),
            wanted,
        )
        return
    graph.stage = "keep"
    _judge_setting(graph, said, wanted)
    if not listed and said.refers_back and "have" not in clause.auxiliaries and scene.subject.kind == "nodes":
        listed = list(scene.subject.items)
    if not listed:
        _keep_unnamed(graph, said, wanted)
        return
    scene.subject = scene.last = Things("nodes", listed)
    if wanted:
        graph.keep(listed)
        in_passing = len(listed) == 1 and (said.subject.names or clause.says("have")) and not said.only
        graph.lists_all |= not (clause.is_bare or in_passing) or clause.joints == (":",)
        graph.lists_ancestral |= said.subject.place == "ancestral" or said.complement.place == "ancestral"
        graph.seen = set(graph.kept) if said.only else graph.seen
        graph.with_ancestors &= scene.claim.variables.issuperset(listed) and not said.only
        graph.with_ancestors |= said.has("ancestor") and not said.names
    else:
        for name in listed:
            graph.affirm(graph.belongs(name), False)


def _judge_setting(graph: MoralGraph, said: Wording, wanted: bool) -> None:
    """Whose ancestors they are said to be, and how many nodes are said to be kept."""
    if wanted and said.has("descendant", "child"):
        raise UnreadError("only ancestors are kept, and this speaks of other relatives")
    for group in said.groups:
        if group.owners and (group.place == "ancestral" or group.relation == "ancestor"):
            for name in group.owners:
                graph.affirm(graph.belongs(name).unless_misread())
        if wanted and group.count and group.dets & {"all", "this"} and group.words <= {"node"}:
            size = len(graph.area.intersection(graph.scene.graph.nodes))
            found = fact(size == group.count, f"{group.count} nodes {ARE} kept", "ancestors", f"{size} are")
            graph.affirm(found.unless_misread("all" not in group.dets))


def _keep_unnamed(graph: MoralGraph, said: Wording, wanted: bool) -> None:
    """ "Just these three", "the whole graph", "their ancestors", "there are no others"."""
    scene, what = graph.scene, said.complement
    just_these = ("this" in what.dets and what.count) or (
        "only" in what.dets and ("this" in what.dets or "end" in what.nouns)
    )
    every_node = any(
        group.pronoun == "everything" or ("all" in group.dets and group.words <= {"node"} and not group.place)
        for group in said.groups
    )
    whole_graph = (
        what.place == "graph"
        and said.verb in ("keep", "")
        and not (said.phrases or what.of or what.adjectives)
    )
    if "other" in said.subject.dets and said.has("ancestor") and not said.subject.is_denial and what.relation:
        for node in ordered(set(scene.graph.nodes) - graph.seen - scene.claim.variables):
            graph.affirm(graph.belongs(node).unless_misread(), wanted)
        graph.with_ancestors |= wanted
        scene.note("the other nodes are dealt with")
    elif wanted and just_these and not said.has("ancestor"):
        graph.keep(ordered(scene.claim.variables))
        graph.lists_all = True
    elif (
        wanted
        and (every_node or whole_graph)
        and not any(group is not what and group.is_about_nodes for _, group in said.phrases)
    ):
        graph.keep([node for node in graph.dag.nodes if node in graph.area or node in scene.graph])
    elif wanted or said.has("nonancestor") or not said.clause.says("no"):
        graph.with_ancestors |= said.has("ancestor")
        scene.note("only the ancestors are kept")
    else:
        extra = graph.area - scene.claim.variables - graph.kept
        graph.affirm(
            fact(extra, f"there is {verb('another', 'no other')} ancestor", "ancestors", named(extra)), False
        )


def is_marriage(graph: MoralGraph, said: Wording) -> bool:
    clause, subject = said.clause, said.subject
    if said.has("marry", "married", "unmarried", "moralize", "immorality") or (
        said.has("new") and not said.has("ancestor")
    ):
        return True
    if said.has("connected", "adjacent") and graph.stage != "delete":
        elided = not subject and (not clause.joints or clause.spells("joined", "linked"))
        elided = (
            elided or (clause.spells("joined", "linked") and "so" in clause.joints and not graph.drawn)
        ) and not clause.spells("already joined", "already linked")
        made = clause.spells("get", "gets", "become", "becomes", "be") or clause.says("must")
        return made or (
            clause.affirms and (said.has("parent") or elided or (graph.stage == "marry" and clause.is_bare))
        )
    if said.verb == "connect":
        return (not subject or subject.pronoun == "we") and not said.of_paths and graph.stage != "delete"
    if clause.is_bare and said.has("parent") and clause.phrases.has("between") and graph.stage == "marry":
        return True
    if said.verb == "add":
        return (
            bool(said.shapes)
            or said.has("edge")
            or ((graph.stage != "keep" or graph.moralised) and not said.has("ancestor"))
        )
    several_parents = said.has("parent") and any(
        group.count or group.dets & {"some", "other"} for group in said.groups
    )
    if (graph.stage in ("", "keep", "prune", "marry") or (several_parents and subject.is_denial)) and (
        several_parents or said.has("collider", "coparent", "share", "common")
    ):
        unrelated = not said.wanted and said.has("child") and len(said.names) == 2
        return unrelated or (not said.names and subject.pronoun in ("", "nothing", "there", "it"))
    names_them = said.complement.is_bare_names and not (subject or clause.joints or said.verb)
    names_them |= (
        clause.is_bare and subject.is_bare_names and len(said.names) == 2 and clause.joints == (",",)
    )
    names_them |= clause.is_bare and len(said.names) == 2 and clause.pool_phrases().has("with", "between")
    names_them |= clause.says("no") and any(
        group.is_headless and "other" in group.dets for group in said.groups
    )
    names_them |= "do" in clause.auxiliaries and not said.verb and len(said.names) == 2
    lists_edges = {len(shape.nodes) for shape in said.shapes} == {2} and (
        clause.is_bare or said.verb in ("give", "discuss")
    )
    all_edges = said.has("moral", "left", "graph") or any(
        group.plural and "the" in group.dets for group in said.groups
    )
    return graph.stage == "marry" and (
        names_them or (lists_edges and not all_edges and len(said.shapes) <= len(graph.to_marry) + 1)
    )


def marry(graph: MoralGraph, said: Wording) -> None:
    scene, clause, children = graph.scene, said.clause, said.owners("parent")
    graph.stage, graph.moralised, graph.marriage_line = "marry", True, scene.line
    if said.complement.place == "ancestral" and (area := clause.pool_phrases().take_names("on")):
        graph.keep(area.all)
    names = [
        name
        for group in said.named_groups("at", "for", "through", "by", "on")
        if group.names.all != children
        for name in group.names.all
    ]
    of_them = clause.says("they") or (
        bool({"be", "must"} & {*clause.auxiliaries}) and not (said.subject or said.complement.is_about_nodes)
    )
    if (
        of_them
        and len(graph.names) > 1
        and not (names or said.shapes or (said.has("parent") and not said.wanted))
    ):
        names = list(graph.names)
    pairs = [pair for shape in said.shapes for pair in pairs_along(shape)] or list(
        map(frozenset, combinations(dict.fromkeys(names), 2))
    )
    if len(names) > 3 and not said.shapes and not all(map(graph.is_couple, pairs)):
        # "A and B, and C and D."
        pairs = [frozenset(names[place : place + 2]) for place in range(0, len(names), 2)]
    if said.wanted and any(group.relation == "child" and len(group.names.all) > 1 for group in said.groups):
        raise UnreadError("it is parents that are married, and this speaks of children")
    _count_marriages(graph, said, children)
    if pairs and (said.has("unmarried") or not said.wanted):
        _judge_children(graph, pairs, children if said.wanted else ())
        graph.names = names or graph.names
        for pair in pairs:
            holds = pair not in graph.skeleton if said.has("unmarried") else pair in graph.to_marry
            graph.affirm(fact(holds, f"{named(pair)} {ARE} still to be married", "marriage"), said.wanted)
    elif pairs:
        # What moralising gives may include the edges that were there before.
        scene.doubtful |= said.verb in ("", "give") and graph.skeleton.issuperset(pairs)
        graph.marry(pairs)
        causes = [
            name for word, group in said.phrases if word in ("for", "by", "at") for name in group.names.all
        ]
        _judge_children(graph, pairs, (*children, *causes))
        scene.nodes = graph.names = ordered(pairs[-1])
        scene.subject = scene.last = Things("nodes", scene.nodes)
        if said.only:
            graph.affirm(graph.unmarried(), False)
    elif not said.wanted:
        of_topic = (
            scene.subject.kind == "nodes"
            and len(scene.nodes) == 1
            and clause.joints
            and "because" not in clause.joints
        )
        graph.affirm(graph.unmarried(children or names or (scene.nodes if of_topic else ())), False)
        if any(group.count == 2 and group.relation == "parent" for group in said.groups) and not of_topic:
            couples = fact(
                graph.couples(graph.area), f"there is {verb('a', 'no')} node with two parents", "marriage"
            )
            graph.affirm(couples.unless_misread(), False)
        graph.marry(())
    elif children := children or (tuple(said.names) if said.has("immorality", "collider") else ()):
        for child in children:
            graph.affirm(graph.belongs(child))
        graph.married |= graph.couples(children)
        graph.marry(())
        graph.names = graph.dag.parents[children[0]]
        scene.last = Things(
            "nodes", [parent for child in children for parent in graph.dag.parents[child]], scope="described"
        )
        scene.note(f"the parents of {named(children)} are married")
    elif any(group.words >= {"common", "parent"} for group in said.groups):
        raise UnreadError("it is a common child that makes a marriage, and this speaks of a common parent")
    elif said.has("collider", "immorality") and said.verb == "":
        couples = fact(graph.couples(graph.area), f"there is {verb('a', 'no')} collider left", "marriage")
        graph.affirm(couples.unless_misread())
    else:
        scene.note("the parents are married")


def _count_marriages(graph: MoralGraph, said: Wording, children: Sequence[str]) -> None:
    """ "This adds two edges". One edge may be only the first."""
    for group in said.groups:
        if group.count and group.nouns == ["edge"] and said.wanted and (group.count > 1 or said.only):
            families = [children or graph.area, graph.scene.nodes]
            sizes = [len(graph.couples(family) - graph.skeleton) for family in families]
            wording = f"the marriages {verb('add', 'do not add')} {counted(group.count, 'edge')}"
            graph.affirm(fact(group.count in sizes, wording, "marriage", f"they add {sizes[0]}"))


def _judge_children(graph: MoralGraph, pairs: Sequence[Pair], children: Sequence[str]) -> None:
    for child in children:
        theirs = not graph.couples([child]).isdisjoint(pairs)
        graph.affirm(fact(theirs, f"{spelled(child)} {IS} their child", "marriage").unless_misread())


def is_removal(said: Wording) -> bool:
    goes = (
        said.verb == "pass"
        and (said.subject.names or said.subject.pronoun in ("it", "they"))
        and not said.phrases
    )
    return bool(goes) or (
        said.has("remove", "removed") and not (said.shapes and said.verb == "remove" and not said.complement)
    )


def remove(graph: MoralGraph, said: Wording) -> None:
    scene, given = graph.scene, graph.scene.claim.given
    graph.close_listing()
    removed = [*said.subject.names.all, *said.complement.names.all]
    if not (removed or said.shapes) and said.refers_back and scene.subject.kind == "nodes":
        both = "both" in said.complement.dets and len(scene.last.items) == 2 and scene.last.kind == "nodes"
        removed = list(scene.last.items if both else scene.subject.items)
    for shape in said.shapes:
        gone = not (graph.area - given).issuperset(shape.nodes)
        graph.affirm(
            fact(gone, f"{edges_named(pairs_along(shape))} {IS} removed", "moral_graph"), said.wanted
        )
    pruning = graph.stage in ("", "keep", "prune") and not graph.moralised
    # "Cuts A off from B" removes nothing.
    scene.doubtful |= any(word == "from" and group.names for word, group in said.phrases)
    for name in removed:
        if name not in given or (pruning and not said.wanted):
            graph.affirm(graph.belongs(name), not said.wanted)
        else:
            graph.affirm(
                fact(True, f"{spelled(name)} {IS} deleted", "moral_graph", "it is a given"), said.wanted
            )
            graph.deleted.add(name)
            graph.too_soon = graph.too_soon or ((name, scene.line) if pruning else None)
    if pruning and removed and said.only and said.wanted and given.isdisjoint(removed):
        others = set(scene.graph.nodes) - graph.area - graph.seen
        graph.affirm(
            fact(not others, f"{named(removed)} {IS} all that goes", "ancestors", f"so does {named(others)}")
        )
    of_givens = said.has("givens", "conditioned") or (
        graph.moralised
        and not said.clause.spells("prune", "pruned", "pruning")
        and graph.stage not in ("", "keep")
        and not said.has("ancestor", "nonancestor")
    )
    if removed:
        scene.subject = scene.last = Things("nodes", removed)
    elif not said.shapes:
        _remove_unnamed(graph, said, of_givens)
    graph.stage = "delete" if graph.deleted or (of_givens and not removed) else "keep" if removed else "prune"


def _remove_unnamed(graph: MoralGraph, said: Wording, of_givens: bool) -> None:
    scene, given = graph.scene, graph.scene.claim.given
    for group in (group for group in said.groups if group.count and group.nouns == ["node"]):
        size = len(given if of_givens else set(scene.graph.nodes) - graph.area)
        graph.affirm(
            fact(size == group.count, f"{group.count} nodes {ARE} removed", "ancestors", f"{size} are")
        )
    if said.wanted and of_givens:
        graph.deleted |= given
        scene.last = Things("givens", ordered(given), scope="described")
        scene.note("the givens are deleted")
    elif said.wanted or said.has("edge"):
        scene.note("what is not an ancestor is removed" if said.wanted else "the edge stays")
    else:
        left = given if of_givens else set(graph.dag.nodes) - graph.area
        graph.affirm(
            fact(left, f"there is {verb('something', 'nothing')} to remove", "moral_graph", named(left)),
            False,
        )

"""The steps that take nodes out of the graph: keep the ancestors, and delete the givens."""

from collections.abc import Sequence

from dagproof.core.names import ordered, spelled
from dagproof.grading.findings import ARE, HAS, IS, UnreadError, fact, named, verb
from dagproof.grading.moral.graph import MoralGraph, edges_named, pairs_along
from dagproof.grading.moral.wording import Wording
from dagproof.grading.scene import Things

_LISTING_WORDS = {
    "moral",
    "node",
    "givens",
    "left",
    "leave",
    "give",
    "exist",
    "add",
    "graph",
    "end",
    "require",
}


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
    if graph.stage == "keep" and clause.is_bare and clause.joints == ("and",) and not said.names:
        # "...and all their descendants."
        return said.has("ancestor", "descendant", "child")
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
    if (
        graph.stage == "delete"
        and clause.is_bare
        and clause.joints == (",",)
        and graph.scene.last.scope == "described"
    ):
        # The names spell out what is deleted.
        return False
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
    if clause.is_bare and clause.joints == (":",) and not said.words:
        wanted = graph.is_keeping
    graph.is_keeping = wanted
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
        is_equation = said.subject.relation == "ancestor" and said.complement.braced
        graph.with_ancestors &= scene.claim.variables.issuperset(listed) and not (said.only or is_equation)
        graph.with_ancestors |= said.has("ancestor") and not said.names
    else:
        for name in listed:
            graph.affirm(graph.belongs(name), False)
        if "only" in said.subject.dets:
            _nothing_else_goes(graph, listed)


def _judge_setting(graph: MoralGraph, said: Wording, wanted: bool) -> None:
    """Whose ancestors they are said to be, and how many nodes are said to be kept."""
    only_parents = (
        said.only
        and said.has("parent")
        and not (said.has("ancestor") or said.subject.names or said.complement.names)
    )
    if wanted and (said.has("descendant", "child") or only_parents):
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
        _nothing_else_goes(graph, removed)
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


def _nothing_else_goes(graph: MoralGraph, removed: Sequence[str]) -> None:
    others = set(graph.scene.graph.nodes) - graph.area - graph.seen
    wording = f"{named(removed)} {IS} all that goes"
    graph.affirm(fact(not others, wording, "ancestors", f"so does {named(others)}"))


def _remove_unnamed(graph: MoralGraph, said: Wording, of_givens: bool) -> None:
    scene, given = graph.scene, graph.scene.claim.given
    for group in (group for group in said.groups if group.count and group.nouns == ["node"]):
        size = len(given if of_givens else set(scene.graph.nodes) - graph.area)
        graph.affirm(
            fact(size == group.count, f"{group.count} nodes {ARE} removed", "ancestors", f"{size} are")
        )
    if said.wanted and of_givens:
        # Before any node has been named, this may only be an outline of the method.
        graph.deleted |= given if scene.pick(bool(graph.seen), True) else set()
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

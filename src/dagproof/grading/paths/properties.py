"""What one word says of one node: that it is a collider, is conditioned on, blocks, has no children."""

from collections.abc import Sequence

from dagproof.core.graph import Path
from dagproof.core.names import spelled
from dagproof.grading import facts
from dagproof.grading.facts import ROLES
from dagproof.grading.findings import IS, Fact, UnreadError, fact, shown
from dagproof.grading.scene import Scene, are_too_many

MAX_PATHS_TRIED = 50
SAY_NOTHING = ("node", "harmless", "left", "direct", "common", "indirect")
ON_A_PATH = (*ROLES, "blocked", "open", "blocker", "middle", "unshielded", "shielded")


def property_of(
    scene: Scene, node: str, word: str, wanted: bool, on: Sequence[Path] = (), *, noted: bool = True
) -> Fact:
    """What a word says of a node: on all of the paths `on`, or else on one that is in view."""
    graph, conditioning = scene.graph, scene.conditioning
    scene.heed(word)
    if word in ("conditioned", "unconditioned"):
        found = facts.conditioned(conditioning, node)
        if noted:
            scene.ledger.called_free.update([node] * (not found.holds))
            in_view = (
                path for paths in (scene.paths, scene.whole) if paths.scope != "every" for path in paths.items
            )
            scene.discuss(node, on or [*scene.ahead, *in_view])
        return found if word == "conditioned" else _opposite(found)
    if word not in ON_A_PATH:
        return _in_any_graph(scene, node, word, wanted)
    if (
        not on
        and noted
        and wanted
        and word in ROLES
        and any(node not in path.nodes[1:-1] for path in scene.sole_path)
        and "but" not in scene.typed
    ):
        scene.doubtful, on = True, scene.sole_path
    paths = on or scene.paths_through(node)
    if not paths:
        if word in ROLES:
            return facts.could_have_role(graph, node, word)
        scene.doubtful = True
        return fact(False, f"{spelled(node)} {IS} on a path between the two sides", "paths")
    if word in ROLES and noted:
        paths = [wider for path in paths for wider in _widened(scene, path, node)]
    results = [(path, _on_path(scene, path, node, word)) for path in paths]
    agreeing = [(path, found) for path, found in results if found.holds == wanted]
    if noted:
        scene.discuss(node, [path for path, _ in agreeing])
        if word in ("blocked", "blocker", "open") and wanted != (word == "open"):
            scene.ledger.blocked.update(
                (path, scene.line)
                for path, _ in agreeing
                if node in path.nodes[1:-1]
                and (on or path in scene.paths.items or path in scene.ledger.listed or path in scene.ahead)
            )
    if (on and noted) or not agreeing:
        found = next((found for _, found in results if found.holds != wanted), results[0][1])
        # With several paths in view, this may be said of another of them.
        others = (
            scene.paths.items if node in scene.named or on else [*scene.ledger.listed, *scene.paths.items]
        )
        elsewhere = noted and any(
            _on_path(scene, path, node, word).holds == wanted for path in others[:MAX_PATHS_TRIED]
        )
        return found.unless_misread(found.far_fetched or elsewhere)
    return agreeing[0][1]


def _widened(scene: Scene, stretch: Path, node: str) -> list[Path]:
    """A node has no role at the end of a stretch, so it is meant of the paths that run on from there."""
    if node not in (stretch.nodes[0], stretch.nodes[-1]) or scene.is_whole(stretch):
        return [stretch]
    links, routes = set(stretch.links()), scene.routes()
    found = [path for path in routes if links <= {*path.links(), *path.reversed().links()}]
    return found if found and not are_too_many(routes) else [stretch]


def _on_path(scene: Scene, path: Path, node: str, word: str) -> Fact:
    if word in ROLES:
        return facts.has_role(scene.conditioning, path, node, word)
    if word == "middle" or (node not in path.nodes[1:-1] and word != "blocked"):
        return fact(node in path.nodes[1:-1], f"{spelled(node)} {IS} a middle node of {shown(path)}", "paths")
    if word in ("shielded", "unshielded"):
        place = path.nodes.index(node)
        found = fact(
            scene.graph.adjacent(path.nodes[place - 1], path.nodes[place + 1]),
            f"{spelled(node)} {IS} shielded",
        )
        return found if word == "shielded" else _opposite(found)
    found = facts.blocks(scene.conditioning, path, node)
    return _opposite(found) if word == "open" else found


def _in_any_graph(scene: Scene, node: str, word: str, wanted: bool) -> Fact:
    """A node at the end of a branch may be called a leaf whichever way its arrow points."""
    graph, name = scene.graph, spelled(node)
    holds = {
        "leaf": not graph.children[node] or (wanted and len(graph.neighbours[node]) == 1),
        "barren": node not in graph.with_ancestors(scene.claim.variables.intersection(graph.nodes)),
        "root": not graph.parents[node],
        "isolated": not graph.neighbours[node],
        "latent": node in graph.latent or node not in scene.conditioning.given,
        "measured": node not in graph.latent,
        "end": node in scene.claim.variables,
        **dict.fromkeys(SAY_NOTHING, True),
    }
    if word not in holds:
        raise UnreadError(f"it is not clear what it means to call a variable {word}")
    what = {"leaf": "childless", "root": "parentless", "end": "in the question"}.get(word, word)
    return fact(holds[word], f"{name} {IS} {what}").unless_misread(
        word not in ("leaf", "root") or scene.ledger.no_path
    )


def _opposite(found: Fact) -> Fact:
    return found._replace(holds=not found.holds, affirmed=found.denied, denied=found.affirmed)

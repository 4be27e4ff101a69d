"""The moral graph as it should be, and how far a text has taken its construction."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any, Literal

from dagproof.core.graph import Graph, closure
from dagproof.core.names import ordered, spelled
from dagproof.grading.findings import ARE, HAS, IS, Fact, fact, named, verb
from dagproof.grading.scene import Scene
from dagproof.grading.syntax.formulas import Shape

Pair = frozenset[str]
# The step under way, which a bare list of names or edges continues.
Stage = Literal["", "keep", "prune", "marry", "edges", "delete", "components"]


def edges_named(pairs: Iterable[Pair]) -> str:
    edges = sorted(" — ".join(map(spelled, ordered(pair))) for pair in pairs)
    return ", ".join(edges[:6]) + ", …" * (len(edges) > 6)


def pairs_along(shape: Shape) -> list[Pair]:
    return list(map(frozenset, pairwise(shape.nodes)))


class MoralGraph:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.dag = scene, scene.graph.canonical
        self.area = self.dag.with_ancestors(scene.claim.variables)
        self.skeleton = {
            frozenset((parent, child)) for child in self.area for parent in self.dag.parents[child]
        }
        self.stage: Stage = ""
        self.moralised = self.shown_apart = self.shown_joined = False
        self.deleted: set[str] = set()
        # Whether the nodes last spoken of stay, and whether edges were drawn before the givens went.
        self.is_keeping, self.drew_early = True, False
        # What the text has listed, and the last line of each list. A line may also say that a list is empty.
        self.seen: set[str] = set()
        self.kept: set[str] = set()
        self.married: set[Pair] = set()
        self.drawn: set[Pair] = set()
        self.kept_line = self.married_line = self.marriage_line = self.drawn_line = 0
        # Of the list of what is kept: whether it is more than a name in passing, whether it is called
        # the ancestral graph, and whether it ends in "and their ancestors".
        self.lists_all = self.lists_ancestral = self.with_ancestors = False
        # A given that went before any parents were married, and where.
        self.too_soon: tuple[str, int] | None = None
        # What "they" and "this path" mean.
        self.names: Sequence[str] = ()
        self.route: Sequence[str] = ()
        self.routes: list[Sequence[str]] = []
        self.last_edge: Pair = frozenset()
        # A list that claims to be of all the edges, with what had been deleted when it began.
        self._listing: tuple[set[Pair], frozenset[str]] | None = None

    def couples(self, children: Iterable[str]) -> set[Pair]:
        families = (self.dag.parents[child] for child in self.area.intersection(children))
        return {frozenset(pair) for parents in families for pair in combinations(parents, 2)}

    @cached_property
    def to_marry(self) -> set[Pair]:
        return self.couples(self.area) - self.skeleton

    def is_couple(self, pair: Pair) -> bool:
        return len(pair) == 2 and bool(self.area.intersection(*(self.dag.children[node] for node in pair)))

    def has_edge(self, pair: Pair) -> bool:
        return self.deleted.isdisjoint(pair) and (pair in self.skeleton or self.is_couple(pair))

    def neighbours(self, nodes: Sequence[str]) -> set[str]:
        return {
            other for other in self.area if any(self.has_edge(frozenset((node, other))) for node in nodes)
        }

    @cached_property
    def _links(self) -> dict[Any, list[Any]]:
        """Each family has a node of its own, (child,), so that its pairs need not be listed."""
        links: dict[Any, list[Any]] = {node: [] for node in self.dag.nodes}
        for child in self.area:
            links[child,] = [child, *self.dag.parents[child]]
            for member in links[child,]:
                links[member].append((child,))
        return links

    def reach(self, start: Iterable[str], avoiding: Iterable[str]) -> set[str]:
        return closure(start, self._links, frozenset(avoiding)) & self.area

    def picture(self, *, before_deletion: bool) -> Graph:
        """The graph so far. Its arrows stand for plain edges."""
        rank = {node: place for place, node in enumerate(self.dag.nodes)}
        edges = self.skeleton | self.to_marry if self.moralised else self.skeleton
        left = (pair for pair in edges if before_deletion or self.deleted.isdisjoint(pair))
        ends = (sorted(pair, key=rank.__getitem__) for pair in left)
        return Graph(self.dag.nodes, sorted((first, last) for first, last in ends))

    def affirm(self, found: Fact, wanted: bool = True) -> None:
        """One slip spoils every later picture, so only the first is blamed."""
        scene = self.scene
        spoilt = found.holds != wanted and any(finding.standing == "wrong" for finding in scene.findings)
        scene.doubtful |= bool(scene.graph.bidirected)
        scene.affirm(found, wanted, "inherited" if spoilt else "wrong")

    def belongs(self, name: str) -> Fact:
        why = f"it is{' not' * (name not in self.area)} in the question, or an ancestor of a variable that is"
        return fact(
            name in self.area, f"{spelled(name)} {IS} in the ancestral graph", "ancestors", why
        ).unless_misread(name in self.scene.claim.variables)

    def keep(self, names: Sequence[str]) -> None:
        for name in names:
            self.affirm(self.belongs(name))
        self.kept.update(names)
        self.seen.update(names)
        self.kept_line = self.scene.line

    def marry(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            why = "they have no child in common in the ancestral graph"
            self.affirm(fact(self.is_couple(pair), f"{named(pair)} {ARE} to be married", "marriage", why))
            self.married.add(pair)
            self.last_edge = pair
            if self._listing:
                self._listing[0].add(pair)
        self.married_line = self.scene.line

    def unmarried(self, children: Sequence[str] = ()) -> Fact:
        """That some parents, of these children or of any, are still to be married."""
        left = (
            (self.couples(children) - self.skeleton if children else self.to_marry)
            - self.married
            - self.drawn
        )
        return fact(left, f"there is {verb('an', 'no')} edge left to add", "marriage", edges_named(left))

    def draw(self, shape: Shape, wanted: bool = True) -> None:
        pairs = pairs_along(shape)
        missing = next((pair for pair in pairs if not self.has_edge(pair)), frozenset())
        why = (
            f"{named(self.deleted & missing)} has been deleted"
            if self.deleted & missing
            else f"nothing joins {named(missing)}"
        )
        wording = f"the graph now {HAS} {' — '.join(map(spelled, shape.nodes))}"
        with self.scene.on_line(shape.lines[pairs.index(missing)] if missing and shape.lines else 0):
            self.affirm(fact(not missing, wording, "moral_graph", why if missing else ""), wanted)
        if wanted:
            self.drawn.update(pairs)
            self.drew_early |= not self.deleted
            self.last_edge = pairs[-1] if len(pairs) == 1 else self.last_edge
            self.drawn_line = self.scene.line
            if self._listing:
                self._listing[0].update(pairs)

    def open_listing(self) -> None:
        self._listing = self._listing or (set(), frozenset(self.deleted))

    def close_listing(self) -> None:
        (listed, deleted), self._listing = self._listing or (set(), frozenset()), None
        if listed and (deleted or not listed <= self.to_marry):
            missing = {pair for pair in (self.skeleton | self.married) - listed if deleted.isdisjoint(pair)}
            # It may be a list of only the new edges, or only the old.
            self.scene.doubtful |= (
                len(listed) <= max(len(missing), 1)
                or listed <= self.married | self.to_marry
                or (listed.isdisjoint(self.married) and missing <= self.married)
            )
            with self.scene.on_line(self.drawn_line):
                self.affirm(
                    fact(
                        not missing,
                        f"these {ARE} all the edges",
                        "moral_graph",
                        f"there is also {edges_named(missing)}",
                    )
                )

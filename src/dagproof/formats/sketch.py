"""A model while it is being read from a file."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, product

from dagproof.core.errors import CycleError, DagproofError, LimitError, Span, UnknownNameError
from dagproof.core.graph import MAX_ARROWS, Edge, Graph
from dagproof.core.names import check_name, spelled
from dagproof.core.theory import ALL_MARKS, MARKS, Theory


class Sketch:
    def __init__(self) -> None:
        self.nodes: dict[str, None] = {}
        self.marked: dict[str, set[str]] = {mark: set() for mark in ALL_MARKS}
        self._edges: dict[Edge, Span | None] = {}
        self._bidirected: list[Edge] = []
        self._room = MAX_ARROWS

    def declare(self, name: str, span: Span | None = None) -> str:
        if name not in self.nodes:
            try:
                check_name(name)
            except DagproofError as error:
                error.span = span
                raise
            self.nodes[name] = None
        return name

    def declared(self, name: str, span: Span) -> str:
        """For formats that list their variables, where any other name is a slip."""
        if name not in self.nodes:
            raise UnknownNameError(name, self.nodes, span=span)
        return name

    def connect(self, starts: Collection[str], arrow: str, ends: Collection[str], span: Span | None) -> None:
        """Join each start to each end. `arrow` may be any edge, and all but ->, <- and <-> are refused."""
        self._room -= len(starts) * len(ends)
        if self._room < 0:
            raise LimitError(f"a model may have at most {MAX_ARROWS:,} arrows", span=span)
        for start, end in product(starts, ends):
            if arrow == "->":
                self._edges.setdefault((start, end), span)
            elif arrow == "<-":
                self._edges.setdefault((end, start), span)
            elif arrow == "<->" and start != end:
                self._bidirected.append((start, end))
            else:
                raise not_a_dag(f"the edge {spelled(start)} {arrow} {spelled(end)} {_fault(arrow)}", span)

    def finished(self) -> Theory:
        try:
            theory = Theory(Graph(self.nodes, self._edges, self._bidirected, self.marked["latent"]))
        except CycleError as error:
            error.span = max(filter(None, map(self._edges.get, pairwise(error.cycle))), default=None)
            raise
        for mark in MARKS:
            theory = theory.marking(mark, frozenset(self.marked[mark]))
        return theory


def from_families(variables: Iterable[Span], families: Iterable[Sequence[Span]]) -> Theory:
    """The model of a Bayesian network. A family is a variable, followed by its parents."""
    sketch, seen = Sketch(), set()
    for variable in variables:
        sketch.declare(variable.text, variable)
    for child, *parents in families:
        if sketch.declared(child.text, child) in seen:
            raise DagproofError(f"the parents of {child.text} are given twice", "keep one of the two", child)
        seen.add(child.text)
        for parent in parents:
            sketch.connect([sketch.declared(parent.text, parent)], "->", [child.text], parent)
    return sketch.finished()


def not_a_dag(cause: str, span: Span | None) -> DagproofError:
    hint = "every edge must be an arrow, or have two heads for a hidden common cause"
    return DagproofError(f"this graph is not a DAG: {cause}", hint, span)


def arrow_between(tail: str, head: str) -> str:
    """An edge from what is drawn at its two ends, each of which is ">", "" or another sign."""
    return f"{tail.replace('>', '<')}-{head}" if tail or head else "--"


def _fault(arrow: str) -> str:
    if arrow == "<->":
        return "joins a variable to itself"
    if "o" in arrow or "@" in arrow:
        return "has a circle at an end, as in a PAG"
    return "ends in a cross" if "x" in arrow else "is undirected"

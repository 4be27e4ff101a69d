"""A model while it is being edited. It becomes a `Theory` again when a question needs one."""

from itertools import pairwise

from dagproof.core.errors import CycleError, DagproofError, Span, UnknownNameError
from dagproof.core.graph import Edge, Graph
from dagproof.core.names import NameIndex, check_name, loose
from dagproof.core.theory import Theory
from dagproof.language.syntax import Node
from dagproof.session.lookalikes import Lookalikes


class Draft:
    def __init__(self, theory: Theory) -> None:
        graph = theory.graph
        self._theory = theory
        self.nodes = dict.fromkeys(graph.nodes)
        # Each arrow with the place where it was typed, to point at if it closes a cycle.
        self.edges: dict[Edge, Span | None] = dict.fromkeys(graph.edges)
        self.bidirected = dict.fromkeys(graph.bidirected)
        self._latent_marks: list[Node] = []
        self._spellings = {loose(name): name for name in theory.variables}

    def declare(self, name: str, span: Span, *, quoted: bool = False) -> str:
        if name in self.nodes:
            return name
        check_name(name)
        # Only a single letter takes a subscript: real networks have both GOAL66 and GOAL_66.
        if (
            not quoted
            and not name[1:2].isalpha()
            and (twin := self._spellings.setdefault(loose(name), name)) != name
        ):
            hint = f'write {twin} throughout or, if they are two variables, quote one: "{name}"'
            raise DagproofError(f"{name} and {twin} look like one variable spelled two ways", hint, span)
        self.nodes[name] = None
        return name

    def connect(self, start: str, arrow: str, end: str, span: Span) -> None:
        if arrow != "<->":
            self.edges.setdefault((start, end) if arrow == "->" else (end, start), span)
        elif start == end:
            raise DagproofError(
                f"{start} <-> {end} joins a variable to itself", "<-> joins two variables", span
            )
        elif (end, start) not in self.bidirected:
            self.bidirected[start, end] = None

    def disconnect(self, start: str, arrow: str, end: str, span: Span) -> None:
        pair = (end, start) if arrow == "<-" else (start, end)
        if arrow == "<->" and pair not in self.bidirected:
            pair = end, start
        links = self.bidirected if arrow == "<->" else self.edges
        if pair not in links:
            raise DagproofError(f"there is no arrow {start} {arrow} {end}", "graph? lists the arrows", span)
        del links[pair]

    def variable(self, name: Node) -> str:
        if (found := NameIndex(self.nodes).get(name.text)) is None:
            raise UnknownNameError(name.text, self.nodes, span=name.span)
        return found

    def mark_latent(self, name: Node) -> None:
        """The arrows may come later, so the name is looked up when the edit is over."""
        self._latent_marks.append(name)

    def finished(self) -> Theory:
        index = NameIndex(self.nodes)
        if new := [mark for mark in self._latent_marks if index.get(mark.text) is None]:
            self._refuse_slips(new)
        latent = [index.get(mark.text) or mark.text for mark in self._latent_marks]
        try:
            graph = Graph(self.nodes, self.edges, self.bidirected, [*self._theory.graph.latent, *latent])
        except CycleError as error:
            places = [span for edge in pairwise(error.cycle) if (span := self.edges[edge])]
            error.span = max(places, key=lambda span: span.start, default=None)
            raise
        return self._theory._replace(graph=graph)

    def _refuse_slips(self, new_latents: list[Node]) -> None:
        lookalikes = Lookalikes(self.nodes)
        for mark in new_latents:
            if lookalikes.has_one_for(mark.text):
                error = UnknownNameError(mark.text, self.nodes, span=mark.span)
                error.hint += f" If {mark.text} is new, write its arrows first"
                raise error

"""The Python interface: a model, with a typed method for each question of the language."""

from __future__ import annotations

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dagproof import questions as q
from dagproof.answer import Answer, ListAnswer
from dagproof.core.errors import DagproofError, Source
from dagproof.core.graph import Graph
from dagproof.core.names import NameIndex
from dagproof.core.relatives import common_ancestors
from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.engine.verdict import Names, as_set, verdict_function
from dagproof.session.session import Asked, Options, Session, State

if TYPE_CHECKING:
    import networkx as nx

    from dagproof.questions.structure import GraphData

File = str | PathLike[str]


class Model:
    """A causal diagram, with any assumptions. It never changes: `edited` returns a new one.

    Wherever variables are wanted, give one name or a collection. An unknown name always raises.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self.theory = state.theory

    @classmethod
    def parse(cls, text: str) -> Model:
        return cls(State()).edited(text)

    @classmethod
    def load(cls, path: File) -> Model:
        session = Session()
        session.load(Path(path))
        return cls(session.state)

    @classmethod
    def from_networkx(cls, graph: nx.DiGraph[Any]) -> Model:
        """Nodes are named by `str`. The attributes are those that `to_networkx` writes."""
        if not graph.is_directed():
            raise DagproofError("the graph is undirected", "pass a networkx.DiGraph")
        if len(set(map(str, graph))) < len(graph):
            raise DagproofError("two nodes have the same name as text", "rename one of them")
        edges, bidirected = (
            [(str(a), str(b)) for a, b in pairs]
            for pairs in (graph.edges(), graph.graph.get("bidirected", ()))
        )
        latent = [str(node) for node, attributes in graph.nodes(data=True) if attributes.get("latent")]
        return cls(State(Theory(Graph(map(str, graph), edges, bidirected, latent))))

    def to_networkx(self) -> nx.DiGraph[str]:
        """Latent nodes have the attribute `latent`. Pairs joined by <-> are in `graph["bidirected"]`."""
        import networkx as nx

        ours = self.theory.graph
        graph: nx.DiGraph[str] = nx.DiGraph(bidirected=list(ours.bidirected))
        graph.add_nodes_from((node, {"latent": True} if node in ours.latent else {}) for node in ours.nodes)
        graph.add_edges_from(ours.edges)
        return graph

    def edited(self, text: str) -> Model:
        """The model after these statements. Questions among them are passed over."""
        session = Session(self._state, Options(questions=False))
        list(session.run(Source(text)))
        return Model(session.state)

    def save(self, path: File) -> None:
        """The ending picks the format: .dag, .dagitty, .dot or .mmd."""
        from dagproof.formats import save

        save(self.theory, Path(path))

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.theory.variables)

    def ask(self, question: str) -> Answer[Any]:
        """Answer one question, written in the language."""
        events = Session(self._state, Options(strict=True)).run(Source(question))
        answers = [event.answer for event in events if isinstance(event, Asked)]
        if len(answers) != 1:
            raise DagproofError(f"expected one question, and found {len(answers)}", "as in X _||_ Y | Z?")
        return answers[0]

    def separated(self, x: Names, y: Names, given: Names = ()) -> bool:
        """Whether the graph d-separates x from y: the bare verdict, with no proof."""
        verdict = verdict_function(self.theory.graph)
        if self.theory.selected:
            return verdict(*self.theory.under_selection(self._statement(x, y, given)))
        # Later calls go straight to the search, since this wrapper would take a tenth of their time.
        vars(self)["separated"] = verdict
        return verdict(x, y, given)

    def independent(self, x: Names, y: Names, given: Names = (), by: str = "") -> Answer[bool | None]:
        """`by` is "paths", "moral", "axioms" or "algebra"."""
        return q.independence.independent(self.theory, self._statement(x, y, given), by)

    def paths(self, x: Names, y: Names, given: Names | None = None) -> ListAnswer[str]:
        statement = self._statement(x, y, () if given is None else given)
        return q.structure.paths(self.theory, statement, judged=given is not None)

    def graph(self) -> Answer[GraphData]:
        return q.structure.graph(self.theory)

    def parents(self, of: Names) -> Answer[list[str]]:
        return self._relatives("parents", of)

    def children(self, of: Names) -> Answer[list[str]]:
        return self._relatives("children", of)

    def ancestors(self, of: Names) -> Answer[list[str]]:
        return self._relatives("ancestors", of)

    def descendants(self, of: Names) -> Answer[list[str]]:
        return self._relatives("descendants", of)

    def nondescendants(self, of: Names) -> Answer[list[str]]:
        return self._relatives("nondescendants", of)

    def blanket(self, of: Names) -> Answer[list[str]]:
        return self._relatives("blanket", of)

    def common_ancestors(self, x: Names, y: Names) -> Answer[list[str]]:
        found = common_ancestors(self.theory.required_graph(), self._set(x), self._set(y))
        return q.structure.members(self.theory, "the common ancestors", found)

    def __repr__(self) -> str:
        graph = self.theory.graph
        return f"<Model: {len(self.variables)} variables, {len(graph.edges) + len(graph.bidirected)} arrows>"

    def _repr_html_(self) -> str:
        from dagproof.explain.setting import setting
        from dagproof.render.html import fragment

        return fragment(setting(self.theory))

    def __getstate__(self) -> dict[str, object]:
        return {"_state": self._state, "theory": self.theory}

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self.theory.variables)

    def _set(self, variables: Names) -> frozenset[str]:
        return as_set(self._index, variables)

    def _statement(self, x: Names, y: Names, given: Names) -> Statement:
        return Statement(self._set(x), self._set(y), self._set(given))

    def _relatives(self, relation: str, of: Names) -> Answer[list[str]]:
        return q.structure.relatives(self.theory, relation, self._set(of))

"""What the questions about a graph alone have in common."""

from collections.abc import Iterator

from dagproof.core.blocking import Conditioning
from dagproof.core.errors import DagproofError, RejectedError, require
from dagproof.core.graph import Graph
from dagproof.core.kernel.separation import MoralCut, OpenPath, Reach
from dagproof.core.kernel.separators import Demand
from dagproof.core.names import ordered
from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.engine.moral import decide_moral
from dagproof.engine.paths import readable_proof
from dagproof.engine.separation import decide
from dagproof.explain.document import Block, Item, Name, Paragraph, Step
from dagproof.explain.moral import moral_proof
from dagproof.explain.phrases import names, say, selection_note
from dagproof.explain.separation import separation
from dagproof.rulebook import blocking_rules

MAX_MEMBERS_ARGUED = 10


def graph_and_statement(theory: Theory, statement: Statement) -> tuple[Graph, Statement]:
    """The statement comes back with the selected variables among its givens."""
    graph = theory.graph_with(statement.variables)
    if statement.trivial:
        raise DagproofError("one of the sets is empty", "name at least one variable in each place")
    statement.check_disjoint()
    return graph, theory.under_selection(statement)


def remarks(theory: Theory) -> Iterator[Block]:
    if theory.has_assumptions:
        yield Paragraph(say("This question looks at the graph alone, and leaves the assumptions aside."))
    yield from selection_note(theory.selected)


def latent_note(graph: Graph) -> Iterator[Block]:
    if graph.latent:
        yield Paragraph(say("Not measured, and so never offered: {}.", names(graph.latent)))


def check_holds(graph: Graph, statement: Statement) -> None:
    require(isinstance(decide_moral(graph, statement), MoralCut), "a statement is said to hold, and it fails")


def open_between(graph: Graph, statement: Statement) -> OpenPath:
    """The checked path for a statement that is held to fail."""
    if not isinstance(evidence := decide(graph, statement), OpenPath):
        raise RejectedError(f"{statement} is said to fail, and it holds")
    return evidence


def blocked_between(graph: Graph, statement: Statement) -> Iterator[Block]:
    """The checked proof of a separation, as items that can stand under any step."""
    if not isinstance(reach := decide(graph, statement), Reach):
        raise RejectedError(f"{statement} is said to hold, and it fails")
    proof = readable_proof(graph, reach)
    if isinstance(proof, Reach):
        # The proof from a Reach cites its own step numbers, which items do not have.
        yield Item(say("There are too many paths to list, so use the moral graph."))
        blocks = moral_proof(graph, decide_moral(graph, statement))
        yield from (Item(block.text) for block in blocks if isinstance(block, Step | Paragraph))
    else:
        blocks = separation(Conditioning(blocking_rules(), graph, statement.given), statement, proof)
        yield from (Item(block.text) for block in blocks if isinstance(block, Step))


def minimal_proof(graph: Graph, demand: Demand, chosen: frozenset[str]) -> Iterator[Block]:
    """That the set blocks every path, and that it needs each of its members."""
    yield from blocked_between(graph, demand.adding(chosen))
    for member in ordered(chosen)[:MAX_MEMBERS_ARGUED]:
        path = open_between(graph, demand.adding(chosen - {member})).path
        yield Item(say("Without {}, the path {} would be open.", Name(member), path))
    if len(chosen) > MAX_MEMBERS_ARGUED:
        yield Item(say("The other members are needed in the same way."))

"""What the model statements do: arrows, `remove` and `assume`."""

from collections.abc import Callable, Iterator

from dagproof.core.errors import DagproofError, LimitError, ParseError
from dagproof.core.graph import MAX_ARROWS, Arrow, Graph
from dagproof.core.theory import ALL_MARKS, MAX_PREMISES, Theory
from dagproof.language.parser import arrow_of
from dagproof.language.shapes import is_claim
from dagproof.language.syntax import Node
from dagproof.session.draft import Draft
from dagproof.session.scope import Scope

Link = tuple[str, Arrow, str]


def is_model_statement(node: Node) -> bool:
    """`A - B` counts, and is refused: it is an edge or a name gone wrong, and no question."""
    return (
        node.kind == "chain"
        or node.is_name
        or (node.kind in ("items", "group") and all(map(is_model_statement, node.parts)))
        or (node.kind == "sum" and all(part.is_name for part in node.parts))
    )


def add(draft: Draft, statement: Node) -> None:
    def declare(name: Node) -> str:
        return draft.declare(name.text, name.span, quoted=name.kind == "string")

    for part in _parts(statement):
        if part.kind != "chain":
            for name in member_names(part):
                declare(name)
        for link in _links(part, declare, MAX_ARROWS - len(draft.edges) - len(draft.bidirected)):
            draft.connect(*link, part.span)


def is_arrows(node: Node) -> bool:
    return _parts(node)[0].kind == "chain"


def remove_arrows(draft: Draft, argument: Node) -> None:
    for part in _parts(argument):
        for link in _links(part, draft.variable, MAX_ARROWS):
            draft.disconnect(*link, part.span)


def remove(theory: Theory, argument: Node) -> Theory:
    """Removes variables, an assumption, or a mark, written as in latent(U)."""
    scope, graph = Scope(theory, strict=True), theory.graph
    if is_claim(argument):
        statement, _ = scope.statement(argument)
        kept = tuple(p for p in theory.premises if statement not in (p, p.swapped()))
        if kept == theory.premises:
            raise DagproofError(f"{statement} is not one of the assumptions", "graph? lists them")
        return theory._replace(premises=kept)
    if argument.kind == "call" and argument.text in ALL_MARKS:
        named = frozenset().union(*map(scope.set, argument.parts))
        if argument.text == "latent":
            return theory._replace(
                graph=Graph(graph.nodes, graph.edges, graph.bidirected, graph.latent - named)
            )
        return theory.marking(argument.text, theory.marks()[argument.text] - named)

    if argument.kind == "name" and argument.text == "positive" and theory.positive:
        return theory._replace(positive=False)
    return _without(theory, scope.set(argument))


def _without(theory: Theory, nodes: frozenset[str]) -> Theory:
    graph = theory.graph
    if assumed := [premise for premise in theory.premises if premise.variables & nodes]:
        raise DagproofError(f"the assumption {assumed[0]} needs that variable", f"first: remove {assumed[0]}")
    for mark, marked in theory.marks().items():
        theory = theory.marking(mark, marked - nodes)
    edges, bidirected = (filter(nodes.isdisjoint, pairs) for pairs in (graph.edges, graph.bidirected))
    kept = [node for node in graph.nodes if node not in nodes]
    return theory._replace(graph=Graph(kept, edges, bidirected, graph.latent - nodes))


def assume(theory: Theory, argument: Node) -> Theory:
    if argument.kind == "name" and argument.text == "positive":
        return theory._replace(positive=True)
    # With assumptions, an unknown given is never waved through.
    statement, negated = Scope(theory._replace(positive=True)).statement(argument)
    if negated:
        raise DagproofError("only an independence can be assumed", "leave out the `not`", argument.span)
    if statement.trivial or statement in theory.premises:
        return theory
    if len(theory.premises) == MAX_PREMISES:
        raise LimitError(f"there are more than {MAX_PREMISES:,} assumptions", "state what you can as a graph")
    return theory._replace(premises=(*theory.premises, statement))


def member_names(node: Node) -> list[Node]:
    """The names of a set that is written out, as it must be where variables may be new."""
    if node.is_name:
        return [node]
    if node.kind in ("items", "group"):
        return [name for part in node.parts for name in member_names(part)]
    hint = 'an arrow is written ->, and a name with signs in it goes in quotes, as in "follow-up"'
    raise ParseError("expected a variable, or several in braces", hint * (node.kind == "sum"), node.span)


def _parts(statement: Node) -> list[Node]:
    parts = [item.unwrapped() for item in statement.unwrapped().items()]
    if len({part.kind == "chain" for part in parts}) > 1:
        hint = "put several variables in braces, as in Z -> {X, W}, or end the statement with ;"
        raise ParseError("it is not clear which variables this arrow joins", hint, statement.span)
    return parts


def _links(chain: Node, variable: Callable[[Node], str], room: int) -> Iterator[Link]:
    if chain.kind != "chain":
        return
    ends = [[variable(name) for name in member_names(part)] for part in chain.parts]
    hops = list(zip(ends, map(arrow_of, chain.operators), ends[1:], strict=False))
    if not all(ends):
        raise ParseError("an arrow needs a variable on each side", "as in X -> Y", chain.span)
    if sum(len(starts) * len(stops) for starts, _, stops in hops) > room:
        raise LimitError(f"a model may have at most {MAX_ARROWS:,} arrows", span=chain.span)
    yield from ((start, arrow, stop) for starts, arrow, stops in hops for start in starts for stop in stops)

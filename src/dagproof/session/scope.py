"""Reads expressions as the variables, sets and statements of one model."""

from collections.abc import Iterator
from operator import and_, or_, sub

from dagproof.core.errors import DagproofError, UnknownNameError
from dagproof.core.names import NameIndex, check_name, loose
from dagproof.core.relatives import RELATIVES, common_ancestors
from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.language.shapes import Claim, claim_of
from dagproof.language.syntax import Node

SET_FUNCTIONS = (*RELATIVES, "common_ancestors", "rest")
_OPERATIONS = {"+": or_, "-": sub, "&": and_}


class Scope:
    """One statement's view of a model. Names that it lets in though unknown are kept in `new`."""

    def __init__(self, theory: Theory, *, strict: bool = False) -> None:
        """Unless `strict`, any name is welcome while there is no graph."""
        self.theory = theory
        self.new: dict[str, None] = {}
        self._strict = strict
        self._known = theory.variables if theory.premises else theory.graph.parents
        self._index = NameIndex(self._known)
        self._rest: frozenset[str] | None = None

    def variable(self, node: Node) -> str:
        node = node.unwrapped()
        if not node.is_name:
            raise DagproofError("expected one variable here", span=node.span)
        if (found := self._index.get(node.text)) is not None:
            return found
        if node.text in self.new:
            return node.text
        if self._strict or self.theory.graph:
            raise UnknownNameError(node.text, self._known, span=node.span)
        check_name(node.text)
        alike = [name for name in self.new if node.kind == "name" and loose(name) == loose(node.text)]
        self.new[name := alike[0] if alike else node.text] = None
        return name

    def set(self, node: Node | None) -> frozenset[str]:
        if node is None:
            return frozenset()
        if node.is_name:
            return frozenset((self.variable(node),))
        if node.kind in ("group", "items"):
            return frozenset().union(*map(self.set, node.parts))
        if node.kind == "call":
            return self._called(node)
        if node.kind == "sum":
            members = self.set(node.parts[0])
            for operator, part in zip(node.operators, node.parts[1:], strict=True):
                members = _OPERATIONS[operator](members, self.set(part))
            return members
        raise DagproofError("expected a set of variables here", "write a set as M, W or {M, W}", node.span)

    def sets(self, *nodes: Node | None) -> list[frozenset[str]]:
        """The sets of one statement, where rest() is whatever the others do not hold."""
        if rests := [node for node in nodes if node and any(map(_is_rest, _within(node)))]:
            if len(rests) > 1:
                raise DagproofError("rest() can stand in only one of the sets", span=rests[1].span)
            named = (self.set(node) for node in nodes if node is not rests[0])
            self._rest = frozenset(self._known).difference(self.theory.selected, *named)
        return [self.set(node) for node in nodes]

    def statement(self, node: Node) -> tuple[Statement, bool]:
        """The statement, and whether it is negated."""
        claim = claim_of(node)
        self._admit_idle_givens(claim)
        left, right, given = self.sets(claim.left, claim.right, claim.given)
        if claim.as_probabilities:
            right, given = _difference(right, given, node)
        statement = Statement(left, right, given)
        try:
            statement.check_disjoint()
        except DagproofError as error:
            shared = [n for n in _within(node) if n.is_name and self.variable(n) in statement.overlap]
            error.span = (shared[-1] if shared else node).span
            raise
        return statement, claim.negated

    def _admit_idle_givens(self, claim: Claim) -> None:
        """An unknown given cannot be a slip when the question already names every variable."""
        theory = self.theory
        if self._strict or theory.has_assumptions or not theory.graph or claim.given is None:
            return
        named = {self._index.get(n.text) for part in claim[:3] if part for n in _within(part) if n.is_name}
        if named.issuperset(theory.graph.nodes):
            givens = (item.unwrapped() for item in claim.given.unwrapped().items())
            self.new.update({n.text: None for n in givens if n.is_name and self._index.get(n.text) is None})

    def _called(self, node: Node) -> frozenset[str]:
        if node.text not in SET_FUNCTIONS:
            raise UnknownNameError(node.text, SET_FUNCTIONS, "set function", node.span)
        if node.text == "rest":
            if node.parts:
                raise DagproofError("rest() takes nothing between its brackets", span=node.span)
            return frozenset(self._known) if self._rest is None else self._rest
        graph = self.theory.required_graph()
        arguments = [self.set(item) for part in node.parts for item in part.items()]
        if outside := [name for argument in arguments for name in argument if name not in graph]:
            raise UnknownNameError(min(outside), graph.nodes, span=node.span)
        if node.text == "common_ancestors":
            if len(arguments) != 2:
                raise DagproofError(
                    "common_ancestors takes two sets", "as in common_ancestors(X, Y)", node.span
                )
            return frozenset(common_ancestors(graph, *arguments))
        if not arguments:
            raise DagproofError(f"{node.text} needs a variable", f"as in {node.text}(X)", node.span)
        return frozenset(RELATIVES[node.text](graph, frozenset().union(*arguments)))


def _difference(a: frozenset[str], b: frozenset[str], node: Node) -> tuple[frozenset[str], frozenset[str]]:
    """From the conditions of P(Y | a) = P(Y | b): what is dropped, and what stays."""
    if not (a <= b or b <= a):
        hint = "one side must condition on all that the other does, as in P(Y | X, R) = P(Y | X)"
        raise DagproofError("this equation is not an independence statement", hint, node.span)
    return a ^ b, a & b


def _is_rest(node: Node) -> bool:
    return node.kind == "call" and node.text == "rest"


def _within(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from _within(part)

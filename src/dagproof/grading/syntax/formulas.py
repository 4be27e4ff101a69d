"""Turns the formulas of a sentence into single tokens: statements, paths and sets."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from dagproof.core.graph import Graph
from dagproof.core.statement import Statement
from dagproof.grading.choices import Choices
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import UnreadError
from dagproof.grading.syntax.grammar import Parse, longest
from dagproof.grading.syntax.letters import Letters
from dagproof.grading.syntax.pauses import with_pauses
from dagproof.grading.syntax.tokens import Token, at

MAX_FORMULA_TOKENS = 5_000
# Each place where no formula starts costs a parse of what follows it.
MAX_TOKENS_MISSED = 4_000

# How many tokens a formula takes, and the tag and value of each word that it is read as.
Found = tuple[int, list[tuple[str, Any]]]
_NO_FORMULA: Found = 0, []
_STARTS = {"VAR", "EMPTY", "LINK", "DOTS", "FUNCTION", "_OPEN", "_OPEN_SET"}
_FORMULA_TAGS = _STARTS | {
    "PERP",
    "LIST",
    "UNION",
    "MEET",
    "SEMICOLON",
    "EQUALS",
    "_BAR",
    "_CLOSE",
    "_CLOSE_SET",
}
_RUN_TAGS = _FORMULA_TAGS | {"LETTER"}
_LEFT_OVER = {"LIST": ",", "SEMICOLON": ";", "_OPEN": "(", "_CLOSE": ")", "DOTS": ",", "UNION": "and"}


class Names(NamedTuple):
    """Variables as they were listed: "A and {B, C}" has two parts."""

    parts: tuple[tuple[str, ...], ...] = ()
    joiner: str = "and"

    def __bool__(self) -> bool:
        """The empty set is one part."""
        return bool(self.parts)

    @property
    def all(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for part in self.parts for name in part))


class Shape(NamedTuple):
    """A path as written. The node "" is any stretch, and the link "--" is any arrow."""

    nodes: tuple[str, ...]
    links: tuple[str, ...]
    # The line on which each link stands, where it is known.
    lines: tuple[int, ...] = ()

    @classmethod
    def through(cls, nodes: Sequence[str]) -> "Shape":
        return cls(tuple(nodes), ("--",) * (len(nodes) - 1))


class Said(NamedTuple):
    """An independence statement, or its denial."""

    statement: Statement
    independent: bool = True


class Formulas:
    def __init__(self, graph: Graph, claim: Statement, choices: Choices) -> None:
        self._choices = choices
        self._graph = graph
        self._claim = claim
        self._letters = Letters(claim.given)
        # Whether I(X, Z, Y) has its givens in the middle, once a line has shown it.
        self._givens_in_middle: bool | None = None

    def read(self, tokens: Sequence[Token]) -> list[Token]:
        tokens, read, place = with_pauses(self._letters.spelled_out(tokens)), list[Token](), 0
        end = last_perp = misses = 0
        while place < len(tokens):
            if place >= end:
                # A run of tags that formulas are made of.
                end = next(
                    (ahead for ahead in range(place, len(tokens)) if tokens[ahead].tag not in _RUN_TAGS),
                    len(tokens),
                )
                last_perp = max(
                    (ahead for ahead in range(place, end) if tokens[ahead].tag == "PERP"), default=-1
                )
            token, before, found = tokens[place], at(read, len(read) - 1), _NO_FORMULA
            if not token.text and before.is_boundary and at(read, len(read) - 2).tag == "PATH":
                # "The edges AB, BC and CD."
                before = before.turned("NOUN", "edge") if read[-2].text.isalnum() else before
            row = [word.value for word in takewhile(lambda word: word.tag == "VAR", tokens[place:end])]
            if len(row) > 2 and place > last_perp and self._joins_the_sides(row) and self._is_linked(row):
                found = len(row), [("PATH", (Shape.through(row),))]
            elif (
                token.tag == "VAR"
                and token.text
                and at(tokens, place + 1).tag in ("LIST", "VAR")
                and place > last_perp
            ):
                found = 1, [("NAMES", Names(((token.value,),)))]
            elif token.tag in _STARTS:
                run = tokens[place : min(end, place + MAX_FORMULA_TOKENS)]
                found = self._statement(run, before) if place < last_perp else _NO_FORMULA
                found = found if found[0] else self._term(run, before)
                misses += len(run) * (not found[0] or (found[0] == 1 and place < last_perp))
                if misses > MAX_TOKENS_MISSED:
                    raise UnreadError("these symbols make no formula")
            size, words = found
            text = " ".join(part.text for part in tokens[place : place + size] if part.text)
            # A formula that is read as several words has its nouns in the plural.
            read += [
                Token(tag, value, text if len(words) == 1 or tag != "NOUN" else f"{value}s", token.line)
                for tag, value in words
            ] or [_left_over(token)]
            place += size or 1
        return read

    def _joins_the_sides(self, nodes: Sequence[str]) -> bool:
        left, right, _ = self._claim
        return (nodes[0] in left and nodes[-1] in right) or (nodes[0] in right and nodes[-1] in left)

    def _statement(self, run: list[Token], before: Token) -> Found:
        size, tree = longest("statement", tuple(token.tag for token in run))
        if tree and at(run, size).tag in ("PERP", "LINK") and at(run, size).value != "--":
            # The last side has run into the next formula.
            size, tree = longest("statement", tuple(token.tag for token in run[: _last_break(run[:size])]))
        if not tree:
            return _NO_FORMULA
        said, first = self._said(tree, run), run[0].value
        if run[0].tag == "VAR" and run[1].tag == "LIST":
            # In "given Z, X ⫫ Y", Z is no part of the statement.
            governs = before.value in ("given", "condition", "conditioned", "on", "by", "for", "remove")
            is_object = governs and first in self._claim.given
            repeated = [token.value for token in run[:size]].count(first) > 1 and (
                not before.is_boundary or before.value == "and"
            )
            concludes = {said.statement.left - {first}, said.statement.right} == set(self._claim[:2])
            if repeated or (is_object and self._choices.pick(concludes, not concludes)):
                return _NO_FORMULA
        return size, [("STATEMENT", said)]

    def _said(self, tree: Parse, run: Sequence[Token]) -> Said:
        if tree.data == "statement":
            left, sign, right, given = tree.children
            sides = (frozenset(self._members(side, run)) for side in (left, right, given))
            return Said(Statement(*sides), run[int(sign)].value)
        inner = self._said(tree.children[0], run)
        given = inner.statement.given.union(*(self._members(side, run) for side in tree.children[1:]))
        return inner._replace(statement=inner.statement._replace(given=given))

    def _members(self, tree: Any, run: Sequence[Token]) -> list[str]:
        if tree is None or isinstance(tree, str):
            return [run[int(tree)].value] if tree is not None and run[int(tree)].tag == "VAR" else []
        members = [name for child in tree.children for name in self._members(child, run)]
        if tree.data != "call":
            return members
        relation = RELATIONS.get(run[int(tree.children[0])].value)
        if not relation or not all(name in self._graph for name in members):
            raise UnreadError("this function is not a set of variables")
        return sorted(relation(self._graph, frozenset(members)))

    def _term(self, run: list[Token], before: Token) -> Found:
        if run[0].tag == "VAR" and not run[0].text:
            # Names with nothing between them: only the last has the text.
            size = next((place for place, token in enumerate(run, 1) if token.text), len(run))
            names = [token.value for token in run[:size]]
            is_triple = (
                before.is_boundary and at(run, size).tag != "LIST" and size == 3 and self._is_linked(names)
            )
            return size, self._row(names, before, is_triple or (size == 2 and before.means("NOUN", "edge")))
        size, tree = longest("term", tuple(token.tag for token in run))
        if not tree:
            return _NO_FORMULA
        [term] = tree.children
        match "name" if isinstance(term, str) else term.data:
            case "name":
                return size, [
                    ("NAMES", Names(((run[0].value,),))) if run[0].tag == "VAR" else ("SET", Names(((),)))
                ]
            case "shape":
                return size, [("PATH", (_shape(run[:size]),))]
            case "overlap":
                return size, self._overlap(term, run)
            case "equation":
                return size, [("STATEMENT", self._equation(term, run))]
            case "call" if run[0].value in RELATIONS:
                owners = Names((tuple(token.value for token in run[:size] if token.tag == "VAR"),))
                return size, [("DET", "the"), ("NOUN", run[0].value), ("OF", "of"), ("SET", owners)]
            case "call":
                return size, [("STATEMENT", self._called(term, run))]
            case "braces":
                return size, [("SET", Names((tuple(self._members(term, run)),)))]
        names = self._members(term, run)
        if len(names) < 2 or before.tag == "NOUN":
            return _NO_FORMULA
        opens = before.is_boundary or before.tag == "DIGITS" or before.means("PREP", "on", "in", "at", "for")
        return size, self._row(names, before, opens and len(names) == 3 and self._is_linked(names))

    def _row(self, names: Sequence[str], before: Token, is_path: bool) -> list[tuple[str, Any]]:
        """ABC and (A, B, C) are paths or sets."""
        may_be_path = (
            self._graph
            and len(names) > 2
            and before.tag not in ("OF", "NOUN", "PLACE")
            and before.value not in ("given", "keep")
        )
        if is_path or (may_be_path and (self._joins_the_sides(names) or before.tag == "ROUTE")):
            return [("PATH", (Shape.through(names),))]
        return [("SET", Names((tuple(names),)))]

    def _overlap(self, overlap: Parse, run: Sequence[Token]) -> list[tuple[str, Any]]:
        """de(C) ∩ Z = ∅ is "none of the descendants of C is conditioned on"."""
        first, _, second, sign, _ = overlap.children
        sets = (
            self._members(side, run)
            for side in (first, second)
            if not (isinstance(side, str) and run[int(side)].text in ("Z", "S"))
        )
        if len(others := [names for names in sets if names and set(names) != self._claim.given]) != 1:
            raise UnreadError("neither of these sets is the conditioning set")
        return [
            ("DET", "no" if run[int(sign)].value else "some"),
            ("SET", Names((tuple(others[0]),))),
            ("AUX", "be"),
            ("ADJ", "conditioned"),
        ]

    def _is_linked(self, names: Sequence[str]) -> bool:
        graph = self._graph
        return all(name in graph for name in names) and any(graph.adjacent(*pair) for pair in pairwise(names))

    def _arguments(self, call: Parse, run: Sequence[Token]) -> list[list[frozenset[str]]]:
        """What stands between the commas, for each part between bars or semicolons."""
        parts: list[list[frozenset[str]]] = [[frozenset()]]
        for child in call.children[1:]:
            tag = run[int(child)].tag if isinstance(child, str) else child.data
            if tag in ("bar", "SEMICOLON"):
                parts.append([frozenset()])
            elif tag == "LIST":
                parts[-1].append(frozenset())
            else:
                parts[-1][-1] |= frozenset(self._members(child, run))
        return parts

    def _called(self, call: Parse, run: Sequence[Token]) -> Said:
        function, parts = run[int(call.children[0])].value, self._arguments(call, run)
        semicolons = sum(token.tag == "SEMICOLON" for token in run[: len(call.children) + 2])
        sets = [frozenset[str]().union(*part) for part in parts]
        if not semicolons and len(parts) < 3:
            sets = [*parts[0], *sets[1:]]
        if function == "probability" or len(sets) not in (2, 3):
            raise UnreadError("this formula is not an independence statement")
        if len(sets) == 2 or any(
            not isinstance(child, str) and child.data == "bar" for child in call.children
        ):
            return Said(Statement(*sets), function != "connection")
        first, middle, last = sets
        if not (middle and last):
            self._givens_in_middle = not middle
        elif {first, last} == set(self._claim[:2]) or {first, middle} == set(self._claim[:2]):
            self._givens_in_middle = (
                {first, last} == set(self._claim[:2])
                if function != "independence" or self._graph
                else self._givens_in_middle
            )
        in_middle = (
            self._givens_in_middle
            if self._givens_in_middle is not None
            else function == "independence" or None
        )
        if in_middle is None:
            raise UnreadError("it is not clear which of the three sets is given")
        return Said(
            Statement(first, last, middle) if in_middle else Statement(*sets), function != "connection"
        )

    def _sets(self, call: Parse, run: Sequence[Token]) -> list[frozenset[str]]:
        return [frozenset[str]().union(*part) for part in self._arguments(call, run)]

    def _factorised(self, calls: list[list[frozenset[str]]]) -> Statement:
        """P(X, Y | Z) = P(X | Z) P(Y | Z)."""
        (joint, *given), (left, *left_given), (right, *right_given) = calls
        if joint != left | right or not given == left_given == right_given:
            raise UnreadError("this equation is not an independence statement")
        return Statement(left, right, *given[:1])

    def _equation(self, equation: Parse, run: Sequence[Token]) -> Said:
        """P(Y | X, Z) = P(Y | Z)."""
        first, sign, second, third = equation.children
        if third:
            return Said(
                self._factorised([self._sets(call, run) for call in (first, second, third)]),
                run[int(sign)].value,
            )
        (a, *a_given), (b, *b_given) = (self._sets(call, run) for call in (first, second))
        fewer, more = sorted((frozenset[str]().union(*given) for given in (a_given, b_given)), key=len)
        if (
            a != b
            or not fewer < more
            or any(run[int(c.children[0])].value != "probability" for c in (first, second))
        ):
            raise UnreadError("this equation is not an independence statement")
        return Said(Statement(a, more - fewer, fewer), run[int(sign)].value)


def _last_break(run: Sequence[Token]) -> int:
    """Where a statement ends and the next one's left side begins."""
    start = max(place for place, token in enumerate(run) if token.tag == "PERP")
    wraps = [place for place in range(start + 2, len(run)) if run[place].line != run[place - 1].line]
    names = [token.value for token in run]
    repeats = [
        place
        for place in range(start + 2, len(run))
        if run[place].tag == "VAR" and names[place] in names[:place]
    ]
    return [*wraps, *repeats, len(run) - 1][0]


def _shape(run: Sequence[Token]) -> Shape:
    nodes, links, lines = list[str](), list[str](), list[int]()
    for token in run:
        if token.tag == "LINK":
            nodes += [""] * (not nodes)
            links.append(token.value)
        else:
            links += ["--"] * (len(nodes) > len(links))
            nodes.append(token.value)
        lines += [token.line] * (len(links) - len(lines))
    return Shape((*nodes, *[""] * (len(nodes) == len(links))), tuple(links), tuple(lines))


def _left_over(token: Token) -> Token:
    if token.tag in _LEFT_OVER:
        return token.turned("JOINT", _LEFT_OVER[token.tag])
    if token.tag == "EQUALS" and token.value:
        return token.turned("AUX", "be")
    if token.tag == "_BAR":
        return token.turned("PREP", "given")
    return token.turned("UNKNOWN", token.text) if token.tag in _FORMULA_TAGS else token

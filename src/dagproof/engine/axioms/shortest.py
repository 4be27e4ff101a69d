"""Searches a small problem for a shortest derivation, by any rules (Knuth's form of Dijkstra's search).

A statement is one int: its three sets side by side. An instance of a rule is its
statements side by side in one int, so all the instances that fit a statement are sums of seats.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import prod

from dagproof.core.inference import InferenceRule
from dagproof.core.kernel.derivation import Derivation, Line
from dagproof.core.statement import Statement
from dagproof.engine.axioms.masks import Coding, submasks
from dagproof.engine.axioms.writer import Writer

MAX_SHORTEST_VARIABLES = 8
_MAX_INSTANCES = 200_000

# How a statement was got: it is a fact, or a rule gave it from these statements.
Origin = Line | tuple[InferenceRule, list[int]]


def shortest(
    rules: Sequence[InferenceRule], facts: Sequence[Line], goal: Statement, known: Derivation | None = None
) -> Derivation | None:
    """The `known` derivation, unless a shorter one turns up."""
    coding = Coding(goal.variables.union(*(fact.statement.variables for fact in facts)))
    if len(coding) > MAX_SHORTEST_VARIABLES:
        return known
    search = _Search(rules, coding)
    for fact in facts:
        search.start_from(fact)
    return search.run(goal, len(known) if known else _MAX_INSTANCES) or known


class _Search:
    def __init__(self, rules: Sequence[InferenceRule], coding: Coding) -> None:
        self._coding, self._size = coding, len(coding)
        self._positions = [
            (rule, self._options(rule, i)) for rule in rules for i in range(len(rule.premises))
        ]
        self._offers: dict[int, tuple[int, Origin]] = {}
        self._queue: list[tuple[int, int]] = []
        # For each statement that is settled, the lines that it rests on, itself included, as a mask.
        self._support: dict[int, int] = {}
        self._budget = _MAX_INSTANCES

    def start_from(self, fact: Line) -> None:
        left, right, given = self._coding.triple(fact.statement)
        for part in submasks(right)[1:] if fact.rule == "markov" else [right]:
            statement = self._coding.statement((left, part, given))
            self._offer(self._packed(statement), 0, Line(statement, fact.rule))

    def run(self, goal: Statement, bound: int) -> Derivation | None:
        target, support = self._packed(goal), self._support
        while self._queue and self._budget > 0:
            length, code = heappop(self._queue)
            if length >= bound:
                break
            if code not in support:
                support[code] = self._offers[code][0] | 1 << len(support)
                if code == target:
                    return self._written(target)
                self._extend(code)
        return None

    def _extend(self, code: int) -> None:
        size, support = self._size, self._support
        width, side = 3 * size, (1 << size) - 1
        whole = (1 << width) - 1
        sides = [
            (code >> v & 1) | (code >> v + size & 1) << 1 | (code >> v + 2 * size & 1) << 2
            for v in range(size)
        ]
        for rule, options in self._positions:
            choices = [options[v][where] for v, where in enumerate(sides)]
            self._budget -= 1 + prod(map(len, choices))
            if self._budget < 0:
                return
            instances = [0]
            for seats in choices:
                instances = [instance | seat for instance in instances for seat in seats]
            shifts = range(0, width * len(rule.premises), width)
            for instance in instances:
                result = instance >> shifts.stop
                if result in support or not (result & side and result >> size & side):
                    continue
                sources, lines = [instance >> shift & whole for shift in shifts], 0
                for source in sources:
                    if source not in support:
                        break
                    lines |= support[source]
                else:
                    self._offer(result, lines, (rule, sources))

    def _offer(self, code: int, lines: int, origin: Origin) -> None:
        if code not in self._offers or lines.bit_count() < self._offers[code][0].bit_count():
            self._offers[code] = lines, origin
            heappush(self._queue, (lines.bit_count() + 1, code))

    def _options(self, rule: InferenceRule, position: int) -> list[dict[int, list[int]]]:
        """For each variable, and each side of this premise or none (0), the seats that it can take."""
        by_side: dict[int, list[int]] = {0: [0], 1: [], 2: [], 4: []}
        for seat in sorted(rule.seats):
            side = sum(inside << i for i, inside in enumerate(seat[3 * position : 3 * position + 3]))
            by_side[side].append(sum(inside << i * self._size for i, inside in enumerate(seat)))
        return [{side: [s << v for s in seats] for side, seats in by_side.items()} for v in range(self._size)]

    def _packed(self, statement: Statement) -> int:
        return sum(mask << i * self._size for i, mask in enumerate(self._coding.triple(statement)))

    def _statement(self, code: int) -> Statement:
        size, side = self._size, (1 << self._size) - 1
        return self._coding.statement((code & side, code >> size & side, code >> 2 * size))

    def _written(self, target: int) -> Derivation:
        writer = Writer()
        for code in self._in_reading_order(target):
            origin = self._offers[code][1]
            if isinstance(origin, Line):
                writer.write(origin)
            else:
                writer.infer(origin[0], [*map(self._statement, origin[1])], self._statement(code))
        return writer.lines

    def _in_reading_order(self, target: int) -> Iterator[int]:
        """Each line as late as it can come, so that one line of thought ends before the next begins."""
        done: set[int] = set()
        stack = [target]
        while stack:
            origin = self._offers[stack[-1]][1]
            if (
                waiting := []
                if isinstance(origin, Line)
                else [code for code in origin[1] if code not in done]
            ):
                stack.append(waiting[0])
            else:
                done.add(stack[-1])
                yield stack.pop()

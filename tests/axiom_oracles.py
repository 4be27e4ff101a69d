"""Slow, obvious answers about derivations and distributions, which share no code with dagproof.

A statement is three frozensets, and a distribution maps rows of values to exact probabilities.
"""

from collections import Counter
from itertools import product

from hypothesis import strategies as st


def triple(text):
    """ "A:BC|D" is A _||_ B, C | D."""
    sides, _, given = text.partition("|")
    return (*map(frozenset, sides.split(":")), frozenset(given))


def written(statement):
    return "{{{}}} _||_ {{{}}} | {{{}}}".format(*(", ".join(sorted(side)) for side in statement))


def program(premises):
    return "".join(f"assume {written(premise)}; " for premise in premises)


def from_json(data):
    return tuple(frozenset(data[key]) for key in ("left", "right", "given"))


def splits(names, parts):
    """Every way to put some of the names into so many disjoint sets."""
    names = sorted(names)
    for seats in product(range(parts + 1), repeat=len(names)):
        yield tuple(
            frozenset(n for n, seat in zip(names, seats, strict=True) if seat == i) for i in range(parts)
        )


def inferences(names, extra=()):
    """(rule, premises, conclusion) for every instance of the axioms."""
    for x, y, z, w in splits(names, 4):
        if x and y and not w:
            yield "symmetry", [(x, y, z)], (y, x, z)
        elif x and y:
            yield "decomposition", [(x, y | w, z)], (x, y, z)
            yield "weak union", [(x, y | w, z)], (x, y, z | w)
            yield "contraction", [(x, y, z), (x, w, z | y)], (x, y | w, z)
            if "intersection" in extra:
                yield "intersection", [(x, y, z | w), (x, w, z | y)], (x, y | w, z)
            if "composition" in extra:
                yield "composition", [(x, y, z), (x, w, z)], (x, y | w, z)


def brute_closure(premises, names, extra=()):
    known, instances = set(premises), list(inferences(names, extra))
    while new := {line for _, cited, line in instances if line not in known and known.issuperset(cited)}:
        known |= new
    return known


def replay(derivation, goal, is_given):
    """Asserts that each line follows and is used, and that the last is the goal."""
    lines = [from_json(step) for step in derivation]
    for number, (step, (x, y, z)) in enumerate(zip(derivation, lines, strict=True)):
        assert x and y and len(x | y | z) == len(x) + len(y) + len(z)
        assert all(0 < i <= number for i in step["from"])
        match step["rule"], [lines[i - 1] for i in step["from"]]:
            case "symmetry", [first]:
                assert first == (y, x, z)
            case "decomposition", [(a, b, c)]:
                assert (a, c) == (x, z) and y < b
            case "weak union", [(a, b, c)]:
                assert a == x and c < z and b == y | (z - c)
            case rule, [first, second]:
                b, w = first[1], second[1]
                givens = {"contraction": (z, z | b), "intersection": (z | w, z | b), "composition": (z, z)}
                assert first[0] == second[0] == x and y == b | w and (first[2], second[2]) == givens[rule]
            case rule, _:
                assert is_given(rule, (x, y, z))
    assert lines[-1] == goal and len(set(lines)) == len(lines)
    assert {i for step in derivation for i in step["from"]} == set(range(1, len(lines)))


def holds_in(names, distribution, statement):
    """By the definition, over every combination of values. Other names are independent of everything."""

    def margin(*sides):
        totals = Counter()
        for row, probability in distribution.items():
            key = tuple(tuple(v for n, v in zip(names, row, strict=True) if n in side) for side in sides)
            totals[key] += probability
        return totals

    x, y, z = statement
    xyz, xz, yz, given = margin(x, y, z), margin(x, z), margin(y, z), margin(z)
    return all(
        xyz[a, b, c] * given[c,] == xz[a, c] * yz[b, d] for (a, c), (b, d) in product(xz, yz) if c == d
    )


@st.composite
def statements(draw, names):
    first, second, *others = draw(st.permutations(names))
    seats = [[first], [second], [], []]
    for name in others:
        seats[draw(st.sampled_from([3, 3, 2, 2, 2, 1, 0]))].append(name)
    return tuple(map(frozenset, seats[:3]))


@st.composite
def implications(draw, sizes=(4, 5)):
    names = "ABCDEFGH"[: draw(st.sampled_from(sizes))]
    return names, draw(st.lists(statements(names), min_size=2, max_size=8)), draw(statements(names))

"""Brute force for the questions about a whole model, and seeded diagrams to ask them of."""

import random
from itertools import combinations

from dagproof import Model

from oracles import Diagram, separated, subsets


def drawn(seed, sizes=(3, 6), *, hidden=True):
    """A diagram and its selected variables. At least two others are measured."""
    draw = random.Random(seed)
    nodes = list("ABCDEFGHIJKL"[: draw.randint(*sizes)])
    pairs = list(combinations(draw.sample(nodes, len(nodes)), 2))
    density = draw.choice([0.3, 0.4, 0.6])
    edges = tuple(pair for pair in pairs if draw.random() < density)
    if not hidden:
        return Diagram(tuple(nodes), edges), set()
    bidirected = tuple(draw.sample(pairs, draw.choice([0, 0, 1, 2])))
    apart = draw.sample(nodes, min(draw.choice([0, 1, 1, 2]), len(nodes) - 2))
    selected = {node for node in apart if draw.random() < 0.35}
    return Diagram(tuple(nodes), edges, bidirected, tuple(n for n in apart if n not in selected)), selected


def program(diagram, selected=()):
    return "; ".join([diagram.program(), *(f"selected {node}" for node in sorted(selected))])


def model_of(diagram, selected=()):
    return Model.parse(program(diagram, selected))


def observed(diagram, selected=()):
    return [node for node in diagram.nodes if node not in diagram.latent and node not in selected]


def minimal(sets):
    sets = [frozenset(members) for members in sets]
    return {members for members in sets if not any(other < members for other in sets)}


def minimal_separators(diagram, selected, left, right):
    pool = [node for node in observed(diagram, selected) if node not in (*left, *right)]
    return minimal(z for z in subsets(pool) if separated(diagram, left, right, z | selected))


def independences(diagram, selected=frozenset()):
    nodes = sorted(observed(diagram, selected))
    return {
        (a, b, frozenset(z))
        for a, b in combinations(nodes, 2)
        for z in subsets(node for node in nodes if node not in (a, b))
        if separated(diagram, [a], [b], z | selected)
    }


def as_sets(lists):
    """Fails on a repeat, which a set would hide."""
    sets = {frozenset(members) for members in lists}
    assert len(sets) == len(lists)
    return sets


def braced(nodes):
    return "{" + ", ".join(sorted(nodes)) + "}"

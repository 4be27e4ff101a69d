"""Slow, obvious answers that share no code with dagproof."""

from itertools import combinations, product
from typing import NamedTuple


class Diagram(NamedTuple):
    nodes: tuple
    edges: tuple
    bidirected: tuple = ()
    latent: tuple = ()

    def program(self):
        lines = [*self.nodes, *(f"{a} -> {b}" for a, b in self.edges)]
        lines += [f"{a} <-> {b}" for a, b in self.bidirected]
        return "; ".join(lines + [f"latent {node}" for node in self.latent])


def descendants(diagram, node):
    """The node and all below it."""
    return {node}.union(*(descendants(diagram, b) for a, b in diagram.edges if a == node))


def all_paths(diagram, x, y):
    """Each as a list in which nodes and arrows alternate."""
    links = [(a, "->", b) for a, b in diagram.edges] + [(b, "<-", a) for a, b in diagram.edges]
    links += [link for a, b in diagram.bidirected for link in ((a, "<->", b), (b, "<->", a))]

    def extend(path):
        if path[-1] == y:
            yield path
            return
        for a, arrow, b in links:
            if a == path[-1] and b not in path:
                yield from extend([*path, arrow, b])

    return list(extend([x]))


def is_open(diagram, path, given):
    for i in range(2, len(path) - 1, 2):
        if path[i - 1].endswith(">") and path[i + 1].startswith("<"):
            if not descendants(diagram, path[i]) & set(given):
                return False
        elif path[i] in given:
            return False
    return True


def separated(diagram, left, right, given):
    paths = (path for x in left for y in right for path in all_paths(diagram, x, y))
    return not any(is_open(diagram, path, given) for path in paths)


def subsets(items):
    items = list(items)
    return [set(chosen) for size in range(len(items) + 1) for chosen in combinations(items, size)]


def all_dags(nodes):
    pairs = list(combinations(nodes, 2))
    for directions in product((0, 1, -1), repeat=len(pairs)):
        edges = tuple(
            pair[::direction] for pair, direction in zip(pairs, directions, strict=True) if direction
        )
        remaining = set(nodes)
        while sources := {n for n in remaining if not any(a in remaining and b == n for a, b in edges)}:
            remaining -= sources
        if not remaining:
            yield Diagram(tuple(nodes), edges)

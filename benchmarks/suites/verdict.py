"""One d-separation query: the bare verdict, and the verdict with its checked evidence."""

import random
from collections.abc import Iterator

import ciflypy
import networkx as nx

from benchmarks import graphs
from benchmarks.harness import Inputs, Row, medians, require_same
from dagproof import Model

Query = tuple[str, str, set[str]]

# Bayes-ball, as a CIfly rule table.
TABLE = ciflypy.Ruletable(
    """
    EDGES --> <--
    SETS X, Z
    START <-- AT X
    OUTPUT ...
    --> | <-- | current in Z
    ... | ... | current not in Z
    """,
    table_as_string=True,
)


def run(inputs: Inputs) -> Iterator[Row]:
    networks = inputs.networks()
    generated = {f"random, {size:,} nodes": graphs.sparse(size) for size in (10, 100, 1_000, 10_000, 100_000)}
    generated |= {f"deep, {size:,} nodes": graphs.deep(size) for size in (100, 10_000, 100_000)}
    generated |= {"chain, 1,000 nodes": graphs.chain(1_000)}
    generated |= {"dense, 100 nodes": graphs.dense(100), "hub, 1,000 nodes": graphs.hub(1_000)}
    for name, model in networks.items():
        yield bare(name, model)
    for name, arrows in generated.items():
        yield bare(name, Model.parse(graphs.program(arrows)))
    for name, model in networks.items():
        yield with_evidence(name, model)


def queries(model: Model, count: int) -> list[Query]:
    """Half are separated. The givens are up to five random nodes or, failing that, x's parents."""
    draw, graph = random.Random(1), model.theory.graph
    found: dict[bool, list[Query]] = {True: [], False: []}
    tries = 0
    while min(map(len, found.values())) < count // 2:
        x, y, *given = draw.sample(graph.nodes, 2 + draw.randint(0, min(5, len(graph) - 2)))
        if (tries := tries + 1) > 10 * count:
            given = [parent for parent in graph.parents[x] if parent != y]
        found[model.separated(x, y, given)].append((x, y, set(given)))
    return [query for pair in zip(*found.values(), strict=False) for query in pair]


def bare(name: str, model: Model) -> Row:
    graph = model.theory.graph
    asked = queries(model, 1_000 if len(graph) < 5_000 else 60)
    number = graph.rank
    peer = ciflypy.Graph({"-->": [(number[a], number[b]) for a, b in graph.edges]}, TABLE)
    numbered = [({"X": [number[x]], "Z": [number[z] for z in given]}, number[y]) for x, y, given in asked]

    def ours() -> list[bool]:
        return [model.separated(x, y, given) for x, y, given in asked]

    def theirs() -> list[bool]:
        return [y not in ciflypy.reach(peer, sets, TABLE) for sets, y in numbered]

    require_same(name, ours(), theirs())
    mine, other = medians(ours, theirs, rounds=15)
    return Row(f"bare verdict: {name}", mine / len(asked), "ciflypy", other / len(asked))


def with_evidence(name: str, model: Model) -> Row:
    asked, peer = queries(model, 200), model.to_networkx()

    def ours() -> list[bool | None]:
        return [model.independent(*query).value for query in asked]

    def theirs() -> list[bool]:
        return [nx.is_d_separator(peer, *query) for query in asked]

    require_same(name, ours(), theirs())
    mine, other = medians(ours, theirs, rounds=3)
    return Row(f"with checked evidence: {name}", mine / len(asked), "networkx, bare", other / len(asked))

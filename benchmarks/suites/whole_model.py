"""Questions about a whole model: `pairwise` and `cpdag` beside their peers, and the others alone."""

import warnings
from collections.abc import Iterator

import ciflypy
import networkx as nx

from benchmarks import graphs
from benchmarks.harness import Inputs, Row, medians, require_same
from dagproof import Model, questions

# Larger graphs have too many pairs for the peers to finish.
MAX_NODES = {"ciflypy": 250, "networkx": 80}

ANCESTORS = ciflypy.Ruletable(
    """
    EDGES --> <--
    SETS X
    START <-- AT X
    OUTPUT ...
    ... | <-- | true
    """,
    table_as_string=True,
)
# What X reaches among the ancestors A, where only colliders let a walk through Z.
REACH = ciflypy.Ruletable(
    """
    EDGES --> <--
    SETS X, Z, A
    START <-- AT X
    OUTPUT ...
    --> | <-- | next in A
    ... | ... | next in A and current not in Z
    """,
    table_as_string=True,
)


def run(inputs: Inputs) -> Iterator[Row]:
    models = inputs.networks()
    generated = {
        "random, 200 nodes": graphs.sparse(200),
        "deep, 200 nodes": graphs.deep(200),
        "dense, 60 nodes": graphs.dense(60),
        "hub, 200 nodes": graphs.hub(200),
        "random, 10,000 nodes": graphs.sparse(10_000),
    }
    models |= {name: Model.parse(graphs.program(arrows)) for name, arrows in generated.items()}
    for name, model in models.items():
        yield from pairwise(name, model)
    for name, model in models.items():
        yield from cpdag(name, model)
    if file := inputs.file("sebastiani_2005.dagitty"):
        yield from alone("sebastiani_2005", Model.load(file), ["implied?"])
    for name in filter(models.__contains__, ("munin", "deep, 200 nodes")):
        yield from alone(name, models[name], _assorted(models[name]))


def pairwise(name: str, model: Model) -> Iterator[Row]:
    graph = model.theory.graph
    if len(graph) > MAX_NODES["ciflypy"]:
        return
    order, number, digraph = graph.order, graph.rank, model.to_networkx()
    pairs = [(a, b) for place, b in enumerate(order) for a in order[:place] if not graph.adjacent(a, b)]
    numbered = [(number[a], number[b]) for a, b in pairs]
    peer = ciflypy.Graph({"-->": [(number[a], number[b]) for a, b in graph.edges]}, REACH)

    def ours() -> list[list[str]]:
        return [statement["given"] for statement in questions.implications.pairwise(model.theory).value]

    def with_ciflypy() -> list[list[int]]:
        found = []
        for a, b in numbered:
            area = ciflypy.reach(peer, {"X": [a, b]}, ANCESTORS)
            cut = [node for node in area if node != a and node != b]
            for end in (b, a):
                cut = list(
                    set(cut).intersection(ciflypy.reach(peer, {"X": [end], "Z": cut, "A": area}, REACH))
                )
            found.append(cut)
        return found

    def with_networkx() -> list[set[str] | None]:
        return [nx.find_minimal_d_separator(digraph, b, a) for a, b in pairs]

    answers = list(map(set, ours()))
    require_same(name, answers, [{order[node] for node in cut} for cut in with_ciflypy()])
    peers = {"ciflypy": with_ciflypy}
    if len(graph) <= MAX_NODES["networkx"]:
        require_same(name, answers, with_networkx())
        peers["networkx"] = with_networkx
    mine, *others = medians(ours, *peers.values(), rounds=5 if len(graph) < 100 else 3)
    yield from (Row(f"pairwise: {name}", mine, *peer) for peer in zip(peers, others, strict=True))


def cpdag(name: str, model: Model) -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):
        import causaldag
        from pgmpy.base import DAG

    graph = model.theory.graph
    theirs, slow = causaldag.DAG(set(graph.nodes), set(graph.edges)), DAG(graph.edges)

    def ours() -> list[list[str]]:
        return questions.equivalence.cpdag(model.theory).value["directed"]

    compelled = set(map(tuple, ours()))
    require_same(name, compelled, theirs.cpdag().arcs)
    mine, other = medians(ours, theirs.cpdag, rounds=15)
    yield Row(f"cpdag: {name}", mine, "causaldag", other)
    if len(graph) < 2_000:
        require_same(name, compelled, set(slow.to_pdag().directed_edges))
        mine, other = medians(ours, slow.to_pdag, rounds=3)
        yield Row(f"cpdag: {name}", mine, "pgmpy", other)


def alone(name: str, model: Model, asked: list[str]) -> Iterator[Row]:
    """Through the language: the value, and then the value with its checked explanation."""
    for question in asked:
        word = question.split("(")[0].rstrip("?")
        bare, explained = medians(
            lambda text=question: model.ask(text).value,
            lambda text=question: model.ask(text).data(),
            rounds=3,
        )
        yield Row(f"{word}: {name}", bare)
        yield Row(f"{word}, explained: {name}", explained)


def _assorted(model: Model) -> list[str]:
    graph = model.theory.graph
    outcome = max(graph.order, key=lambda node: len(graph.with_ancestors([node])))
    cause = max(graph.parents[outcome], key=graph.rank.__getitem__)
    effect = f"{cause} -> {outcome}"
    whole = ["markov?", "vstructures?", "cpdag?", "equivalents?"]
    return [*whole, f"adjust({effect} | parents({cause}))?", f"instruments({effect})?"]

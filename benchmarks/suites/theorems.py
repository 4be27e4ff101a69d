"""`forall` and `find`. No other tool proves such theorems; the peer for `find` is a loop over networkx."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from random import Random

import networkx as nx

from benchmarks.harness import Inputs, Row, cpu_time, medians, require_same
from benchmarks.statements import random_statement
from dagproof import Model

STATEMENTS = 1_000
QUESTIONS = {
    "The local Markov property": "forall V: V _||_ nondescendants(V) - parents(V) | parents(V)?",
    "The Markov blanket": "forall V: V _||_ rest() | blanket(V)?",
    "A proof by cases": "forall X, Y if not adjacent(X, Y): X _||_ Y | parents(X), parents(Y)?",
    "The blanket without co-parents, refuted": "forall V: V _||_ rest() | parents(V) + children(V)?",
    "find, 6 variables": "find A _||_ B and A not _||_ B | C and D _||_ E | F and D not _||_ E?",
    "find, 6 variables, none": "find A _||_ B | C, D and A _||_ E, F | C, D and A not _||_ B, E | C, D?",
}
FIVE = "find A _||_ B and A not _||_ B | C and D _||_ E | C and D not _||_ E?"


def run(_: Inputs) -> Iterator[Row]:
    model = Model.parse("")
    for task, question in QUESTIONS.items():
        yield Row(
            f"{task}, with its proof", *medians(lambda question=question: str(model.ask(question)), rounds=3)
        )
    require_same("find", len(model.ask(FIVE).value["edges"]), _fewest_arrows_by_networkx())
    ours, theirs = medians(lambda: str(model.ask(FIVE)), _fewest_arrows_by_networkx, rounds=1)
    yield Row("find, 5 variables, with its proof and the count", ours, "networkx, every DAG", theirs)
    yield _random_statements(model)


def _random_statements(model: Model) -> Row:
    random, start, outcomes = Random(0), cpu_time(), Counter()
    for _ in range(STATEMENTS):
        answer = model.ask(random_statement(random))
        vacuous = answer.value and "No DAG meets the conditions" in str(answer)
        outcomes[
            {True: "proved", False: "refuted", None: "undecided"}[answer.value] + " vacuously" * bool(vacuous)
        ] += 1
    tally = ", ".join(
        f"{outcomes[key]} {key}" for key in ("proved", "proved vacuously", "refuted", "undecided")
    )
    return Row(f"A random statement (of {STATEMENTS:,}: {tally})", (cpu_time() - start) / STATEMENTS)


def _fewest_arrows_by_networkx() -> int:
    wanted = (("A", "B", "", True), ("A", "B", "C", False), ("D", "E", "C", True), ("D", "E", "", False))
    pairs, sizes = list(combinations("ABCDE", 2)), []
    for directions in product((0, 1, -1), repeat=len(pairs)):
        graph = nx.DiGraph(pair[::way] for pair, way in zip(pairs, directions, strict=True) if way)
        graph.add_nodes_from("ABCDE")
        if nx.is_directed_acyclic_graph(graph) and all(
            nx.is_d_separator(graph, x, y, set(given)) == separated for x, y, given, separated in wanted
        ):
            sizes.append(len(graph.edges))
    return min(sizes)

"""The local Markov statements of a graph, as a derivation may cite them."""

from dagproof.core.graph import Graph
from dagproof.core.relatives import descendants, nondescendants
from dagproof.core.statement import Statement
from dagproof.grading.facts import relatives_of
from dagproof.grading.findings import named


def markov_fault(graph: Graph, statement: Statement) -> str:
    """Why this is not a local Markov statement or a part of one, either way round. "" if it is."""
    dag, faults = graph.canonical, []
    if not all(name in dag for name in statement.variables):
        return "there is no graph with these variables"
    for left, right, given in (form for form in (statement, statement.swapped()) if len(form.left) == 1):
        parents = dag.parents[min(left)]
        if given != set(parents):
            faults.append(f"{relatives_of('parent', left, set(parents))}, and this gives {named(given)}")
        elif below := right & descendants(dag, left):
            faults.insert(0, f"the descendants of {named(left)} include {named(below)}")
        else:
            return ""
    return faults[0] if faults else "a local Markov statement has one variable on a side"


def markov_statements(graph: Graph, line: Statement) -> list[Statement]:
    """Those that a line may rest on unquoted: each whole, and cut down to the line's variables."""
    dag, found = graph.canonical, []
    for node in sorted(line.variables.intersection(dag.nodes)):
        others = nondescendants(dag, {node}).difference(dag.parents[node])
        found += [
            Statement.of([node], right, dag.parents[node])
            for right in (others, others & line.variables)
            if right
        ]
    return found

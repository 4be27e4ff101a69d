"""Hypothesis strategies for small diagrams and questions about them."""

from itertools import combinations

from hypothesis import strategies as st

from oracles import Diagram


@st.composite
def diagrams(draw, max_nodes=7, *, bidirected=True, latent=False, min_nodes=2):
    nodes = "ABCDEFGHIJKL"[: draw(st.integers(min_nodes, max_nodes))]
    pairs = list(combinations(draw(st.permutations(nodes)), 2))
    density = draw(st.integers(2, 6))
    edges = [pair for pair in pairs if draw(st.integers(0, 9)) >= 10 - density]
    hidden = draw(st.lists(st.sampled_from(pairs), unique=True, max_size=2 if bidirected else 0))
    unmeasured = draw(st.lists(st.sampled_from(nodes), unique=True, max_size=min(2, len(nodes) - 2) * latent))
    return Diagram(tuple(nodes), tuple(edges), tuple(hidden), tuple(unmeasured))


@st.composite
def queries(draw, diagram_strategy=None):
    """A diagram and three disjoint lists of its nodes: left, right and given."""
    diagram = draw(diagrams() if diagram_strategy is None else diagram_strategy)
    x, y, *others = draw(st.permutations(diagram.nodes))
    seats = {"left": [x], "right": [y], "given": [], "none": []}
    for node in others:
        seats[draw(st.sampled_from(["none"] * 4 + ["given"] * 4 + ["left", "right"]))].append(node)
    return diagram, seats["left"], seats["right"], seats["given"]

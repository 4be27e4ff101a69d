import pygraphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dagproof import Model, formats
from dagproof.core.errors import DagproofError, LimitError, Source


def described(theory):
    """Such as "A>B B<>C D latent:A": arrows, variables that have none, and marks."""
    graph = theory.graph
    return {
        *(f"{a}>{b}" for a, b in graph.edges),
        *("<>".join(sorted(pair)) for pair in graph.bidirected),
        *(node for node in graph.nodes if not graph.neighbours[node]),
        *(f"{mark}:{v}" for mark, vs in {"latent": graph.latent, **theory.marks()}.items() for v in vs),
    }


BIF = """// made by a tool
network "a net" { property "note {" ; }
variable rain { type discrete [ 2 ] { yes, no }; property url = http://example.org; }
variable wet-grass { type discrete[2] { <5, a/b }; /* } */ }
variable "the hose" { type discrete[2] { "on" "off" }; }
probability ( rain ) { table 0.2, 0.8; }
"""
GML = 'graph [ directed 1 node [ id 0 label "X" ] node [ id 1 label "Y" ] edge [ source 0 target 1 ] ]'

SAMPLES = {
    # dagitty
    "dag{x[e]y[o]z[u]x<-z->y<-x}": "z>x, z>y, x>y, exposure:x, outcome:y, latent:z",
    "dag { x -> {a -> b} }": "x>a, x>b, a>b",
    'dag {\nbb="0,0,1,1"\n"a b" [adjusted,pos="1,2"]\n"a b" <-> 2.c [pos="1,1"]\n}': "2.c<>a b, adjusted:a b",
    "dag { a [l] b [unobserved] c [source] d [target] e [a] f [s] }": (
        "a, b, c, d, e, f, latent:a, latent:b, exposure:c, outcome:d, adjusted:e, selected:f"
    ),
    "dag { x -> y [beta=-.6]; y -> z [beta=1e-3] }": "x>y, y>z",
    "dag { a -> b, c -> d -> e, f <- {g, h}, }": "a>b, c>d, d>e, g>f, h>f",
    'dag { graph [bb="0,0,1,1"] node -> edge; node [latent] }': "node>edge, latent:node",
    "# a title\nDAG study {\n  âge → “x y” # why\n}\n": "âge>x y",
    "graph { X <- A -> Y }": "A>X, A>Y",
    "X E @0.1,0.2\nY O @1,2\nold%20age A @1,1\nU U @0,0\n\nX Y @1,1 U\nold%20age X\nU X\n": (
        "X>Y, U<>X, old age>X, exposure:X, outcome:Y, adjusted:old age, latent:U"
    ),
    "A 1\nB 1\n\n0 1\n0 0\n": "A>B",
    # R and Markdown
    "library(dagitty)\ng <- dagitty('dag { \"a b\" -> c }')\nplot(g)": "a b>c",
    'g <- dagitty::dagitty( "dag{ \\"a b\\" -> c }" )': "a b>c",
    'dagitty("X -> M -> Y")': "X>M, M>Y",
    "grViz(\"digraph { a [label='An a'] a -> b }\")": "a>b",
    "# Notes\n```python\nx = 1\n```\n```mermaid\ngraph TD\nA-->B\n```\n": "A>B",
    # DOT
    '/* c */ strict digraph "my graph"\n// c\n{ a -> b; rankdir=LR\n# 1 "x"\n}': "a>b",
    "digraph { a -> b [dir=back]; c -> d [dir=both]; edge [dir=back]; e -> f; g -> h [dir=forward] }": (
        "b>a, c<>d, f>e, g>h"
    ),
    "digraph { subgraph cluster_1 { label=x; edge [dir=both]; a -> b } b -> c }": "a<>b, b>c",
    "digraph { a -> b [style=invis]; a -> c; spacer [style=invis]; spacer -> a [style=invis] }": "a>c, b",
    "digraph { p [style=invis]; a -> p [arrowhead=none]; p -> b }": "a>p, p>b",
    "digraph { a -> b [dir=both arrowtail=none]; c -> d [dir=both][arrowhead=none] }": "a>b, d>c",
    'digraph { a:out:e -> b:"in", c; a [label=<<b>A</b> &gt; 1>, target="_blank"] }': "a>b, a>c",
    'digraph { NODE [shape=box] "node" -> "a" + "b" -> -1.5 }': "node>ab, ab>-1.5",
    'digraph { U [observed="no"]; V [observed=yes]; {node [latent=true] W} X [latent=false] }': (
        "U, V, W, X, latent:U, latent:W"
    ),
    "graph G { a -- b [dir=forward] }": "a>b",
    # GML
    GML: "X>Y",
    'Creator "igraph"\nVersion 1\n' + GML.replace("label", "name"): "X>Y",
    'graph[directed 1 node[id T] node[id "é" observed "no"]' + 'edge[source "é" target T]' * 2 + "]": (
        "é>T, latent:é"
    ),
    # BIF
    BIF + 'probability(wet-grass|rain, "the hose") { (yes, on) 1, 0; }': "rain>wet-grass, the hose>wet-grass",
    BIF + 'probability ( "wet-grass" "rain" ) { //1 }\n table 1 0; }': "rain>wet-grass, the hose",
    # bnlearn
    "[A][C|A:old age]\n  [old age]\n": "A>C, old age>C",
    '[1] "[A][B|A]"': "A>B",
    'dag = model2network(paste0("[A][B|A]",\n  "[C|B]"))': "A>B, B>C",
    # Tetrad
    "Graph Nodes:\nA;(L);B:1\n\nGraph Edges:\n1. L --> A dd nl\n2. B:1 <-- L\n3. A <-> B:1 [no]:1;\n": (
        "L>A, L>B:1, A<>B:1, latent:L"
    ),
    "A report\nGraph Nodes:\nx,y,z\n\nGraph Edges:\n1. x --> y\n\nGraph Attributes:\nBIC: -1.5\n": "x>y, z",
    "Graph Edges:\n1. x --> y\n2. y --> dd\n": "x>y, y>dd",
    # Mermaid
    "graph LR A[age (years)] -->\n B": "A>B",
    "graph TD;A-->B;B-->C;": "A>B, B>C",
    "---\ntitle: T\n---\n%%{init: {\n}}%%\nflowchart LR\n  %% c\n  a & b-c ==> d -.-> e <--> f\n": (
        "a>d, b-c>d, d>e, e<>f"
    ),
    "graph TB\n A -- so --> B -->|so| C -. so .-> D == so ==> E ---> F ~~~ G": "A>B, B>C, C>D, D>E, E>F, G",
    'graph LR\n A(["a (x)"]) --> B{{b}}:::outcome --> C((c; d)) --> D>d] --> E@{ shape: circle }': (
        "A>B, B>C, C>D, D>E"
    ),
    "graph LR\nsubgraph S [Some]\ndirection TB\nA --> endpoint\nend\nstyle A fill:#f9f\nclass A latent;": (
        "A>endpoint"
    ),
    "graph LR\nA e1@--> B\ne1@{ animate: true }\nlinkStyle 0 stroke:red\nclassDef x fill:#fff;": "A>B",
}


@pytest.mark.parametrize("text", SAMPLES)
@pytest.mark.parametrize("name", ["model.txt", "model.dag"])
def test_a_format_is_known_by_its_content(text, name):
    assert described(formats.read(Source(text, name))) == set(SAMPLES[text].split(", "))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "graph?",
        "dag -> graph",
        "network -> {a, b}",
        "variable\n{a, b} -> c",
        "latent U\n\nU -> X",
        "exposure E\nE -> O",
        "[A, B] -> C",
        "dag { X -> Y }\nX _||_ Y?",
        "dag { X -> Y }; model two { X }",
        "# from dagitty('dag { A }')\nnote \"dagitty('dag { B }')\"\nX -> Y",
    ],
)
def test_our_own_language_is_left_alone(text):
    assert formats.read(Source(text, "model.dag")) is None


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("pdag { a -> b }", "it is a pdag", 1),
        ("\nmag { a -> b }", "it is a mag", 2),
        ("pag { a @-> b }", "it is a pag", 1),
        ("dag {\na -- b }", "a -- b is undirected", 2),
        ("dag {\na @-> b }", "circle", 2),
        ("dag { a <-> a }", "to itself", 1),
        ("dag { a -> b\nb -> a }", "cycle", 2),
        ("dag { a -> b, c }", "not clear", 1),
        ("dag { covid-19 -> b }", "did not expect", 1),
        ("dag { a -> b\n", "ends too soon", 1),
        ('dag {\n"" -> b }', "empty", 2),
        ("digraph { a -> b [dir=none] }", "undirected", 1),
        ("digraph { a -> b [arrowhead=none] }", "undirected", 1),
        ("digraph { a -> b [dir=both, arrowtail=odot] }", "circle", 1),
        ("x <- 1\ndagitty('dag{a}')\ndagitty('dag{b}')", "2 graphs", 3),
        ("x <- 1\ndagitty('dag{\na -- b}')", "undirected", 3),
        ("X E\nY O\n\nX Z\n", "no variable named Z", 4),
        ("X E\nY\n", "role", 2),
        (GML.replace("directed 1", ""), "undirected", 1),
        (GML.replace('"Y"', '"X"'), "both named X", 1),
        (GML.replace("target 1", "target 2"), "undefined target", 1),
        ("graph [\nnode [ id ; ]\n]", "not valid GML", 2),
        ("graph [ node 1 ]", "not valid GML", 1),
        (BIF + "probability ( wet-grass | rian ) { }", "no variable named rian", 7),
        ("network empty { }", "no variables", 1),
        ("[A][B|A][B]", "given twice", 1),
        ("[A]\n[B|C]", "no variable named C", 2),
        ("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A o-> B", "circle", 5),
        ("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A --- B", "undirected", 5),
        ("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A --> B\n2. A => B", "did not expect", 6),
        ("graph LR\nA --- B", "undirected", 2),
        ("graph LR\nA -- so --- B", "undirected", 2),
        ("graph LR\nA --x B", "cross", 2),
        ("graph LR\nsubgraph S\nA\nend\nS --> B", "subgraph", 5),
    ],
)
def test_errors_name_the_file_the_line_and_the_cause(text, cause, line):
    with pytest.raises(DagproofError, match=cause) as raised:
        formats.read(Source(text, "theirs.txt"))
    assert raised.value.span.place.startswith(f"theirs.txt, line {line},")


def test_the_ending_decides_where_the_content_does_not():
    assert described(formats.read(Source("a -> {b c}", "m.DAGITTY"))) == {"a>b", "a>c"}
    assert described(formats.read(Source("graph\na --> b", "m.mmd"))) == {"a>b"}
    for name, cause in (("m.dot", "no graph"), ("m.xdsl", "does not read")):
        with pytest.raises(DagproofError, match=cause):
            formats.read(Source("some words", name))


def test_a_pasted_graph_replaces_the_model_and_keeps_its_place():
    assert described(Model.parse("A -> B; dag { X [e] X -> Y }; Y -> Z").theory) == {
        "X>Y",
        "Y>Z",
        "exposure:X",
    }
    with pytest.raises(DagproofError, match="line 2, column 9"):
        Model.parse("A -> B\ndag { X -- Y }")


def test_limits():
    fan = "{" + " ".join(f"v{n}" for n in range(1500)) + "}"
    for text in (f"dag {{ {fan} -> {fan} }}", "dag " + "{" * 5000 + "}" * 5000):
        with pytest.raises(LimitError):
            formats.read(Source(text))


NODES = st.sampled_from(["a", "b2", "_c", '"d e"', '"f\\"g"', "7", "a:p", "é"])
ENDS = st.one_of(NODES, st.lists(NODES, min_size=1, max_size=3).map(lambda some: f"{{{' '.join(some)}}}"))
CHAINS = st.lists(ENDS, min_size=1, max_size=3).map(" -> ".join)
STATEMENTS = st.one_of(CHAINS, CHAINS.map("subgraph {{ rank=same; {} }}".format), st.just("node [shape=box]"))


@given(st.lists(STATEMENTS, max_size=3), st.sampled_from(["; ", "\n", " // a -> b\n"]))
def test_dot_is_read_as_graphviz_reads_it(statements, separator):
    text = f"digraph {{ {separator.join(statements)} }}"
    theirs = pygraphviz.AGraph(string=text)
    arrows = {tuple(edge) for edge in theirs.edges()}
    try:
        graph = formats.read(Source(text)).graph
    except DagproofError as error:
        assert arrows >= set(zip(error.cycle, error.cycle[1:], strict=False))
    else:
        assert (set(graph.nodes), set(graph.edges)) == (set(theirs.nodes()), arrows)


@settings(max_examples=600)
@given(st.sampled_from(list(SAMPLES)), st.data())
def test_damaged_files_give_a_model_or_an_error_inside_the_file(text, data):
    cut = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text("{}[]()<>\"'\\-|:;,@#%=&\n a1\0", max_size=3))
    damaged = text[:cut] + patch + text[cut + data.draw(st.integers(0, 12)) :]
    try:
        formats.read(Source(damaged, "m.txt"))
    except DagproofError as error:
        assert error.span.source.text == damaged
        assert 0 <= error.span.start <= len(damaged)

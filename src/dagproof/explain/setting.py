"""Presents a model as an exercise does: what is given, and nothing that follows from it."""

from collections.abc import Iterator

from dagproof.core.graph import Graph
from dagproof.core.theory import Theory
from dagproof.explain.document import Block, Figure, Item, Name, Paragraph, Text
from dagproof.explain.phrases import counted, joined, link, names, say, series

# More arrows than this are easier to take from the figure.
MAX_ARROWS_LISTED = 14

_MARKS = {
    "exposure": "The exposure is {}.",
    "outcome": "The outcome is {}.",
    "adjusted": "Every adjustment set must hold {}.",
    "selected": "The sample is selected on {}.",
}


def setting(theory: Theory, name: str = "") -> Iterator[Block]:
    if graph := theory.graph:
        subject = say("Model {} is", Name(name)) if name else say("Consider")
        marks = [say(_MARKS[mark], names(marked)) for mark, marked in theory.marks().items() if marked]
        yield Paragraph(joined([say("{} the DAG {}.", subject, _contents(graph)), *_hidden(graph), *marks]))
        caption = say("Model {}", Name(name)) if name else Text()
        yield Figure.of(graph, caption)._replace(conditioned=theory.selected, essential=True)
    assumed = [say("{}", premise) for premise in theory.premises]
    assumed += [say("the distribution is strictly positive")] * theory.positive
    if assumed:
        yield Paragraph(say("Assume that {}.", series(assumed)))
    if theory.user_rules:
        yield Paragraph(say("These further rules may be used:"))
    for rule in theory.user_rules:
        yield Item(say("{}: {} ⇒ {}", rule.name, series(rule.premises), rule.conclusion))


def _contents(graph: Graph) -> Text:
    links = [link(a, "->", b) for a, b in graph.edges] + [link(a, "<->", b) for a, b in graph.bidirected]
    if len(links) > MAX_ARROWS_LISTED:
        return say("below, of {} and {}", counted(len(graph), "variable"), counted(len(links), "arrow"))
    alone = [node for node in graph.nodes if not graph.neighbours[node]]
    if not links:
        return say("on {}, with no arrows", names(alone))
    return say(
        "with {}{}", series(links), say(", and with no arrow at {}", names(alone, "or")) if alone else ""
    )


def _hidden(graph: Graph) -> Iterator[Text]:
    if graph.latent:
        yield say("{} {} not measured.", names(graph.latent), "is" if len(graph.latent) == 1 else "are")
    if graph.bidirected:
        yield say("A two-headed arrow stands for a hidden common cause.")

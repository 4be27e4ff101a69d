"""Short proofs that stand under one step of a longer answer, and lists of things that are so proved."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from dagproof.core.blocking import Conditioning
from dagproof.core.graph import Graph
from dagproof.core.kernel.separation import OpenPath
from dagproof.core.kernel.separators import Demand
from dagproof.explain.blocking import judged_path, path_figure
from dagproof.explain.document import Block, Conclusion, Explanation, Item, Listing, Paragraph, Step, Text
from dagproof.explain.phrases import Piece, braces, counted, joined, names, say, series, side
from dagproof.rulebook import blocking_rules

# In a longer list the members are checked, but their proofs would bury them.
MAX_ARGUED = 12

Member = TypeVar("Member")


def open_path_line(graph: Graph, evidence: OpenPath) -> Text:
    conditioning = Conditioning(blocking_rules(), graph, evidence.statement.given)
    return judged_path(conditioning, evidence.path, evidence.descents)


def open_path_proof(graph: Graph, evidence: OpenPath) -> Iterator[Block]:
    yield Item(open_path_line(graph, evidence))
    yield path_figure(Conditioning(blocking_rules(), graph, evidence.statement.given), evidence.path)


def inseparable(graph: Graph, demand: Demand, evidence: OpenPath) -> Iterator[Block]:
    """Why no set meets a demand."""
    left, right, given = demand.statement
    rulings = list(Conditioning(blocking_rules(), graph, evidence.statement.given).rulings(evidence.path))
    passes = {node for node, ruling in rulings if ruling.role != "collider"}
    if len(passes) < len(rulings):
        template = (
            "If any set that may be used separated {} from {}, so would the set of all the ancestors "
            "of {} that may be used, which is {}. But that set leaves a path open."
        )
        ends = names(left | right | given)
        yield Step(say(template, side(left), side(right), ends, braces(evidence.statement.given)))
    else:
        yield Step(say("One path stays open under every set that may be used."))
    yield from open_path_proof(graph, evidence)
    excuses = (passes & graph.latent, "not measured"), (passes - graph.latent, "forbidden")
    reasons = [say("{} {} {}", names(nodes), is_or_are(nodes), why) for nodes, why in excuses if nodes]
    if reasons:
        yield Step(say("Conditioning on {} would block it, but {}.", names(passes, "or"), series(reasons)))


def if_any_set(evidence: OpenPath, kind: str) -> Text:
    """To follow "no set separates them", where the evidence conditions on all the ancestors of this kind."""
    if len(evidence.path.nodes) == 2:
        return say(", since they are adjacent")
    return say(": if one did, so would their {} ancestors, {}", kind, braces(evidence.statement.given))


def is_or_are(things: Iterable[object]) -> str:
    return "is" if len(list(things)) == 1 else "are"


def argued_list(
    members: Iterable[Member],
    noun: str,
    shown: Callable[[Member], Piece],
    argued: Callable[[Member], Iterable[Block]],
    hint: str,
) -> Explanation:
    """Each member with its proof or, if they are many, a plain list. `hint` sums the proofs up."""
    members = iter(members)
    first = list(islice(members, MAX_ARGUED + 1))
    if len(first) <= MAX_ARGUED:
        yield from chain.from_iterable(map(argued, first))
        yield Conclusion(say("{}: {}.", counted(len(first), noun), joined(map(shown, first), "; ")))
        return
    template = "There are too many {}s to prove one by one, but they have been checked: {}."
    yield Paragraph(say(template, noun, hint))
    items = (Item(say("{}", shown(member))) for member in chain(first, members))
    yield Listing(items, f"{noun}s", lambda count: say("{}.", counted(count, noun)))

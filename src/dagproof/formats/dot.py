"""Reads Graphviz's DOT and dagitty, which is a dialect of it. An edge is taken as it is drawn."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from dagproof.core.errors import LimitError, ParseError, Source, Span
from dagproof.core.theory import ALL_MARKS, Theory
from dagproof.formats.sketch import Sketch, arrow_between, not_a_dag
from dagproof.language.grammars import parse, span_of
from dagproof.language.parser import MAX_NESTING

_HINT = 'a graph reads dag { X -> Y } or digraph { X -> Y }; a name with other signs goes in "quotes"'
_CLASSES = {
    "pdag": "a pdag, which stands for a class of DAGs",
    "mag": "a mag, whose edges show ancestry and not direct causes",
    "pag": "a pag, which stands for a class of ancestral graphs",
}
_ALIASES = {
    "l": "latent",
    "u": "latent",
    "unobserved": "latent",
    "e": "exposure",
    "source": "exposure",
    "o": "outcome",
    "target": "outcome",
    "a": "adjusted",
    "s": "selected",
}
_UNICODE_ARROWS = {"→": "->", "←": "<-", "↔": "<->"}
_NO = ("no", "false", "0")

# dagitty's attributes need no value.
Attributes = dict[str, str | None]


class _Name(NamedTuple):
    text: str
    span: Span
    quoted: bool


class _Block(NamedTuple):
    chains: list["_Chain"]
    span: Span


class _Chain(NamedTuple):
    """One statement. With no arrows, its attributes belong to its nodes."""

    ends: tuple[list[_Name] | _Block, ...]
    arrows: list[tuple[str, Span]]
    attributes: Attributes


def read(source: Source) -> Theory:
    header, chains = parse("dot", _Builder, source, lambda _: _HINT)
    kind = re.findall(r"[a-z]+", header.text.lower().removeprefix("strict"))[0] if header else "dag"
    if kind in _CLASSES:
        raise not_a_dag(f"it is {_CLASSES[kind]}", header)
    if not header and not any(chain.arrows for chain in chains):
        raise ParseError("there is no graph in this text", _HINT)
    reader = _Reader(graphviz=kind != "dag")
    reader.block(chains, {"node": {}, "edge": {}, "graph": {}}, 0)
    return reader.finished()


class _Reader:
    def __init__(self, *, graphviz: bool) -> None:
        self._keywords = ("node", "edge", "graph") if graphviz else ("graph",)
        self._graphviz = graphviz
        self._sketch = Sketch()
        self._nodes: dict[str, Attributes] = {}
        self._links: list[tuple[list[str], str, list[str], Span, Attributes]] = []

    def block(self, chains: list[_Chain], defaults: dict[str, Attributes], depth: int) -> list[str]:
        """Takes in the statements between two braces, and returns the nodes that they name."""
        members: list[str] = []
        for chain in chains if self._graphviz else (part for whole in chains for part in _split(whole)):
            if keyword := self._keyword(chain):
                defaults = {**defaults, keyword: defaults[keyword] | chain.attributes}
                continue
            ends = [self._end(end, defaults, depth) for end in chain.ends]
            members += (name for end in ends for name in end)
            attributes = defaults["edge"] | chain.attributes
            for starts, (arrow, span), stops in zip(ends, chain.arrows, ends[1:], strict=False):
                self._links.append((starts, arrow, stops, span, attributes))
            if not chain.arrows:
                for name in ends[0]:
                    self._nodes[name] |= chain.attributes
        return list(dict.fromkeys(members))

    def finished(self) -> Theory:
        sketch = self._sketch
        unseen = {name for name, attributes in self._nodes.items() if _is_invisible(attributes)}
        joined: set[str] = set()
        for starts, arrow, stops, span, attributes in self._links:
            if _is_invisible(attributes):
                continue
            if self._graphviz and arrow in ("->", "--") and attributes:
                arrow = _as_drawn(arrow, attributes, runs_on=unseen.issuperset(stops))
            sketch.connect(starts, arrow, stops, span)
            joined.update(starts, stops)
        for name, attributes in self._nodes.items():
            if name in unseen and name not in joined:
                del sketch.nodes[name]
            else:
                for mark in marks_of(attributes):
                    sketch.marked[mark].add(name)
        return sketch.finished()

    def _keyword(self, chain: _Chain) -> str | None:
        """The word of a statement that sets defaults, such as `edge [dir=back]`."""
        first = chain.ends[0]
        if chain.arrows or isinstance(first, _Block) or len(first) > 1 or first[0].quoted:
            return None
        word = first[0].text.lower() if self._graphviz else first[0].text
        return word if word in self._keywords else None

    def _end(self, end: list[_Name] | _Block, defaults: dict[str, Attributes], depth: int) -> list[str]:
        if isinstance(end, _Block):
            if depth >= MAX_NESTING:
                raise LimitError(f"braces are nested more than {MAX_NESTING} deep", span=end.span)
            return self.block(end.chains, defaults, depth + 1)
        for name in end:
            if name.text not in self._nodes:
                self._nodes[self._sketch.declare(name.text, name.span)] = dict(defaults["node"])
        return [name.text for name in end]


def _split(chain: _Chain) -> Iterator[_Chain]:
    """In dagitty, A -> B, C -> D is two statements. Graphviz would join A to both B and C."""
    first, start = chain.ends[0], 0
    for place, end in enumerate(chain.ends):
        if chain.arrows and isinstance(end, list) and len(end) > 1:
            if len(end) > 2 or place in (0, len(chain.arrows)):
                hint = "put several variables in braces, as in Z -> {X W}, or end the statement with ;"
                raise ParseError("it is not clear which variables the arrow joins", hint, end[1].span)
            yield _Chain((first, *chain.ends[start + 1 : place], end[:1]), chain.arrows[start:place], {})
            first, start = end[1:], place
    yield _Chain((first, *chain.ends[start + 1 :]), chain.arrows[start:], chain.attributes)


def _is_invisible(attributes: Attributes) -> bool:
    return "invis" in (attributes.get("style") or "")


def _as_drawn(arrow: str, attributes: Attributes, *, runs_on: bool) -> str:
    """An edge into an invisible node `runs_on` through it, and so needs no head of its own."""
    direction = attributes.get("dir") or ("forward" if arrow == "->" else "none")
    tail = _tip(attributes.get("arrowtail")) if direction in ("back", "both") else ""
    head = _tip(attributes.get("arrowhead")) if direction in ("forward", "both") else ""
    return arrow if runs_on and not tail and not head else arrow_between(tail, head)


def _tip(shape: str | None) -> str:
    return {"none": "", "odot": "o"}.get(shape or "", ">")


def marks_of(attributes: Attributes) -> list[str]:
    """Aliases count only with no value, since Graphviz has a `target` of its own."""
    marks = []
    for key, value in attributes.items():
        if value is None:
            marks.append(_ALIASES.get(key, key))
        elif key == "observed":
            marks += ["latent"] * (value.lower() in _NO)
        elif value and value.lower() not in _NO:
            marks.append(key)
    return [mark for mark in marks if mark in ALL_MARKS]


def _unquoted(string: str) -> str:
    text = re.sub(r'\\(["\\])|\\\n', r"\1", string[1:-1])
    return " ".join(text.split()) if "\n" in text or "\t" in text else text


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, *parts: Any) -> tuple[Span | None, list[_Chain]]:
        return span_of(parts[0]) if len(parts) > 1 else None, parts[-1]

    def statements(self, *chains: _Chain | None) -> list[_Chain]:
        return [chain for chain in chains if chain]

    def option(self, _key: _Name, _value: _Name | Token) -> None:
        return None

    def chain(self, *parts: Any) -> _Chain:
        arrows = [(_UNICODE_ARROWS.get(sign, str(sign)), span_of(sign)) for sign in parts[1:-1:2]]
        return _Chain(parts[:-1:2], arrows, parts[-1])

    def nodes(self, *names: _Name) -> list[_Name]:
        return list(names)

    def block(self, opening: Token, chains: list[_Chain]) -> _Block:
        return _Block(chains, span_of(opening))

    def attributes(self, *pairs: tuple[str, str | None]) -> Attributes:
        return dict(pairs)

    def attribute(self, key: _Name, value: _Name | Token | None) -> tuple[str, str | None]:
        return key.text.lower(), value.text if isinstance(value, _Name) else value

    def name(self, *tokens: Token) -> _Name:
        quoted = tokens[0].type == "STRING"
        return _Name(
            "".join(map(_unquoted, tokens)) if quoted else str(tokens[0]), span_of(tokens[0]), quoted
        )

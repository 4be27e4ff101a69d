"""Tells which format a text is in, and where in the text the graph stands.

It runs on every load, so it only looks for each format's opening words.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dagproof.core.errors import DagproofError, Source, Span
from dagproof.language.commands import COMMANDS


class Found(NamedTuple):
    # The module that reads it.
    format: str
    span: Span
    # The span's text with any escapes of R undone. It keeps its length, so that places carry over.
    text: str


_ENDINGS = {
    ".dagitty": "dot",
    ".dot": "dot",
    ".gv": "dot",
    ".gml": "gml",
    ".bif": "bif",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}
_UNREAD_ENDINGS = (
    *(".bifxml", ".dne", ".dsc", ".graphml", ".json", ".net", ".xdsl", ".xml", ".xmlbif"),
    # A row such as X,Y would pass for two variables with no arrow.
    *(".csv", ".tsv"),
)

_COMMENTS = r"(?:\s++|%%\{(?s:.*?)\}%%|(?:#|//|%%)[^\n]*+|/\*(?s:.*?)\*/|---\n(?s:.*?)\n---)*+"
_OPENINGS = {
    "mermaid": r"(?:graph|flowchart(?:-elk)?) +(?:TB|TD|BT|RL|LR)\b(?!\s*\{)",
    "dot": rf'(?:strict\s+)?(?:digraph|graph|p?dag|[mp]ag)\b *(?:[\w.]+|"[^"]*")?{_COMMENTS}\{{',
    "gml": r'(?:(?:Creator|Version|comment)\s+(?:"[^"]*"|[\d.]+)\s+)*graph\s*\[',
    "bif": r'(?:network|variable)\b(?: *"[^"]*"\s*|(?: +[\w.][^\s{;]*+)+\s*| *)\{',
    "bnlearn": r"\[[^\[\]\n]+\]\s*(?:\[|\Z)",
    "old_dagitty": rf"(?!(?-i:{'|'.join(COMMANDS)}|find) )[\w%.()'-]+ (?-i:[EOAU]+|1)(?: @\S+)? *\n",
}
_OPENING = _COMMENTS + "(?:" + "|".join(f"(?P<{name}>{start})" for name, start in _OPENINGS.items()) + ")"

_FENCE = r"(?ms)^[ >]*```[^\n`]*\n(.*?)^[ >]*```"
_R_CALL = r"""(?m)^[^#"\n]*?\b(?:dagitty|grViz)\(\s*(?:x *= *)?(["'])((?:\\.|(?!\1)[^\\])*+)\1"""
_R_MODEL_STRING = r"""(?:["'](?:\[[^\[\]"'\n]+\]\s*)++["'][\s,]*)++"""
_BRACES = r'"(?:[^"\\]|\\[\s\S])*+"?|<[^<>{}]*+>|(?://|#)[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)|[{}]'


def recognise(source: Source) -> Found | None:
    """What the text holds comes before its ending. None means our own language."""
    text, ending = source.text, Path(source.name).suffix.lower()
    whole = Span(source, 0, len(text))
    if opened := _opened(text):
        ours = opened == "dot" and ending not in _ENDINGS and _goes_on_after_graph(text)
        return None if ours else Found(opened, whole, text)
    if embedded := list(_embedded(source)):
        if len(embedded) > 1:
            message = f"there are {len(embedded)} graphs in this file, and this is the second"
            raise DagproofError(message, "put the one to load in a file of its own", embedded[1].span)
        return embedded[0]
    if ending in _UNREAD_ENDINGS or text.startswith(("<?xml", "{\\rtf")):
        hint = (
            "write lines such as X -> Y in a plain .dag file, or export the graph as dagitty, DOT, GML, "
            "BIF (not its XML form), Mermaid, bnlearn or Tetrad text"
        )
        raise DagproofError(f"{source.name} is in a format that dagproof does not read", hint)
    return Found(_ENDINGS[ending], whole, text) if ending in _ENDINGS else None


def _opened(text: str) -> str | None:
    opening = re.match(_OPENING, text, re.IGNORECASE)
    return opening.lastgroup if opening else None


def _goes_on_after_graph(text: str) -> bool:
    """Whether the graph is only pasted at the head of a program."""
    depth = 0
    for token in re.finditer(_BRACES, text):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[0] == "}" and not depth:
            return not re.fullmatch(f";?{_COMMENTS}", text[token.end() :])
    return False


def _embedded(source: Source) -> Iterator[Found]:
    """The graphs in a Markdown page, an R script, or a report of Tetrad."""
    text = source.text
    if "```" in text:
        for fence in re.finditer(_FENCE, text):
            if opened := _opened(fence[1]):
                yield Found(opened, Span(source, *fence.span(1)), fence[1])
    if "dagitty(" in text or "grViz(" in text:
        for call in re.finditer(_R_CALL, text):
            yield Found("dot", Span(source, *call.span(2)), re.sub(r'\\"(.*?)\\"', r' "\1" ', call[2]))
    if "model2network" in text or "modelstring" in text or text.startswith(('"[', '[1] "[')):
        for strings in re.finditer(_R_MODEL_STRING, text):
            yield Found("bnlearn", Span(source, *strings.span()), strings[0])
    if ":" in text and (heading := re.search(r"(?mi)^[^\S\n]*Graph (?:Nodes|Edges):", text)):
        yield Found("tetrad", Span(source, heading.start(), len(text)), text[heading.start() :])

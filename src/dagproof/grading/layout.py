"""Finds the sentences of a proof, through labels, bullets, tables and hard-wrapped lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.markup import ITEM, MATH, unmarked
from dagproof.grading.tokens import Tagger, Token, at

# A shorter line without a full stop is taken to end where its writer meant it to.
MIN_WRAPPED_WIDTH, MAX_WRAPPED_WIDTH, MAX_RAGGEDNESS = 36, 80, 22

_MARK = r"\d{1,4}[a-z]?|[a-z]|[ivx]{1,4}|[A-Za-z]\d{1,3}|\*+"
_LABEL = re.compile(
    rf"[\s{MATH}&]*(?:(?i:step|line|case)\s*(?P<step>\d+|[A-Z])\s*(?:[.:,)–—-]|(?=\())"
    rf"|[(\[](?P<round>{_MARK})[)\]][.:]?(?!\s*(?:is|are|and|has|gives?|yields?|implies|says|with|[+&,])(?!\w)[^⫫]*(?:$|[a-z]{{3}}))"
    rf"|(?P<plain>{_MARK})(?:\)|\.(?!\w))|(?P<bare>\d{{1,3}})(?::|\s\s|\t|\s(?=[^a-z]*[⫫→←])))"
)
_TRAILING_LABEL = re.compile(rf"\(({_MARK})\)[\s{MATH}.,]*$")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(\w+\*?)\}")
_NUMBERED = ("align", "equation", "gather", "eqnarray")
_RULED = re.compile(r"[\s|:+=_*─-]*|\s*```\w*\s*")
_ENDED = re.compile(rf"[.!?:;][\s{MATH})\"”]*$")
_DANGLING = re.compile(
    rf"(?:[,({{→←↔⫫|]|\b(?:the|an|and|or|nor|of|to|is|are|not|by|at|that|which|since|because|so|but|we|its|from|with|has|no|neither|in|as))[\s{MATH}]*$"
)
_YES, _NO = ("yes", "y", "true", "✓", "✔", "✅"), ("no", "n", "false", "✗", "✘", "❌", "×")
_NONE = ("none", "∅", "{}")


class Sentence(NamedTuple):
    tokens: list[Token]
    # The number or letter of the item that it belongs to, and whether it is that item's first.
    label: str
    opens_item: bool
    asks: bool


@dataclass
class _Passage:
    label: str = ""
    lines: list[tuple[int, str]] = field(default_factory=list)


def sentences(text: str, first_line: int, tagger: Tagger) -> Iterator[Sentence]:
    for passage in _Layout(tagger).passages(text, first_line):
        tokens, start, depth = tagger.tag(passage.lines), 0, 0
        for place, token in enumerate(tokens, 1):
            depth = max(depth + token.means("_OPEN") - token.means("_CLOSE"), 0)
            if (token.tag == "STOP" and not depth) or place == len(tokens):
                words = [t.turned("SEMICOLON") if t.tag == "STOP" else t for t in tokens[start : place - (token.tag == "STOP")]]
                if words:
                    yield Sentence(words, passage.label, bool(passage.label) and not start, token.means("STOP", "?"))
                start = place


class _Layout:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._environments: list[str] = []
        self._items = self._equations = self._width = 0
        self._header: list[str] | None = None
        self._framed = False
        self._labels: set[str] = set()

    def passages(self, text: str, first_line: int) -> list[_Passage]:
        passages, rows = list[_Passage](), text.split("\n")
        lines, joinable = [unmarked(row) for row in rows], False
        self._width = min(max(map(len, lines)), MAX_WRAPPED_WIDTH)
        for index, (row, line) in enumerate(zip(rows, lines, strict=True)):
            number, within = first_line + index, self._enter(row)
            if _RULED.fullmatch(row) or not line.strip(f" \t{MATH}"):
                self._header, joinable = self._header if row.strip() else None, False
            elif cells := self._cells(line, within, following := [row for row in rows[index + 1 : index + 2] if "-" in row]):
                passages += self._row(cells, number, bool(following) and bool(_RULED.fullmatch(following[0])))
                joinable = False
            else:
                if within.rstrip("*") in (*_NUMBERED, "aligned", "array", "split"):
                    line = line.replace("&", " ")
                for part, item in enumerate(line.split(ITEM)):
                    label, rest = self._labelled(item, within, bool(part), row)
                    if joinable and not (part or label) and self._continues(passages[-1].lines[-1][1], lines[index:][:12]):
                        passages[-1].lines.append((number, rest))
                    elif passages and not label and not passages[-1].lines[-1][1].strip(f" {MATH}"):
                        passages[-1].lines.append((number, rest))
                    elif rest.strip() or label:
                        passages.append(_Passage(label, [(number, rest)]))
                joinable = bool(passages) and within.rstrip("*") not in _NUMBERED
        return passages

    def _enter(self, row: str) -> str:
        """The LaTeX environment that this row lies in."""
        within = self._environments[-1] if self._environments else ""
        for edge, name in _ENVIRONMENT.findall(row):
            if edge == "begin":
                self._environments.append(within := name)
                self._items *= name != "enumerate"
            elif self._environments:
                self._environments.pop()
        return within

    def _labelled(self, line: str, within: str, is_item: bool, row: str) -> tuple[str, str]:
        label, found = "", _LABEL.match(line)
        if found and not (found["plain"] and self._tagger.variable(found["plain"]) and found[0].endswith(".")):
            # What follows "Case 1" is supposed, not asserted.
            label, line = found[found.lastgroup or 0], "suppose " * ("case" in found[0].lower()) + line[found.end() :]
        elif "⫫" in line and (found := self._own_number(line)):
            label, line = found[1], line[: found.start()]
        elif is_item and within == "enumerate":
            label = str(items := self._items + 1)
            self._items = items
        elif within in _NUMBERED and "⫫" in line and not re.search(r"\\(?:tag|nonumber|notag)", row):
            self._equations += 1
            label = str(self._equations)
        self._labels.add(label.lower())
        return label.lower(), line

    def _own_number(self, line: str) -> re.Match[str] | None:
        """A mark after a formula, as in `X ⫫ Y (1)`, unless it cites an earlier line."""
        found = _TRAILING_LABEL.search(line)
        if not found or found[1].lower() in self._labels or self._tagger.variable(found[1]):
            return None
        return None if re.search(rf"(?:\b(?:from|on|to|of|by|and|with|in)|,)[\s{MATH}]*$", line[: found.start()]) else found

    def _continues(self, previous: str, lines: Sequence[str]) -> bool:
        """Whether the first of `lines` goes on with the sentence of the line before."""
        first = self._tagger.tag([(0, lines[0][:60])])
        if _DANGLING.search(previous) or previous.count("(") > previous.count(")") or at(first, 0).tag in ("PERP", "_BAR"):
            return True
        if _ENDED.search(previous) or len(previous) + len(lines[0].split()[0]) < max(MIN_WRAPPED_WIDTH, self._width - MAX_RAGGEDNESS) or re.search(r"\S {3}", previous.strip()):
            return False
        if re.match(r"\s*[a-z]+(?: \S+){0,2}:", lines[0]) and ":" in previous[:25] or at(first, 0).text == "⇒" or (at(first, 0).text.istitle() and at(first, 0).tag != "VAR"):
            return False
        words = self._tagger.tag([(0, previous)])
        last, tags = at(words, len(words) - 1), [token.tag for token in words]
        if (last.means("ADJ", "blocked", "open") or last.tag in ("_CLOSE", "VAR")) and at(first, 0).tag in ("VAR", "_OPEN", "_OPEN_SET"):
            return False
        if any(sign in tags[:4] and sign in [token.tag for token in first[:4]] for sign in ("PERP", "LINK")):
            return False
        return any("." in line for line in lines) or at(first, 0).tag in ("AUX", "PREP", "OF", "ADJ", "NOUN")

    def _cells(self, line: str, within: str, following: Sequence[str]) -> list[str]:
        if within.startswith("tabular"):
            return line.split("&")
        ruled_below = bool(following and "|" in following[0] and _RULED.fullmatch(following[0]))
        if line.lstrip().startswith("|") or ("|" in line and ((self._header is not None and not self._framed) or ruled_below)):
            self._framed = line.lstrip().startswith("|")
            return _split_row(line, len(self._header or ()))
        return []

    def _row(self, cells: list[str], number: int, underlined: bool) -> list[_Passage]:
        cells = [cell.strip(f" \t{MATH}") for cell in cells]
        if self._header is None:
            self._header = cells
            formulas = [cell for cell in cells if any(token.tag in ("LINK", "PERP") for token in self._tagger.tag([(0, cell)]))]
            if underlined or not formulas:
                self._header = ["" if cell in formulas and place == 0 else cell for place, cell in enumerate(cells)]
                return [_Passage("", [(number, cell)]) for cell in formulas if "⫫" not in cell]
            self._header = [""] * len(cells)
        label = re.fullmatch(rf"\(?({_MARK})[.)]?", cells[0])
        label = None if label and self._tagger.variable(label[1]) else label
        headed = zip(cells, [*self._header, *[""] * len(cells)], strict=False)
        said = [self._cell(cell, header.rstrip("?: ")) for cell, header in headed][bool(label) :]
        return [_Passage(label[1].lower() if label else "", [(number, " ; ".join(filter(None, said)))])]

    def _cell(self, cell: str, header: str) -> str:
        """A cell that only answers its column's heading is read together with that heading."""
        heading = self._tagger.tag([(0, header := header.replace("(s)", "s"))])
        if not cell.strip("-–— ") or cell.lower() == "n/a":
            return ""
        if not any(token.tag in ("ADJ", "NOUN", "VERB", "PREP") for token in heading):
            # An answer to a heading that is not understood must not pass for the proof's own.
            return f"{header or 'heading'}⧵" if cell.lower() in ("yes", "no") and not any(token.tag in ("PERP", "PLACE") for token in heading) else cell
        answer, rest = re.split(r"(?=[,:(;]| [-–—])|$", cell, maxsplit=1)
        answer = answer.strip().lower()
        if answer in _YES + _NO and not self._tagger.variable(cell):
            has_subject = len(heading) > 1 and heading[0].tag != "PREP" and any(token.tag in ("NOUN", "ROUTE") and token.value in (*RELATIONS, *ROLES) for token in heading[:2]) and heading[0].tag != "AUX"
            denial = "" if answer in _YES else "no " if has_subject else "not "
            return f"{denial}{re.sub(r'(?i)^(?:any|is(?: it)?) ', '', header)} {rest}"
        if answer in _NONE:
            return f"{header} nothing {rest}" if heading[-1].tag == "PREP" else f"no {header} {rest}"
        if all(token.tag in ("VAR", "LIST", "_OPEN_SET", "_CLOSE_SET") or token.value in ("and", ",") for token in self._tagger.tag([(0, cell)])):
            return f"{header} {cell}"
        return cell


def _split_row(line: str, columns: int) -> list[str]:
    """The cells of a Markdown row. A bar inside a formula, or a statement's own, divides nothing."""
    spans = line.strip().removeprefix("|").removesuffix("|").split(MATH)
    cells = MATH.join(span.replace("|", "∣") if i % 2 else span for i, span in enumerate(spans)).split("|")
    for place in range(len(cells) - 1):
        if 0 < columns < len(cells) and place + 1 < len(cells) and "⫫" in cells[place] and "∣" not in cells[place]:
            cells[place : place + 2] = [f"{cells[place]}∣{cells[place + 1]}"]
    return cells

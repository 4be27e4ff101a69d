"""Finds the sentences of a proof, through labels, bullets, tables and hard-wrapped lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from dagproof.grading.choices import Choices
from dagproof.grading.syntax import tables
from dagproof.grading.syntax.markup import ITEM, MATH, unmarked
from dagproof.grading.syntax.tokens import Tagger, Token, at

# A line that stops well short of the text's width is taken to end where its writer meant it to.
MIN_WRAPPED_WIDTH, MAX_WRAPPED_WIDTH, MAX_RAGGEDNESS = 36, 80, 22
# Prose that is wrapped comes to a full stop within so many lines.
MAX_WRAPPED_LINES = 12
# Past so many words, a semicolon ends a sentence.
LONG_SENTENCE = 150

_MARK = r"\d{1,4}[a-z]?|[a-z]|(?<=\()[A-Z](?=\).*⫫)|[ivx]{1,4}|(?:[A-Za-z]|LM)\d{1,3}|\*+"
_LABEL = re.compile(
    rf"""[\s{MATH}&]*+(?:
        (?i:step|line|case|fact) \s* (?P<step>\d+|[A-Z]) \s* (?:[.:,)–—-]|(?=\())
        # "(1) is blocked" and "(1) and (2) give" cite a label.
      | [(\[] (?P<round>{_MARK}) [)\]] [.:]?
        (?!\s*(?:is|are|and|has|gives?|yields?|implies|says|with|[+&,])(?!\w))
      | (?P<plain>{_MARK}) (?:\)|\.(?!\w))
      | \#? (?P<lettered>[A-Z]\d{{1,3}}|[A-Z](?=:)|(?<=\#)\d{{1,3}})
        (?::(?=.*(?:⫫|\bI\w*\())|\s(?=[^a-z]*⫫)|\s\s(?=.*⫫))
      | (?P<bare>\d{{1,3}}) (?::|\s\s|\t|\s(?=[^a-z]*[⫫→←]))
    )""",
    re.VERBOSE,
)
_TRAILING_LABEL = re.compile(rf"\(({_MARK})\)$")
_COLUMN_LABEL = re.compile(rf"(?<=\s\s)\(({_MARK})\)(?=\s\s)")
_CITING = ("from", "on", "to", "of", "by", "and", "with", "in", ",")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(\w+\*?)\}")
_NUMBERED = ("align", "equation", "gather", "eqnarray")
_RULED = re.compile(r"[\s|:+=_*─-]*|\s*```\w*\s*")
_DANGLING = {
    *",({→←↔⫫|",
    "the",
    "an",
    "and",
    "or",
    "nor",
    "of",
    "to",
    "is",
    "are",
    "not",
    "by",
    "at",
    "that",
    "which",
}
_DANGLING |= {
    "since",
    "because",
    "so",
    "but",
    "we",
    "its",
    "from",
    "with",
    "has",
    "no",
    "neither",
    "in",
    "as",
}
_LAST_WORD = re.compile(r"\w+$|.$")
_SUBHEADING = re.compile(r"\s*(?:[a-z]+(?: \S+){0,2}|\w+):")
_SPACE = f" \t{MATH}"


class Sentence(NamedTuple):
    tokens: list[Token]
    # The number or letter of the item that it belongs to, and whether it is that item's first.
    label: str
    opens_item: bool
    asks: bool


class _Passage(NamedTuple):
    label: str
    lines: list[tuple[int, str]]
    is_item: bool = False


def sentences(text: str, first_line: int, tagger: Tagger, choices: Choices) -> Iterator[Sentence]:
    for passage in _Layout(tagger, text.split("\n"), choices).passages(first_line):
        label, opens = passage.label, bool(passage.label)
        for words, stop in _split(tagger.tag(passage.lines)):
            if (
                at(words, 0).text in ("Step", "Fact", "Case")
                and at(words, 1).tag == "DIGITS"
                and at(words, 2).text in ("", ":", ",", "(")
            ):
                # A step may begin in the middle of a line.
                supposed = [words[0].turned("CUE", "suppose")] * (words[0].text == "Case")
                label, opens, words = (
                    words[1].text,
                    True,
                    [*supposed, *words[2 + (at(words, 2).text == ":") :]],
                )
            if words:
                yield Sentence(words, label, opens, stop == "?")
                opens = False


def _split(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], str]]:
    """Each sentence, and the stop that ends it. A stop inside brackets is only a pause."""
    words, depth = list[Token](), 0
    for token in tokens:
        depth = max(depth + token.means("_OPEN") - token.means("_CLOSE"), 0)
        if not depth and (token.tag == "STOP" or (token.tag == "SEMICOLON" and len(words) > LONG_SENTENCE)):
            yield words, token.value
            words = []
        else:
            words.append(token.turned("SEMICOLON") if token.tag == "STOP" else token)
    yield words, ""


def _last_word(line: str) -> str:
    found = _LAST_WORD.search(line.rstrip(_SPACE)[-12:])
    return found[0] if found else ""


class _Layout:
    def __init__(self, tagger: Tagger, rows: list[str], choices: Choices) -> None:
        self._choices = choices
        self._tagger, self._rows, self._lines = tagger, rows, list(map(unmarked, rows))
        self._width = min(max(map(len, rows)), MAX_WRAPPED_WIDTH)
        self._passages: list[_Passage] = []
        self._environments: list[str] = []
        self._labels: set[str] = set()
        self._items = self._equations = 0
        # Of the table in hand: its headings, and whether its rows begin with a bar.
        self._header: list[str] | None = None
        self._framed = False

    def passages(self, first_line: int) -> list[_Passage]:
        joinable = False
        for index, (row, line) in enumerate(zip(self._rows, self._lines, strict=True)):
            within, below = self._enter(row), "".join(self._rows[index + 1 : index + 2])
            underlined = "-" in below and bool(_RULED.fullmatch(below))
            if _RULED.fullmatch(row) or not line.strip(_SPACE):
                self._header, joinable = self._header if row.strip() else None, False
            elif cells := self._cells(line, within, underlined and "|" in below):
                self._add_row(cells, first_line + index, underlined)
                joinable = False
            else:
                self._add_line(index, first_line + index, within, joinable)
                joinable = bool(self._passages) and within.rstrip("*") not in _NUMBERED
        return self._passages

    def _add_line(self, index: int, number: int, within: str, joinable: bool) -> None:
        line = self._lines[index]
        if within.rstrip("*") in (*_NUMBERED, "aligned", "array", "split"):
            line = line.replace("&", " ")
        if joinable and self._rows[index].startswith(("- ", "– ")) and self._breaks_an_edge():
            line = line.replace(ITEM, " - ", 1)
            self._lines[index] = line
        for part, item in enumerate(line.split(ITEM)):
            if ITEM in line and not (part or item.strip(_SPACE)):
                continue
            previous = self._passages[-1].lines[-1][1] if self._passages else "."
            follows = joinable and not part
            unlabelled = follows and self._ends_in_a_citation(previous, item)
            label, rest = (
                ("", item) if unlabelled else self._labelled(item, within, bool(part), self._rows[index])
            )
            awaited = not previous.strip(_SPACE)
            if not label and (awaited or (follows and self._continues(previous, index))):
                self._passages[-1].lines.append((number, rest))
            elif rest.strip() or label:
                self._passages.append(_Passage(label, [(number, rest)], bool(part)))

    def _breaks_an_edge(self) -> bool:
        """Prose that is wrapped before the dash of A - B seems to go on with a bullet."""
        passage = self._passages[-1]
        tags = [token.tag for token in self._tagger.tag(passage.lines[-2:])]
        return not passage.is_item and tags[-1:] == ["VAR"] and "STOP" in tags

    def _ends_in_a_citation(self, previous: str, line: str) -> bool:
        """What looks like a label may finish the line before: "from steps 1 and | 3."."""
        found = _LABEL.match(line)
        cites = (
            found and found[found.lastgroup or 0].lower() in self._labels and _last_word(previous) in _CITING
        )
        return bool(cites) or previous.count("(") > previous.count(")")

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
        mark = found and (found["plain"] or found["lettered"])
        if found and not (mark and self._tagger.variable(mark) and not found[0].endswith(")")):
            # What follows "Case 1" is supposed, not asserted.
            label, line = (
                found[found.lastgroup or 0],
                "suppose " * ("case" in found[0].lower()) + line[found.end() :],
            )
            # A proof in two columns may number each twice.
            line = re.sub(rf"\s\s{re.escape(label)}[.)]\s", "   ", line)
        elif "⫫" in line and (found := self._own_number(line)):
            label, line = found[1], line[: found.start()] + line[found.end() :]
        elif is_item and within == "enumerate":
            self._items += 1
            label = str(self._items)
        elif within in _NUMBERED and "⫫" in line and not re.search(r"\\(?:tag|nonumber|notag)", row):
            self._equations += 1
            label = str(self._equations)
        self._labels.add(label.lower())
        return label.lower(), line

    def _own_number(self, line: str) -> re.Match[str] | None:
        """A mark after a formula, as in `X ⫫ Y (1)`, unless it cites an earlier line."""
        found = _COLUMN_LABEL.search(line) or _TRAILING_LABEL.search(line.rstrip(f"{_SPACE}.,"))
        cites = (
            not found
            or found[1].lower() in self._labels
            or self._tagger.variable(found[1])
            or _last_word(line[: found.start()]) in _CITING
        )
        return None if cites else found

    def _continues(self, previous: str, index: int) -> bool:
        """Whether a line goes on with the sentence of the line before."""
        line, words = self._lines[index], self._tagger.tag_text(previous)
        opening = self._tagger.tag_text(line[:60])
        first, last = at(opening, 0), at(words, len(words) - 1)
        is_bulleted = first.tag == "LINK" and previous.lstrip().startswith(first.text)
        dangles = (
            _last_word(previous) in _DANGLING
            or last.means("DET", "a")
            or last.means("AUX", "not")
            or (self._rows[index].lstrip().startswith(("\\[", "$$")) and last.tag in ("RULE", "VERB"))
            or (last.tag == "ROUTE" and at(words, len(words) - 2).means("DET", "the") and first.tag == "VAR")
            or previous.count("(") > previous.count(")")
        )
        if (
            dangles
            or first.tag in ("PERP", "_BAR")
            or ((last.tag, first.tag, at(opening, 1).tag) == ("VAR", "LINK", "VAR") and not is_bulleted)
        ):
            return True
        ended = previous.rstrip(f'{_SPACE})"”').endswith((*".!?:;",)) or "   " in previous.strip()
        fresh = (
            first.text == "⇒"
            or (first.text.partition(" ")[0].istitle() and first.tag != "VAR")
            or (_SUBHEADING.match(line) and ":" in previous[:25])
        )
        if ended or fresh:
            return False
        if (
            first.tag in ("AUX", "OF")
            or first.value in ("or", "nor")
            or (first.value == "given" and at(opening, 1).tag in ("VAR", "_OPEN_SET") and "⫫" not in line)
        ):
            return True
        # Widths are those of the text as it was typed.
        width = len(self._rows[index - 1]) + len(self._rows[index].split()[0])
        complete = last.means("ADJ", "blocked", "open") or last.tag in ("_CLOSE", "VAR")
        in_prose = (
            first.text.islower()
            and first.tag != "VAR"
            and any(token.tag in ("STOP", "SEMICOLON") for token in words)
        )
        alike = not in_prose and {token.tag for token in words[:4]} & {token.tag for token in opening[:4]} & {
            "PERP",
            "LINK",
        }
        if width < max(MIN_WRAPPED_WIDTH, self._width - MAX_RAGGEDNESS):
            return self._choices.pick(False, first.text.islower() and not (complete or alike))
        goes_on = first.tag in ("PREP", "ADJ", "NOUN") or any(
            "." in later for later in self._lines[index : index + MAX_WRAPPED_LINES]
        )
        starts_afresh = (complete and first.tag in ("VAR", "_OPEN", "_OPEN_SET", "DIGITS")) or (
            not in_prose and [token.tag for token in words[:3]] == [token.tag for token in opening[:3]]
        )
        likely = goes_on and not (alike or starts_afresh)
        return self._choices.pick(likely, not likely)

    def _cells(self, line: str, within: str, underlined: bool) -> list[str]:
        # A wrapped statement may begin with its own bar.
        framed = line.lstrip().startswith("|") and (
            (line.count("|") > 2 and line.rstrip().endswith("|")) or self._header is not None or underlined
        )
        if within.startswith("tabular"):
            return line.split("&")
        if framed or ("|" in line and (underlined or (self._header is not None and not self._framed))):
            self._framed = framed
            return tables.split_row(line, len(self._header or ()))
        return []

    def _add_row(self, cells: list[str], number: int, underlined: bool) -> None:
        cells = [cell.strip(_SPACE) for cell in cells]
        if self._header is None:
            formulas = [cell for cell in cells if tables.has_formula(self._tagger, cell)]
            self._header = (
                ["" if cells[0] in formulas else cells[0], *cells[1:]] if underlined or not formulas else []
            )
            if self._header:
                self._passages += [_Passage("", [(number, cell)]) for cell in formulas if "⫫" not in cell]
                return
        if "⫫" in cells[0] and (own := _LABEL.match(cells[0])) and own["round"]:
            self._passages.append(_Passage(own["round"].lower(), [(number, " ; ".join(cells)[own.end() :])]))
            return
        found = re.fullmatch(rf"\(?({_MARK})[.)]?", cells[0])
        label = found[1].lower() if found and not self._tagger.variable(found[1]) else ""
        said = [
            tables.worded(self._tagger, *pair)
            for pair in zip_longest(cells, self._header[: len(cells)], fillvalue="")
        ]
        self._passages.append(_Passage(label, [(number, " ; ".join(filter(None, said[bool(label) :])))]))

"""Reads the rows of a table as sentences. A cell that only answers its column's heading is read with it."""

import re

from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.syntax.markup import MATH
from dagproof.grading.syntax.tokens import Tagger, Token, at

_YES, _NO = ("yes", "y", "true", "✓", "✔", "✅"), ("no", "n", "false", "✗", "✘", "❌", "×")
_NONE = ("none", "∅", "{}")
_QUESTION_WORDS = re.compile(r"^(?:any|is(?: it)?) ", re.IGNORECASE)


def split_row(line: str, columns: int) -> list[str]:
    """The cells of a Markdown row. A bar inside a formula, or a statement's own, divides nothing."""
    spans = line.strip().removeprefix("|").removesuffix("|").split(MATH)
    cells, *others = MATH.join(
        span.replace("|", "∣") if i % 2 else span for i, span in enumerate(spans)
    ).split("|")
    row, spare = [cells], len(others) + 1 - columns if columns else 0
    for cell in others:
        if spare > 0 and "⫫" in row[-1] and "∣" not in row[-1]:
            row[-1], spare = f"{row[-1]}∣{cell}", spare - 1
        else:
            row.append(cell)
    return row


def has_formula(tagger: Tagger, cell: str) -> bool:
    return any(
        token.tag in ("LINK", "PERP") or token.means("FUNCTION", "independence")
        for token in tagger.tag_text(cell)
    )


def worded(tagger: Tagger, cell: str, header: str) -> str:
    """Under "Blocked?", "no" is "not blocked". Under "Blocked by", "M" is "blocked by M"."""
    heading = tagger.tag_text(header := _QUESTION_WORDS.sub("", header.rstrip("?: ").replace("(s)", "s")))
    answer, rest = re.split(r"(?=[,:(;]| [-–—])|$", cell, maxsplit=1)
    answer = "" if tagger.variable(answer.strip()) else answer.strip().lower()
    if not cell.strip("-–— ") or cell.lower() == "n/a":
        return ""
    if at(heading, 0).means("ROUTE", "triple") and _are_names(tagger, cell):
        return f"{header} {cell}"
    if [token.tag for token in heading] == ["ADJ", "ROUTE"] and has_formula(tagger, cell):
        # "Inactive triple".
        return f"{header} {cell}"
    owners = [token.text for token in heading if token.tag in ("VAR", "EITHER")]
    if len(owners) == 1 and answer not in _YES + _NO + _NONE and not _has_names(tagger, cell):
        # Under "Role of M", "chain" is said of M.
        return f"{MATH}{owners[0]}{MATH} : {cell}"
    if not any(token.tag in ("ADJ", "NOUN", "VERB", "PREP") for token in heading):
        # An answer to a heading that is not understood must not pass for the proof's own.
        stray = answer in ("yes", "no") and not any(token.tag in ("PERP", "PLACE") for token in heading)
        return f"{header}⧵{cell}" if stray else cell
    if answer in _YES + _NO:
        return f"{'' if answer in _YES else 'no' if _has_subject(heading) else 'not'} {header} {rest}"
    if answer in _NONE:
        return f"{header} nothing {rest}" if heading[-1].tag == "PREP" else f"no {header} {rest}"
    names = cell[: len(cell) - len(rest)]
    return f"{header} {cell}" if _are_names(tagger, names if heading[-1].tag == "PREP" else cell) else cell


def _has_names(tagger: Tagger, cell: str) -> bool:
    return any(token.tag == "VAR" for token in tagger.tag_text(cell))


def _are_names(tagger: Tagger, cell: str) -> bool:
    tags = ("VAR", "LIST", "_OPEN_SET", "_CLOSE_SET")
    return all(token.tag in tags or token.value in ("and", ",") for token in tagger.tag_text(cell))


def _has_subject(heading: list[Token]) -> bool:
    """ "Descendant observed?" has one, and "Collider?" has not."""
    return (
        len(heading) > 1
        and heading[0].tag not in ("PREP", "AUX")
        and any(token.value in (*RELATIONS, *ROLES, "middle") for token in heading[:2])
    )

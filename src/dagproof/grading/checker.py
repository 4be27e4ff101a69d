"""Checks one proof."""

from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.grading.report import Line, Report
from dagproof.grading.vocabulary import Vocabulary
from dagproof.questions.independence import independent


def check_proof(
    theory: Theory,
    statement: Statement,
    negated: bool | None,
    text: str,
    *,
    first_line: int = 1,
    hints: bool = False,
    vocabulary: Vocabulary | None = None,
) -> Report:
    """With `negated` None, the claim is whichever answer the text itself gives."""
    numbered = enumerate(text.split("\n"), first_line)
    lines = tuple(Line(number, line, "", "unread") for number, line in numbered if line.strip())
    holds = independent(theory, statement, negated=bool(negated)).value
    return Report(str(statement), holds, "review", lines)

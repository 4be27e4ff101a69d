"""Checks a class's submissions against an exercise sheet, and sums up the results."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dagproof.core.errors import DagproofError, Source, UnknownNameError
from dagproof.explain.document import Block, Heading, Item, Paragraph
from dagproof.explain.phrases import counted, say
from dagproof.files import read_source
from dagproof.grading.checker import check_proof
from dagproof.grading.proof_files import read_claim
from dagproof.grading.report import Report
from dagproof.grading.vocabulary import Vocabulary
from dagproof.language.shapes import is_claim
from dagproof.session.sheet import Question, read_sheet

MAX_MISTAKES_SUMMARISED = 8

_PART = r"(?:\s*\((?P<round>[a-z])\)|\.?(?P<plain>[a-z])\b\)?|,?\s+part\s+\(?(?P<part>[a-z])\b\)?)"
_HEADING = re.compile(
    r"(?P<markup>[\s*_]*(?:#+|\\(?:sub)*(?:section|paragraph)\*?\{|\\textbf\{)?)[\s*_]*"
    r"(?P<word>(?:exercise|question|problem|task|ex|q)\b\.?\s*#?|q(?=\d))?"
    rf"(?:(?P<number>\d{{1,4}}){_PART}?|(?:part\s+\(?|\(|(?=[a-z]\)))(?P<letter>[a-z])\b\)?)(?!\w)[\s*_}}.:)·–—-]*",
    re.IGNORECASE,
)
_COLUMNS = (
    "file",
    "question",
    "claim",
    "answer_score",
    "argument_score",
    "verdict",
    "first_error_line",
    "mistakes",
    "feedback",
)


class Task(NamedTuple):
    number: int
    title: str
    question: Question
    label: str


class Assignment:
    """One sheet, or a folder with a sheet for each student."""

    def __init__(self, sheets: Path, question: str = "") -> None:
        self._folder = sheets.is_dir()
        self._sheets = {
            file.stem.casefold(): file
            for file in (sorted(sheets.glob("*.dag")) if self._folder else [sheets])
        }
        self._question = re.sub(r"[\s().]", "", question.lower())
        self._tasks: dict[Path, list[Task]] = {}
        if not self._sheets:
            raise DagproofError(f"{sheets} holds no sheet", "a sheet's name ends in .dag")
        self._chosen(self._tasks_of(next(iter(self._sheets.values()))))

    def check(self, path: Path, *, hints: bool = False, vocabulary: Vocabulary | None = None) -> list[Report]:
        """A report for each question. A submission is only prose, so it can change nothing."""
        tasks, lines = self._tasks_of(self._sheet_for(path)), read_source(path).text.split("\n")
        chosen, parts = self._chosen(tasks), _parts(lines, tasks)
        if not parts and len(chosen) > 1:
            hint = 'head each answer with its number, as in "Exercise 3" or "3(b)", or use --question'
            raise DagproofError(f"{path} does not say which questions it answers", hint)
        reports = []
        for task in chosen:
            own = parts.get(task.label, {}) if parts else dict(enumerate(lines, 1))
            reports.append(
                replace(_checked(task, own, hints, vocabulary), file=str(path), question=task.label)
            )
        return reports

    def _sheet_for(self, path: Path) -> Path:
        """The sheet whose name occurs in the submission's: a whole word before a part, then the longest."""
        name = path.stem.casefold()
        fits = {
            stem: (bool(re.search(rf"(?<![^\W_]){re.escape(stem)}(?![^\W_])", name)), len(stem))
            for stem in self._sheets
            if not self._folder or re.search(rf"{re.escape(stem)}(?!(?<=\d)\d)", name)
        }
        best = [stem for stem, fit in fits.items() if fit == max(fits.values())]
        if len(best) != 1:
            problem = f"fits the sheets {' and '.join(best)} alike" if best else "holds the name of no sheet"
            raise DagproofError(
                f"the name of {path} {problem}",
                f"name it after its sheet, as in {next(iter(self._sheets))}.txt",
            )
        return self._sheets[best[0]]

    def _tasks_of(self, sheet: Path) -> list[Task]:
        if sheet not in self._tasks:
            self._tasks[sheet] = [
                Task(
                    exercise.number,
                    exercise.title,
                    question,
                    f"{exercise.number}{f'({question.letter})' * (len(exercise.questions) > 1)}",
                )
                for exercise in read_sheet(read_source(sheet)).exercises
                for question in exercise.questions
            ]
        if not self._tasks[sheet]:
            raise DagproofError(f"{sheet} asks no question", "a sheet has questions such as X _||_ Y | Z?")
        return self._tasks[sheet]

    def _chosen(self, tasks: list[Task]) -> list[Task]:
        chosen = [
            task
            for task in tasks
            if self._question in ("", str(task.number), f"{task.number}{task.question.letter}")
        ]
        if not chosen:
            raise UnknownNameError(self._question, [task.label for task in tasks], "question")
        return chosen


def _parts(lines: Sequence[str], tasks: Sequence[Task]) -> dict[str, dict[int, str]]:
    """The numbered lines under each question's heading."""
    by_name = {(task.number, task.question.letter): task for task in tasks}
    parts: dict[str, dict[int, str]] = {}
    current: Task | None = None
    for number, line in enumerate(lines, 1):
        if found := _HEADING.match(line):
            letter = (found["round"] or found["plain"] or found["part"] or found["letter"] or "").lower()
            exercise = int(found["number"]) if found["number"] else (current or tasks[0]).number
            task = by_name.get((exercise, letter or "a"))
            # "2." and "(b)" also number the steps of a proof.
            headed = found["word"] or (found["markup"].strip(" *_") and not line[found.end() :].strip())
            is_part = (
                task
                and letter
                and task.label.endswith(")")
                and (found["number"] or not any(map(str.strip, parts.get(task.label, {}).values())))
            )
            if (found["number"] and headed) or is_part:
                current, rest = task, line[found.end() :]
                line = "" if task and rest.strip(" *_}.").casefold() == task.title.casefold() else rest
                parts.setdefault(task.label if task else "", {})
        if current:
            parts[current.label][number] = line
    return parts


def _checked(task: Task, lines: dict[int, str], hints: bool, vocabulary: Vocabulary | None) -> Report:
    subject = task.question.phrase.subject
    if not any(map(str.strip, lines.values())):
        return Report("", None, "incomplete", remark="There is no answer to this question.")
    if not is_claim(subject):
        return Report(
            "",
            None,
            "review",
            remark=f"Only independence claims are checked, and this question is {subject.span.text}?",
        )
    theory, statement, _ = read_claim(task.question.theory, Source(subject.span.text))
    text = "\n".join(lines.get(number, "") for number in range(min(lines), max(lines) + 1))
    return check_proof(
        theory, statement, None, text, first_line=min(lines), hints=hints, vocabulary=vocabulary
    )


def grades(reports: Iterable[Report]) -> str:
    """A CSV table with a row for each proof. A score is 1 or 0, or empty where a person must decide."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(_COLUMNS)
    for report in reports:
        unanswered = not report.claim and report.verdict != "review"
        answer = 0 if unanswered else {True: 1, False: 0, None: ""}[report.claim_holds]
        argument = {"valid": 1, "review": ""}.get(report.verdict, 0)
        notes = [
            f"Line {line.number}: {line.feedback}"
            for line in report.lines
            if line.status in ("wrong", "unread")
        ]
        feedback = " ".join([*notes[:3], report.remark]).strip()
        row = (
            report.file,
            report.question,
            report.claim,
            answer,
            argument,
            report.verdict,
            report.first_error_line or "",
            "; ".join(report.mistakes),
            feedback,
        )
        writer.writerow(_as_text(str(cell)) for cell in row)
    # Without the mark, Excel takes the file for the local code page.
    return "\ufeff" + table.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def overview(reports: Sequence[Report]) -> Iterator[Block]:
    """The count of each verdict, and the commonest mistakes."""
    verdicts = Counter(report.verdict for report in reports)
    tally = ", ".join(
        f"{verdicts[verdict]:,} {verdict}"
        for verdict in ("valid", "invalid", "incomplete", "review")
        if verdicts[verdict]
    )
    yield Paragraph(say("{}: {}.", counted(len(reports), "proof"), tally))
    if mistakes := Counter(mistake for report in reports for mistake in report.mistakes):
        yield Heading(say("The commonest mistakes"))
        yield from (
            Item(say("{}: {}", name, counted(count, "proof")))
            for name, count in mistakes.most_common(MAX_MISTAKES_SUMMARISED)
        )
        if len(mistakes) > MAX_MISTAKES_SUMMARISED:
            yield Item(say("and {}", counted(len(mistakes) - MAX_MISTAKES_SUMMARISED, "rarer kind")))

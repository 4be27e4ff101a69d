"""Tests statements on a table, each by the test that suits its columns."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from dagproof.core.errors import DagproofError, UnknownNameError
from dagproof.core.statement import Statement
from dagproof.data import regression
from dagproof.data.columns import MAX_CATEGORIES, Column, Floats
from dagproof.data.contingency import Sums, Tally, summed, tally
from dagproof.data.outcome import Estimate, Outcome, Rows, UntestableError, combined, packed
from dagproof.progress import track

COUNTING = ("chi_square", "g_test", "yates")
METHODS = ("fisher_z", *COUNTING, "regression")

_ALIASES = {"chi2": "chi_square", "chisq": "chi_square", "g": "g_test", "fisherz": "fisher_z"}
# With more strata than this, a logistic model leaves out the interactions between the givens.
_MOST_LOGISTIC_STRATA = 32
_BATCH_CELLS = 20_000


class Result(NamedTuple):
    statement: Statement
    rows: int
    # None if the rows cannot test the statement, for the reason in `obstacle`.
    outcome: Outcome | None
    obstacle: str = ""
    adjusted: float | None = None
    rejected: bool = False


class Coefficient(NamedTuple):
    variable: str
    # For a variable of categories: the one that is set against its first.
    level: str | None
    estimate: Estimate


class Tester:
    """Each test uses the rows that are complete in its own variables."""

    def __init__(self, columns: Mapping[str, Column], size: int, method: str = "") -> None:
        self.columns, self.size = columns, size
        self.method = known_method(method)
        for name, column in columns.items():
            if self.method == "fisher_z" and column.labels and len(column.labels) > 2:
                message = f"Fisher's z needs numbers, and {name} holds categories"
                raise DagproofError(message, "leave out `by`, and a test that suits the columns is chosen")
            if self.method in COUNTING and len(column.levels) > MAX_CATEGORIES:
                message = f"{self.method} needs categories, and {name} has {len(column.levels):,} values"
                raise DagproofError(message, "leave out `by`, and a test that suits the columns is chosen")
        self.linear = {
            name for name, column in columns.items() if column.kind == "numbers" or self.method == "fisher_z"
        }
        # The tests that have been run, and whether any of them met sparse cells.
        self.used: set[str] = set()
        self.sparse = False
        self._places = {name: n for n, name in enumerate(c for c in columns if not columns[c].missing)}

    @cached_property
    def correlations(self) -> Floats:
        """Between the columns that have no missing value, in their order."""
        return _correlations(self._numbers(self._places, slice(None), self.size))

    def results(self, statements: Sequence[Statement], alpha: float) -> list[Result]:
        """With Holm's adjustment over the statements that could be tested."""
        counted = self._counted(statements, "Counting")
        results = [self._result(s, counted.get(s)) for s in track(statements, "Testing", len(statements))]
        tested = sorted((r.outcome.trusted_p, place) for place, r in enumerate(results) if r.outcome)
        adjusted = 0.0
        for rank, (p_value, place) in enumerate(tested):
            adjusted = max(adjusted, min(p_value * (len(tested) - rank), 1))
            results[place] = results[place]._replace(adjusted=adjusted, rejected=adjusted <= alpha)
        return results

    def p_values(self, statements: Sequence[Statement]) -> list[float]:
        """NaN for a statement that the rows cannot test."""
        counted = self._counted(statements)

        def p_value(statement: Statement) -> float:
            outcome = self._result(statement, None).outcome
            return outcome.trusted_p if outcome else np.nan

        return [counted[s].trusted_p if s in counted else p_value(s) for s in statements]

    def coefficients(self, response: str, predictors: Sequence[str]) -> list[Coefficient]:
        rows, count = self._complete([response, *predictors])
        if count < 3:
            raise UntestableError("there are too few rows")
        terms: list[tuple[str, str | None]] = []
        for name in predictors:
            column = self.columns[name]
            levels = [None] if name in self.linear else map(column.label, np.unique(column.codes[rows])[1:])
            terms += ((name, level) for level in levels)
        if not terms:
            raise UntestableError("its predictors are constant")
        slopes = regression.coefficients(
            self.columns[response].values[rows], self._design(predictors, rows, count)
        )
        return [Coefficient(*term, slope) for term, slope in zip(terms, slopes, strict=True)]

    def _counted(self, statements: Sequence[Statement], job: str = "") -> dict[Statement, Sums]:
        """The figures for those of the statements that are tested by counting. A `job` shows progress."""
        if self.method not in COUNTING:
            statements = [s for s in statements if not self.method and all(map(self.linear.isdisjoint, s))]
        sums: list[Sums] = []
        batch: list[Tally] = []
        cells = 0
        for statement in track(statements, job, len(statements)) if job else statements:
            left, right, given = ([self.columns[name] for name in sorted(side)] for side in statement)
            batch.append(tally(left, right, given, *self._complete(chain(*statement))))
            if (cells := cells + len(batch[-1].cells)) > _BATCH_CELLS or len(sums) + len(batch) == len(
                statements
            ):
                sums += summed(batch, self.method)
                batch, cells = [], 0
                self.used.add(self.method or "chi_square")
        self.sparse |= any(figures.true_dof for figures in sums)
        return dict(zip(statements, sums, strict=True))

    def _result(self, statement: Statement, sums: Sums | None) -> Result:
        rows, count = self._complete(chain(*statement))
        try:
            if count < 3:
                raise UntestableError("there are too few rows")
            outcome = (
                sums.outcome(self.method or "chi_square") if sums else self._fitted(statement, rows, count)
            )
        except UntestableError as obstacle:
            return Result(statement, count, None, str(obstacle))
        self.used.add(outcome.test)
        return Result(statement, count, outcome)

    def _fitted(self, statement: Statement, rows: Rows, count: int) -> Outcome:
        left, right, given = map(sorted, statement)
        names = [*given, *left, *right]
        if self.method != "regression" and len(left + right) == 2 and self.linear.issuperset(names):
            if not isinstance(rows, slice):
                return regression.fisher_z(_correlations(self._numbers(names, rows, count)), count)
            places = [self._places[name] for name in names]
            return regression.fisher_z(self.correlations.take(places, 0).take(places, 1), count)

        numbers = self._numbers([name for name in given if name in self.linear], rows, count)
        categories = [self.columns[name] for name in given if name not in self.linear]
        strata, how_many = packed(combined(categories, rows, count)[0])
        if self.linear.intersection(left + right):
            one, other = (self._design(side, rows, count) for side in (left, right))
            return regression.f_test(one, other, numbers, strata)
        sides = (combined([self.columns[name] for name in side], rows, count)[0] for side in (left, right))
        response, other = sorted(map(_indicators, sides), key=lambda side: side.shape[1])
        if how_many > _MOST_LOGISTIC_STRATA:
            return regression.logistic_test(response, other, self._design(given, rows, count))
        return regression.logistic_test(response, other, np.column_stack([numbers, _indicators(strata)]))

    def _complete(self, names: Iterable[str]) -> tuple[Rows, int]:
        gaps = [np.isnan(self.columns[name].values) for name in names if self.columns[name].missing]
        if not gaps:
            return slice(None), self.size
        rows = ~np.any(gaps, axis=0)
        return rows, int(rows.sum())

    def _numbers(self, names: Collection[str], rows: Rows, count: int) -> Floats:
        return np.array([self.columns[name].values[rows] for name in names]).reshape(len(names), count).T

    def _design(self, names: Sequence[str], rows: Rows, count: int) -> Floats:
        return np.column_stack(
            [
                self._numbers([name], rows, count)
                if name in self.linear
                else _indicators(self.columns[name].codes[rows])
                for name in names
            ]
        )


def known_method(method: str) -> str:
    method = _ALIASES.get(method.lower(), method.lower())
    if method and method not in METHODS:
        raise UnknownNameError(method, METHODS, "test")
    return method


def _correlations(numbers: Floats) -> Floats:
    scaled = regression.standardised(numbers)
    return scaled.T @ scaled


def _indicators(codes: np.ndarray) -> Floats:
    """A column for each category but the first."""
    if len(levels := np.unique(codes)) > MAX_CATEGORIES:
        raise UntestableError(f"a side has more than {MAX_CATEGORIES} combinations of categories")
    indicators: Floats = (codes[:, None] == levels[1:]).astype(float)
    return indicators

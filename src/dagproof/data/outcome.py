"""What a test gives, and the arithmetic that the tests share."""

from collections.abc import Sequence
from math import isnan, sqrt
from typing import NamedTuple

import numpy as np
from scipy import special

from dagproof.data.columns import Column, Ints

Z_95 = float(special.ndtri(0.975))

# Every row, or a mask of those with no missing value.
Rows = slice | np.ndarray


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Outcome(NamedTuple):
    test: str
    statistic: float
    dof: float
    p_value: float
    effect: Estimate
    # Where some cells have too few cases for the textbook's p-value: one from the exact moments.
    sparse_p: float | None = None

    @property
    def trusted_p(self) -> float:
        return self.p_value if self.sparse_p is None else self.sparse_p


class UntestableError(Exception):
    """These rows cannot test the statement. The message says why."""


def noncentrality(statistic: float, dof: float) -> Estimate:
    """How far a chi-square statistic lies above what independence would give."""
    excess = max(statistic - dof, 0)
    if excess > 100 * dof + 1000:
        return Estimate(excess, (sqrt(excess) - Z_95) ** 2, (sqrt(excess) + Z_95) ** 2)
    below = special.chdtr(dof, statistic)
    ends = (float(special.chndtrinc(statistic, dof, p)) if below > p else 0.0 for p in (0.975, 0.025))
    return Estimate(excess, *(excess if isnan(end) else end for end in ends))


def combined(columns: Sequence[Column], rows: Rows, count: int) -> tuple[Ints, int]:
    """A code for each combination of values in the `count` rows, and a bound on the codes."""
    codes, bound = np.zeros(count, np.intp), 1
    for column in columns:
        codes *= len(column.levels)
        codes += column.codes[rows]
        if (bound := bound * len(column.levels)) > count:
            codes, bound = packed(codes)
    return codes, bound


def packed(codes: Ints) -> tuple[Ints, int]:
    """The same groups, numbered with no gaps."""
    distinct, places = np.unique(codes, return_inverse=True)
    return places, len(distinct)

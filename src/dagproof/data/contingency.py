"""Tests for categories: a table of counts in each stratum of the givens, with the statistics summed."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy import special

from dagproof.data.columns import Floats, Ints
from dagproof.data.outcome import Estimate, Outcome, UntestableError, noncentrality, packed

# The textbook's chi-square law is not trusted when the statistic's true mean is this many standard
# deviations above the law's, or its true variance is this many times the law's.
_MOST_SHIFT = 0.15
_MOST_SPREAD = 1.3

Coded = tuple[Ints, int]


class _Margin(NamedTuple):
    """The totals of the rows, or of the columns, leaving out the empty ones."""

    of_cell: Floats
    # For each stratum: how many there are, and the sum of their reciprocals.
    count: Floats
    reciprocals: Floats


def contingency_test(left: Coded, right: Coded, given: Coded, test: str, *, may_adapt: bool) -> Outcome:
    """`test` is chi_square, yates or g_test. Only cells that hold a case are ever stored."""
    (x, height), (y, width), (strata, bound) = left, right, given
    keys = (strata * height + x) * width + y
    if bound * height * width <= 4 * len(keys):
        counts = np.bincount(keys)
        counts = counts[cells := np.flatnonzero(counts)]
    else:
        cells, counts = np.unique(keys, return_counts=True)
    stratum, _ = packed(cells // (height * width))
    sizes = np.bincount(stratum, counts)
    rows = _margin(stratum, cells // width % height, height, counts)
    columns = _margin(stratum, cells % width, width, counts)
    dofs = (rows.count - 1) * (columns.count - 1)
    if not (dof := float(dofs.sum())):
        raise UntestableError("the two sides never both vary while the givens are held fixed")

    expected = rows.of_cell * columns.of_cell / sizes[stratum]
    pearson = np.maximum(np.bincount(stratum, counts**2 / expected) - sizes, 0)
    statistic, scale, true_dof = float(pearson.sum()), 1.0, None
    if test == "g_test":
        statistic = max(2 * float(counts @ np.log(counts / expected)), 0)
    elif test == "yates":
        # In a 2 x 2 table, every cell is equally far from its expectation.
        gap = np.bincount(stratum, abs(counts - expected)) / np.bincount(stratum)
        statistic = float(pearson @ np.where(dofs == 1, 1 - 0.5 / np.maximum(gap, 0.5), 1) ** 2)
    elif may_adapt:
        mean, variance = _exact_moments(sizes, rows, columns)
        if variance < 1e-9:
            raise UntestableError("the strata are too small to show any dependence")
        if mean - dof > _MOST_SHIFT * sqrt(2 * dof) or variance > _MOST_SPREAD * 2 * dof:
            scale, true_dof = variance / (2 * mean), 2 * mean**2 / variance
    most = float(sizes @ (np.minimum(rows.count, columns.count) - 1))
    effect = cramers_v(statistic / scale, true_dof or dof, most / scale)
    sparse_p = float(special.chdtrc(true_dof, statistic / scale)) if true_dof else None
    return Outcome(test, statistic, dof, float(special.chdtrc(dof, statistic)), effect, sparse_p)


def cramers_v(statistic: float, dof: float, most: float) -> Estimate:
    """Corrected for bias. `most` is the statistic that complete dependence would give."""
    room = max(most - dof, 1e-9)
    return Estimate(*(min(sqrt(excess / room), 1) for excess in noncentrality(statistic, dof)))


def _margin(stratum: Ints, value: Ints, bound: int, counts: Ints) -> _Margin:
    lines, line = np.unique(stratum * bound + value, return_inverse=True)
    totals = np.bincount(line, counts)
    return _Margin(totals[line], np.bincount(lines // bound) * 1.0, np.bincount(lines // bound, 1 / totals))


def _exact_moments(n: Floats, rows: _Margin, columns: _Margin) -> tuple[float, float]:
    """The mean and variance of Pearson's statistic over all tables with these margins (Haldane, Dawson)."""
    less_1, less_2, less_3 = (np.where(n > k, n - k, np.inf) for k in (1, 2, 3))
    even = [(side.count - 1) * (n - side.count) / less_1 for side in (rows, columns)]
    skew = [(n * side.reciprocals - side.count**2) / less_2 for side in (rows, columns)]
    variance = 2 * n / less_3 * (even[0] - skew[0]) * (even[1] - skew[1]) + n**2 / less_1 * skew[0] * skew[1]
    return float(((rows.count - 1) * (columns.count - 1) * n / less_1).sum()), float(variance.sum())

"""Words for a table of data, for the tests that are run on it, and for their numbers."""

from collections.abc import Iterator

from dagproof.data.outcome import Estimate
from dagproof.data.testing import COUNTING, Tester
from dagproof.explain.document import Block, Name, Paragraph
from dagproof.explain.phrases import counted, joined, names, say

# Each test's short name, what it is, why it is chosen, and what its effect size is.
TESTS = {
    "fisher_z": (
        "Fisher's z",
        "Fisher's z, which looks for a linear dependence",
        "the variables are all numbers",
        "the partial correlation",
    ),
    "chi_square": (
        "chi-square",
        "Pearson's chi-square, summed over the strata of the givens, with no continuity correction",
        "the variables are all categories",
        "Cramér's V",
    ),
    "yates": (
        "Yates",
        "Pearson's chi-square, summed over the strata of the givens, with Yates's correction in 2 × 2 strata",
        "",
        "Cramér's V",
    ),
    "g_test": (
        "G",
        "the G test, summed over the strata of the givens, with no continuity correction",
        "",
        "Cramér's V",
    ),
    "f_test": (
        "F",
        "the F test of a linear regression, in which each category has its own level",
        "numbers are mixed with categories, or a side has several variables",
        "the partial correlation, with no sign if it is of several terms",
    ),
    "logistic": (
        "logistic",
        "the likelihood ratio of a logistic regression",
        "the two sides are categories and a given is a number",
        "Cramér's V",
    ),
}


def table_notes(tester: Tester, name: str) -> Iterator[Block]:
    columns = tester.columns
    yield Paragraph(say("The data are {} of {}.", counted(tester.size, "row"), name))
    if gaps := [say("{} in {}", f"{c.missing:,}", Name(v)) for v, c in columns.items() if c.missing]:
        template = "Values are missing: {}. Each test drops only the rows that lack one of its own variables."
        yield Paragraph(say(template, joined(gaps, ", ")))
    if recased := [v for v, column in columns.items() if column.recased]:
        yield Paragraph(
            say("In {}, words that differ only in case or form are one category.", names(recased))
        )
    if codes := [v for v, column in columns.items() if column.kind == "codes" and len(column.levels) > 2]:
        if tester.method == "fisher_z":
            how = "Fisher's z takes them as points on a line, which is wrong if they only label categories."
        else:
            how = "They are taken as categories; to take them as points on a line, add `by fisher_z`."
        yield Paragraph(say("The values of {} are a few whole numbers. {}", names(codes), how))
    if tester.method in COUNTING and (numbers := tester.linear):
        yield Paragraph(say("Each value of {} is taken as a category.", names(numbers)))


def tests_used(tester: Tester, *, effects: bool) -> Iterator[Block]:
    for test, (_, what, why, effect) in TESTS.items():
        if test in tester.used:
            reason = f"It is chosen {'because' if len(tester.used) == 1 else 'where'} {why}."
            size = f" Its effect size is {effect}." if effects else ""
            yield Paragraph(
                say("The test is {}. {}{}", what, "You asked for it." if tester.method else reason, size)
            )
    if tester.sparse:
        yield Paragraph(
            say(
                "Some cells have so few cases that the usual p-value would reject too often. There, the "
                "verdict rests on a sparse p-value, from the statistic's exact mean and variance."
            )
        )


def probability(p: float) -> str:
    if p < 1e-300:
        return "< 1e-300"
    return f"{p:.3f}" if p >= 0.001 else f"{p:.1e}"


def p_is(p: float) -> str:
    return f"p {'' if p < 1e-300 else '= '}{probability(p)}"


def decimal(number: float) -> str:
    return f"{number:z.2f}"


def interval(estimate: Estimate) -> str:
    return f"[{decimal(estimate.low)}, {decimal(estimate.high)}]"

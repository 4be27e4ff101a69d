"""Proofs in many voices, each with the verdict and first wrong line that it must get."""

import random
import re
import textwrap
from pathlib import Path

import pytest

from dagproof.core.errors import Source
from dagproof.grading import check_source
from dagproof.grading.reader import FAILED

HEAD_LINES = 3


def samples():
    model = ""
    for block in re.split(
        r"\n(?=[=?] )", Path(__file__).with_name("samples.txt").read_text(encoding="utf-8")
    ):
        if block.startswith("="):
            model = block[2:].strip()
        elif block.startswith("?"):
            head, text = block[2:].split("\n", 1)
            yield model, *head.split(" :: "), text.strip("\n")


SAMPLES = list(samples())


def checked(model, claim, text):
    [report] = check_source(Source(f"{model}\nclaim {claim}\nproof\n{text}"))
    return report


@pytest.mark.parametrize(("model", "claim", "expected", "text"), SAMPLES, ids=range(len(SAMPLES)))
def test_sample(model, claim, expected, text):
    report = checked(model, claim, text)
    line = f" {report.first_error_line - HEAD_LINES}" if report.first_error_line else ""
    assert report.verdict + line == expected, str(report)


@pytest.mark.parametrize("width", [52, 72])
def test_wrapping_prose_blames_no_right_proof(width):
    prose = [
        s
        for s in SAMPLES
        if s[2] == "valid" and all(re.fullmatch(r"[A-Z].*\.", line) for line in s[3].split("\n"))
    ]
    wrapped = [
        checked(model, claim, textwrap.fill(text, width, break_on_hyphens=False))
        for model, claim, _, text in prose
    ]
    assert len(wrapped) > 40
    assert [str(report) for report in wrapped if report.verdict in ("invalid", "incomplete")] == []
    assert sum(report.verdict == "valid" for report in wrapped) > 0.95 * len(wrapped)


def test_scrambled_text_is_read_without_failure_and_proves_nothing_false():
    draw = random.Random(0)
    words = [word for *_, text in SAMPLES for word in re.findall(r"\S+\s*", text)] + list(
        '(){}|$\\.:-0²"\0\1=∅'
    )
    for model, claim, _, text in draw.choices(SAMPLES, k=1_000):
        scrambled = re.findall(r"\S+\s*", text)
        for _ in range(draw.randint(1, 6)):
            place = draw.randrange(len(scrambled) + 1)
            scrambled[place : place + draw.randint(0, 2)] = draw.choices(words, k=draw.randint(0, 2))
        report = checked(model, claim, "".join(scrambled))
        assert FAILED not in str(report)
        assert report.claim_holds or report.verdict != "valid"

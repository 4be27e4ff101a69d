"""A line that may have been misread is neither blamed nor passed."""

import pytest

from dagproof import Model

FORK = Model.parse("A -> B -> D <- C <- A; D -> E")
CLAIM = "B _||_ C | A"
PROOF = "B <- A -> C is blocked by A. B -> D <- C is blocked by the collider D. So B _||_ C | A."


@pytest.mark.parametrize(
    "remark",
    [
        "B and C are linked through A and through D.",
        "E has the parent D and no other neighbour.",
        "There is only one way, the edge D -> E.",
        "Each node of a path is an ancestor of an end or of a collider on it.",
        "Any path that leaves the ancestors has a collider outside them.",
        "A path through any other node has a collider below that node.",
    ],
)
def test_a_true_remark_is_not_blamed(remark):
    assert FORK.check(CLAIM, f"{remark}\n{PROOF}").verdict in ("valid", "review")


@pytest.mark.parametrize(
    "remark",
    [
        "A collider is open when one of its ancestors is observed.",
        "Conditioning on D instead of A would not have opened it.",
    ],
)
def test_a_false_remark_is_not_passed(remark):
    assert FORK.check(CLAIM, PROOF).verdict == "valid"
    assert FORK.check(CLAIM, f"{PROOF}\n{remark}").verdict != "valid"


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        ("D and E are removed.", "valid"),
        ("Only E is removed.", "invalid"),
        ("D and E are removed. The moral graph has two edges.", "valid"),
        ("D and E are removed. The moral graph has four edges.", "invalid"),
    ],
)
def test_counts_and_only_are_judged_in_a_moral_proof(step, verdict):
    rest = "There are no parents to marry. Deleting A disconnects B from C, so B _||_ C | A."
    assert FORK.check(CLAIM, f"{step}\n{rest}").verdict == verdict


def test_a_parent_on_the_other_side_is_an_open_path():
    assert (
        FORK.check("B not _||_ D | A", "B is a parent of D, so they are d-connected given A.").verdict
        == "valid"
    )


def test_the_arrows_of_word_are_read():
    assert FORK.check(CLAIM, PROOF.replace("->", "\uf0e0").replace("<-", "\uf0df")).verdict == "valid"


def test_a_refutation_is_told_what_to_claim():
    report = FORK.check("B _||_ C", "B <- A -> C is open, because A is not observed.")
    assert report.verdict == "incomplete"
    assert "claim B not _||_ C" in report.remark


def test_an_unread_line_says_each_thing_once():
    [line] = FORK.check(CLAIM, "B <- A -> C is zorp zorp. A is quux.").lines
    assert (
        line.feedback.count("could not be read")
        == line.feedback.count("zorp")
        == line.feedback.count("quux")
        == 1
    )

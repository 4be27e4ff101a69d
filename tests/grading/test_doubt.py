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
        "Conditioning on a collider blocks nothing.",
        "Only one path has a collider.",
        "Only one path goes through A.",
        "There is only one path to worry about, the first.",
        "There are two ways out of B.",
        "I first thought that D is a fork, but it is a collider.",
        "Suppose D is observed. Then the path is open. But it is not.",
        "Are there three paths? No, two.",
    ],
)
def test_a_true_remark_is_not_blamed(remark):
    assert FORK.check(CLAIM, f"{remark}\n{PROOF}").verdict in ("valid", "review")


@pytest.mark.parametrize(
    "remark",
    [
        "A collider is open when one of its ancestors is observed.",
        "Conditioning on D instead of A would not have opened it.",
        "A path without colliders is always open.",
        "Descendants of a collider do not matter.",
        "Observing E would change nothing.",
        "The result also holds without conditioning on A.",
        "This is also true marginally.",
        "One blocked path would have been enough.",
        "The graph is a tree.",
        "B's only edge is B -> D.",
        "The graph falls into two pieces, {A, B, C} and {D, E}.",
        "B <- A -> C and B -> D <- C are blocked by D and A respectively.",
        "B -> D <- C is collider-free.",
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
        ("We drop two nodes.", "valid"),
        ("We drop three nodes.", "review"),
        ("D and E are removed. We keep the descendants of A.", "review"),
        ("D and E are removed. B and C would be married if D were kept.", "review"),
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


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        ("Weak union moves W into the conditioning set", "valid"),
        ("Weak union moves Y into the conditioning set", "review"),
        ("Weak union drops W", "review"),
    ],
)
def test_what_a_step_is_said_to_do_is_judged(step, verdict):
    model = Model.parse("assume X _||_ Y, W | Z")
    assert model.check("X _||_ Y | Z, W", f"{step}, so X _||_ Y | Z, W.").verdict == verdict


@pytest.mark.parametrize(("node", "verdict"), [("B", "valid"), ("D", "review")])
def test_whose_markov_statement_it_is_is_judged(node, verdict):
    assert FORK.check(CLAIM, f"The local Markov property for {node} gives B _||_ C | A.").verdict == verdict


def test_a_variable_that_nothing_judges_is_not_passed():
    report = FORK.check(CLAIM, f"{PROOF}\nAnd E.")
    assert report.verdict == "review"
    assert "what is said of E" in report.lines[-1].feedback


@pytest.mark.parametrize(
    ("remark", "verdict"),
    [
        ("D is observed.", "invalid"),
        ("E is a child of D, and A is a root, and it is not observed.", "review"),
    ],
)
def test_only_plain_words_are_blamed_under_a_true_claim(remark, verdict):
    assert FORK.check(CLAIM, f"{PROOF}\n{remark}").verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "The last edge of any path is D -> E, so D is a non-collider on it. D is given, so all are blocked.",
        "The only way into E is through D. D is observed and a non-collider, so all paths are blocked.",
        "Both paths share the segment D -> E. D is one of the givens, and a chain node on each.",
        "A -> B -> D -> E is blocked by D, and so is A -> C -> D -> E.",
        "Keep A, B, C, D, E. Marry B and C. E is joined only to D, so deleting D cuts E off.",
    ],
)
def test_an_argument_by_the_last_step_is_accepted(text):
    assert FORK.check("A _||_ E | D", f"{text}\nSo A _||_ E | D.").verdict == "valid"


@pytest.mark.parametrize(
    ("remark", "true", "false"),
    [
        ("A does not matter to the {} path.", "second", "first"),
        ("The collider D is unobserved and {}.", "has a child", "childless"),
        ("D, {} of B, is unobserved.", "the child", "the parent"),
        ("There are {} paths: B <- A -> C and B -> D <- C.", "two", "three"),
        ("Both arrows point {} D.", "into", "out of"),
        ("B has the parent {}.", "A", "C"),
        ("The second path is blocked, at {}.", "D", "A"),
        ("It would be open if we conditioned on {}.", "E", "nothing"),
        ("The Markov blanket of B is {}.", "{A, C, D}", "{A, D}"),
    ],
)
def test_a_side_remark_is_judged_both_ways(remark, true, false):
    first, last = PROOF.split(" So ")
    verdicts = [
        FORK.check(CLAIM, f"{first} {remark.format(word)} So {last}").verdict for word in (true, false)
    ]
    assert verdicts[0] == "valid" != verdicts[1]


def test_a_stretch_of_one_listed_path_does_not_cover_the_others():
    text = "A-B-D-E has the chain B -> D -> E, which is blocked. A-C-D-E has C -> D -> E, also blocked."
    model = Model.parse("A -> B -> D <- C <- A; D -> E; A -> F -> B")
    assert "misses the path A → F → B → D → E" in model.check("A _||_ E | D", text).remark


@pytest.mark.parametrize("symbols", ["{" * 5_000 + "⫫", "A B " * 2_000 + "⫫ ⫫"], ids=["braces", "names"])
def test_a_heap_of_symbols_is_given_up_on(symbols):
    [line] = FORK.check(CLAIM, symbols).lines
    assert "make no formula" in line.feedback


def test_a_row_of_a_table_is_about_its_node():
    table = "| node | role | blocks? |\n|---|---|---|\n| {} |\n| D | collider | yes |"
    model = Model.parse("A -> B -> D <- C; A -> E")
    text = f"The only path is E <- A -> B -> D <- C.\n{table}\nSo E _||_ C."
    assert model.check("E _||_ C", text.format("B | chain | no")).verdict == "valid"
    assert model.check("E _||_ C", text.format("B | chain | yes")).verdict != "valid"


@pytest.mark.parametrize(
    "rule",
    [
        "Long paths are always blocked.",
        "Backdoor paths never matter.",
        "A collider is a node with two outgoing arrows.",
        "D-separation means that some path is blocked.",
        "Marginal independence implies conditional independence.",
        "Conditioning on more variables can only block more paths.",
    ],
)
def test_a_false_rule_is_not_passed_for_being_true_of_this_graph(rule):
    assert FORK.check(CLAIM, f"{PROOF}\n{rule}").verdict == "review"


def test_a_rule_that_is_checked_is_harmless():
    assert FORK.check(CLAIM, f"A conditioned fork blocks a path.\n{PROOF}").verdict == "valid"

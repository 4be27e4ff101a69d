import pytest
from hypothesis import given
from hypothesis import strategies as st

from dagproof import Model
from dagproof.core.errors import DagproofError, LimitError


def ask(text):
    return Model.parse("").ask(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("forall X: X _||_ Y?", "Y is not declared"),
        ("forall X, set X: X _||_ rest()?", "declared twice"),
        ("forall X, Y: X _||_ Y | X?", "both asked about and conditioned on"),
        ("forall X, Y: X -> Y?", "expected an independence statement"),
        ("forall X, Y if X <-> Y: X _||_ Y?", "no <->"),
        ("forall X, Y if X -> X: X _||_ Y?", "to itself"),
        ("forall X, Y, set Z if Z -> X: X _||_ Y?", "expected a variable"),
        ("forall X, Y, W if not X -> W -> Y: X _||_ Y?", "one arrow"),
        ("forall X, Y if adjacent(X): X _||_ Y?", "two variables"),
        ("forall X, Y if X: X _||_ Y?", "not a condition"),
        ("forall X, Y if rest() = {}: X _||_ Y?", "only in an independence statement"),
        ("forall X: rest() _||_ X | rest()?", "only one of the sets"),
        ("forall X: X _||_ parent(X)?", "did you mean parents"),
        ("forall X: X _||_ common_ancestors(X)?", "not the arguments"),
        ("forall X, Y: X _||_ (X -> Y)?", "expected a set"),
        ("forall X, Y, W: P(X | Y) = P(X | W)?", "not an independence statement"),
        ("find {} = {}?", "name no variable"),
    ],
)
def test_a_slip_is_named_and_placed(text, message):
    with pytest.raises(DagproofError, match=message) as caught:
        ask(text)
    assert caught.value.span


@pytest.mark.parametrize(
    "text",
    [
        "find A _||_ B, C, D, E, F, G?",
        "forall set A, set B, set C, set D, set E: A _||_ B?",
        "forall X: X _||_ " + "parents(" * 5 + "X" + ")" * 5 + "?",
        "forall X, Y: X _||_ Y" + " - X" * 40 + "?",
        "find " + " and ".join(["X -> Y"] * 101) + "?",
    ],
)
def test_limits(text):
    with pytest.raises(LimitError):
        ask(text)


@pytest.mark.parametrize(
    "conditions",
    [
        "X -> M -> Y",
        "Y ← M and M ← X",
        "X ∈ parents(M) and not Y ∉ children(M)",
        "M in children(X) & parents(Y)",
    ],
)
def test_spellings_of_one_condition_agree(conditions):
    assert ask(f"forall X, M, Y, set Z if {conditions}: X not _||_ Y | Z?").value is True
    assert ask(f"forall X, M, Y if {conditions}: X not _||_ Y | M?").value is False


def test_not_in_is_said_of_each_member():
    assert ask("find X -> V and X, Y not in parents(V)?").value is False
    assert ask("find X -> V and not X, Y in parents(V)?").value["edges"] == [["X", "V"]]


WORDS = [
    "X",
    "Y",
    "Z",
    "{}",
    "rest()",
    "parents(X)",
    "blanket(Z)",
    "adjacent(X,Y)",
    ",",
    "+",
    "-",
    "&",
    "->",
    "in",
    "=",
    "!=",
    "_||_",
    "|",
    "not",
    "and",
    "(",
    ")",
]
PHRASES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)


@given(
    st.sampled_from(["forall X, Y, set Z if {}: X _||_ Y?", "forall X, Y, set Z: X _||_ {}?", "find {}?"]),
    PHRASES,
)
def test_any_text_gets_an_answer_or_an_error_of_ours(template, phrase):
    try:
        assert "Answer:" in str(ask(template.format(phrase)))
    except DagproofError as error:
        assert error.span

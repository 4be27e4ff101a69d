import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dagproof.core.errors import DagproofError, Source
from dagproof.language.rule_files import MAX_RULES, parse_rules
from dagproof.rulebook import shipped_rules

from axiom_oracles import holds_in

COMPOSITION = "rule composition if X _||_ Y | Z and X _||_ W | Z then X _||_ Y, W | Z"


@pytest.mark.parametrize(
    "text",
    [
        "RULE composition IF X ⫫ Y | Z AND X ⫫ W | Z THEN X ⫫ Y ∪ W | Z;",
        "# mine\n\nrule composition:\n\tif (X ⊥ Y given Z)\n\tand (X ⊥ W ∣ Z)\n\tthen X ⊥ {W, Y} | Z",
        COMPOSITION + " says “together”",
    ],
)
def test_other_spellings_give_the_same_rule(text):
    assert parse_rules(Source(text))[0][:3] == parse_rules(Source(COMPOSITION))[0][:3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "holds no rule"),
        ("rule r if X _||_ Y", "ends too soon"),
        ("rule r if X _||_ X then X _||_ Y", "stands twice"),
        (COMPOSITION.replace("Y, W", "YW"), "YW in composition could be one set or several"),
        ("rule Markov if X _||_ Y then Y _||_ X", "cannot be called"),
        ("rule r if X _||_ Y then X _||_ " + ", ".join("ABCDEFGHIJK"), "more than 12 letters"),
        ((COMPOSITION + "\n") * (MAX_RULES + 1), "more than 100 rules"),
    ],
    ids=lambda value: value[:24],
)
def test_errors(text, message):
    with pytest.raises(DagproofError, match=message):
        parse_rules(Source(text))


@given(st.lists(st.sampled_from([*COMPOSITION.split(), "(", "}", '"', "says", "\n", "\0", "é"]), max_size=20))
def test_any_text_gives_rules_or_an_error(words):
    with suppress(DagproofError):
        assert parse_rules(Source("rule r if " + " ".join(words)))


def random_distribution(draw, letters, positive):
    """Each variable is a random function, or the parity, of some earlier ones, perhaps with noise."""
    order = draw.sample(letters, len(letters))
    joint = dict.fromkeys(product((0, 1), repeat=len(letters)), Fraction(1))
    levels = [Fraction(n, 6) for n in draw.choice([(1, 2, 5), (1, 5)] if positive else [(0, 6), (0, 2, 6)])]
    for place, letter in enumerate(order):
        parents = [letters.index(other) for other in order[:place] if draw.random() < 0.5]
        chances = {key: draw.choice(levels) for key in product((0, 1), repeat=len(parents))}
        if draw.random() < 0.3:
            chances = {key: levels[-(sum(key) % 2)] for key in chances}
        for row in joint:
            chance = chances[tuple(row[i] for i in parents)] if parents else Fraction(1, 2)
            joint[row] *= chance if row[letters.index(letter)] else 1 - chance
    return joint


def failures(rule, *, positive=False):
    """Of 120 distributions that satisfy the premises, how many break the conclusion."""
    draw, letters = random.Random(0), rule.letters
    drawn = iter(lambda: random_distribution(draw, letters, positive), None)
    fitting = (joint for joint in drawn if all(holds_in(letters, joint, p) for p in rule.premises))
    return sum(not holds_in(letters, next(fitting), rule.conclusion) for _ in range(120))


@pytest.mark.parametrize("rule", shipped_rules("semigraphoid"), ids=lambda rule: rule.name)
def test_the_axioms_hold_in_exact_distributions(rule):
    assert failures(rule) == failures(rule, positive=True) == 0


def test_intersection_holds_only_under_positivity():
    [rule] = shipped_rules("intersection")
    assert failures(rule, positive=True) == 0 < failures(rule)


@pytest.mark.parametrize("text", [COMPOSITION, "rule strong union if X _||_ Y | Z then X _||_ Y | Z, W"])
def test_an_unsound_rule_fails_the_same_test(text):
    assert failures(*parse_rules(Source(text))) > 0

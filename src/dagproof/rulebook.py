"""Loads the rules in rules/, which drive the kernel, the grader and the wording of proofs."""

import tomllib
from functools import cache
from typing import Any, get_args

from dagproof.core.blocking import BlockingRules, Ruling, Status
from dagproof.core.inference import InferenceRule
from dagproof.core.theory import Theory
from dagproof.files import bundled, read_source
from dagproof.language.rule_files import parse_rules


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of rules/NAME.toml."""
    return tomllib.loads(read_source(bundled(f"rules/{name}.toml")).text)


@cache
def blocking_rules() -> BlockingRules:
    return {
        (rule["arrowheads"], status): Ruling(role, status, rule[status]["blocks"], rule[status]["wording"])
        for role, rule in table("blocking").items()
        for status in get_args(Status)
    }


@cache
def shipped_rules(name: str) -> tuple[InferenceRule, ...]:
    """The rules in rules/NAME.rules."""
    return parse_rules(read_source(bundled(f"rules/{name}.rules")))


def inference_rules(theory: Theory) -> tuple[InferenceRule, ...]:
    """Every rule that a derivation may use under this theory's assumptions."""
    intersection = shipped_rules("intersection") if theory.positive else ()
    return (*shipped_rules("semigraphoid"), *intersection, *theory.user_rules)

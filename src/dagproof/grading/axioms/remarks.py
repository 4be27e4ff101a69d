"""Checks what is said beside a step: which variable it drops, moves or keeps, and whose statement it is."""

from collections.abc import Collection, Sequence

from dagproof.core.statement import Statement
from dagproof.grading.axioms.marks import Mark

KINDS = ("dropped", "moved", "kept", "added", "at")


def misdescribes(rules: Collection[str], remarks: Sequence[Mark]) -> bool:
    """Whether the only rule named is said to do what the other one does, or any to do what none does."""
    if any(remark.kind == "added" for remark in remarks):
        return True
    said, acting = {remark.kind for remark in remarks} & {"dropped", "moved"}, set(rules) - {"markov"}
    return (acting, said) in (({"weak union"}, {"dropped"}), ({"decomposition"}, {"moved"}))


def applies(remark: Mark, rules: Collection[str]) -> bool:
    """Symmetry moves variables too, and only a Markov statement is anyone's."""
    needed = {"moved": "weak union", "at": "markov"}.get(remark.kind)
    return bool(remark.value) and (not needed or needed in rules)


def fits(remark: Mark, line: Statement, known: Collection[Statement]) -> bool:
    name = remark.value
    if remark.kind == "at":
        return {name} in (line.left, line.right)
    if remark.kind == "kept":
        return name in line.variables
    arrives = name in line.given if remark.kind == "moved" else name not in line.variables
    return arrives and any(
        name in source.left | source.right and line.variables <= source.variables for source in known
    )

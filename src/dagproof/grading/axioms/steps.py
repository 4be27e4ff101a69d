"""Decides whether a line of a derivation follows from others by given rules, and if not, why not."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from dagproof.core.inference import InferenceRule
from dagproof.core.statement import Statement
from dagproof.rulebook import shipped_rules

# A step that names several rules is searched for among this many statements in between.
MAX_INTERMEDIATE = 400
MAX_TRIALS = 20_000


class Steps:
    def __init__(self, rules: Sequence[InferenceRule]) -> None:
        self.rules = rules
        probe = Statement.of("a", "b", "c")
        self.symmetries = [rule for rule in rules if rule.yields([probe], probe.swapped())]

    def forms(self, statement: Statement) -> tuple[Statement, ...]:
        """People leave symmetry unspoken, so a statement stands for its mirror image too."""
        return (statement, statement.swapped()) if self.symmetries else (statement,)

    def sources(
        self, rule: InferenceRule, known: Iterable[Statement], line: Statement
    ) -> tuple[Statement, ...] | None:
        """What one use of the rule gets the line from. To change nothing is no use of a rule."""
        targets = self.forms(line)
        pool = list(
            dict.fromkeys(
                form for s in known if rule in self.symmetries or s not in targets for form in self.forms(s)
            )
        )
        choices = [
            [
                s
                for s in pool
                if not (premise.variables <= rule.conclusion.variables) or s.variables <= line.variables
            ]
            for premise in rule.premises
        ]
        for cited in islice(product(*choices), MAX_TRIALS):
            if any(rule.yields(cited, target) for target in targets):
                return cited
        return None

    def follows(
        self, rules: Collection[InferenceRule], known: Sequence[Statement], line: Statement, rounds: int
    ) -> bool:
        """Whether the rules give the line in at most so many rounds."""
        acting = [rule for rule in rules if rule not in self.symmetries] or list(rules)
        found = dict.fromkeys(known)
        for left in range(rounds, 0, -1):
            if any(self.sources(rule, found, line) for rule in acting):
                return True
            if left > 1:
                pool = [form for statement in found for form in self.forms(statement)]
                fresh = (
                    new
                    for rule in acting
                    for new in _consequences(rule, pool, [*known, line])
                    if new not in found and new.swapped() not in found
                )
                found.update(dict.fromkeys(list(islice(fresh, MAX_INTERMEDIATE))))
        return False


def _consequences(
    rule: InferenceRule, pool: Sequence[Statement], landmarks: Sequence[Statement]
) -> Iterator[Statement]:
    """What one use of the rule gives. Variables that no landmark tells apart move together."""
    pattern = [side for premise in rule.premises for side in premise]
    letters: dict[tuple[bool, ...], list[str]] = {}
    for letter in sorted(frozenset().union(*pattern)):
        letters.setdefault(tuple(letter in side for side in pattern), []).append(letter)
    marks = [side for landmark in landmarks for side in landmark]
    for cited in islice(product(pool, repeat=len(rule.premises)), MAX_TRIALS):
        sides = [side for statement in cited for side in statement]
        blocks: dict[tuple[tuple[bool, ...], tuple[bool, ...]], set[str]] = {}
        for name in sorted(frozenset().union(*sides)):
            if (seat := tuple(name in side for side in sides)) not in letters:
                break
            blocks.setdefault((seat, tuple(name in side for side in marks)), set()).add(name)
        else:
            for choice in islice(product(*(letters[seat] for seat, _ in blocks)), MAX_INTERMEDIATE):
                placed = list(zip(choice, blocks.values(), strict=True))
                line = Statement(
                    *(
                        frozenset().union(*(block for letter, block in placed if letter in side))
                        for side in rule.conclusion
                    )
                )
                if not line.trivial and rule.yields(cited, line):
                    yield line


def misconception(steps: Steps, known: Sequence[Statement], line: Statement) -> str:
    """The usual mistake that would give this line, as a key of rules/mistakes.toml."""
    pool = [form for statement in known for form in steps.forms(statement)]
    if any(steps.sources(rule, known, line) for rule in shipped_rules("intersection")):
        return "intersection"
    for left, right, given in steps.forms(line):
        parts = [s.right for s in pool if s.left == left and s.given == given and s.right < right]
        if parts and frozenset().union(*parts) == right:
            return "composition"
    for source in reversed(pool):
        if line.left <= source.left and line.right <= source.right:
            if line.given - source.variables:
                return "new_given"
            if source.given - line.given:
                return "dropped_given"
    return "step"

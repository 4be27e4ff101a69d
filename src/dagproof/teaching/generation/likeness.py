"""Tells when an exercise may be an earlier one with its variables renamed."""

from collections import defaultdict
from collections.abc import Sequence

from dagproof.teaching.generation.exercise import Feature

_ROUNDS = 4


class Novelty:
    """Colour refinement (Weisfeiler and Leman). It may take two exercises for one, but never one for two."""

    def __init__(self) -> None:
        self._colours: dict[object, int] = {}
        self._seen: set[tuple[int, ...]] = set()

    def admits(self, features: Sequence[Feature]) -> bool:
        """True only the first time."""
        colour: dict[str, int] = defaultdict(int)
        for _ in range(_ROUNDS):
            surroundings = defaultdict(list)
            for label, *things in features:
                for place, thing in enumerate(things):
                    surroundings[thing].append((label, place, *(colour[other] for other in things)))
            colour = {
                thing: self._colours.setdefault(tuple(sorted(around)), len(self._colours))
                for thing, around in surroundings.items()
            }
        shape = tuple(sorted(colour.values()))
        is_new = shape not in self._seen
        self._seen.add(shape)
        return is_new

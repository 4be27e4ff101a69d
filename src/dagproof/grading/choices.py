"""Where words can be read in several ways, finds the likeliest reading of the text that makes sense.

Whoever meets an ambiguity (where a list ends, what "both" means) calls `Choices.pick` with the candidates,
likeliest first. If a sentence then makes no sense, the text is read again with one pick changed.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol, TypeVar

# A pick is known by the number of words before its sentence, and of picks before it there.
Point = tuple[int, int]
Option = TypeVar("Option")

# What is picked before the first sentence, such as where lines join, may bear on every one.
WHOLE_TEXT = -1


class Choices:
    def __init__(self, changed: Mapping[Point, int]) -> None:
        self._changed = changed
        self._option_counts: dict[Point, int] = {}
        self._sentences: list[int] = []
        self._next: Point = WHOLE_TEXT, 0

    @property
    def are_revised(self) -> bool:
        return bool(self._changed)

    def begin(self, sentence: int) -> None:
        self._next = sentence, 0
        self._sentences.append(sentence)

    def pick(self, likeliest: Option, *others: Option) -> Option:
        options = [likeliest]
        for other in others:
            options += [other] * (other not in options)
        point, self._next = self._next, (self._next[0], self._next[1] + 1)
        self._option_counts[point] = len(options)
        return options[min(self._changed.get(point, 0), len(options) - 1)]

    def alternatives(self, sentence: int) -> Iterator["Choices"]:
        """Each change of one pick that may bear on the sentence, nearest first."""
        so_far = [start for start in self._sentences if start <= sentence]
        for near in (*so_far[:-3:-1], WHOLE_TEXT):
            for point, count in self._option_counts.items():
                if point[0] == near and point not in self._changed:
                    yield from (Choices({**self._changed, point: option}) for option in range(1, count))


class Reading(Protocol):
    choices: Choices
    # The words before the first sentence that is false or unread, and whether that one is plainly false.
    sound_words: int
    is_clean: bool
    is_plainly_wrong: bool


Read = TypeVar("Read", bound=Reading)


def likeliest(read: Callable[[Choices], Read], tries: int) -> tuple[Read, bool]:
    """The reading, and whether it is contested: plainly false, where a less likely one is all true."""
    best = read(Choices({}))
    waiting = best.choices.alternatives(best.sound_words)
    for _ in range(tries):
        if best.is_clean or not (choices := next(waiting, None)):
            break
        other = read(choices)
        if best.is_plainly_wrong and other.is_clean:
            return best, True
        if not best.is_plainly_wrong and other.sound_words > best.sound_words:
            best, waiting = other, other.choices.alternatives(other.sound_words)
    return best, False

"""The words that proofs are written in (rules/vocabulary.toml), and an instructor's additions."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from dagproof.core.errors import DagproofError, LimitError, ParseError, UnknownNameError
from dagproof.files import read_source
from dagproof.rulebook import table

MAX_FORMS_OF_A_PHRASE = 5_000
MIN_LETTERS_TO_RESPELL = 6

_CHOICE = re.compile(r"\(([^()]*)\)")
_ENDING = re.compile(r"(?:s|es|d|ed|ing|ly|er|est)$")


class Sense(NamedTuple):
    """A part of speech, as the grammar names it, and a meaning."""

    tag: str
    value: str


FILLER = Sense("FILLER", "words")

# A past form may be a passive, so only words that decide nothing are known by that too.
_INFLECTING = (Sense("VERB", "discuss"), Sense("VERB", "give"), Sense("VERB", "move"))


class Vocabulary:
    def __init__(self, *tables: Mapping[str, Any]) -> None:
        """Where a phrase is listed twice, the later entry wins."""
        self.phrases: dict[tuple[str, ...], Sense] = {}
        # These are names only before a bracket, as in pa(X).
        self.functions: dict[tuple[str, ...], str] = {}
        for source in tables:
            for section, meanings in source.items():
                for meaning, entry in meanings.items():
                    if section == "function":
                        self.functions.update(dict.fromkeys(_phrases(entry), meaning))
                    else:
                        self.phrases.update(dict.fromkeys(_phrases(entry), Sense(section.upper(), meaning)))
        self.starts = {phrase[:size] for phrase in self.phrases for size in range(1, len(phrase))}

    def guess(self, word: str) -> Sense | None:
        """The sense of a word that is not listed: a form of a filler, or a slip of one letter."""
        if word.endswith("ly") and len(word) > 5 and not word.startswith(("un", "non")):
            return Sense("FILLER", "adverbs")
        stem = _ENDING.sub("", word)
        stems = (stem, stem + "e", stem[:-1], stem[:-1] + "y", word[:-1]) if stem != word else ()
        for sense in (self.phrases.get((stem,)) for stem in stems if len(stem) > 2):
            is_active = sense and sense.tag == "VERB" and word.endswith(("s", "ing"))
            if sense and (sense.tag == "FILLER" or sense in _INFLECTING or is_active):
                return sense
        if len(word) < MIN_LETTERS_TO_RESPELL:
            return None
        near = {other for key in _shortenings(word) for other in self._by_shortening.get(key, ())}
        # A first letter may reverse a word, and a slip seldom falls there.
        senses = {self.phrases[other,] for other in near if other[:2] == word[:2]}
        return senses.pop() if len(senses) == 1 else None

    @cached_property
    def _by_shortening(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for word, *more in self.phrases:
            if not more and len(word) >= MIN_LETTERS_TO_RESPELL:
                for key in _shortenings(word):
                    index.setdefault(key, []).append(word)
        return index


def _shortenings(word: str) -> set[str]:
    return {word[:i] + word[i + 1 :] for i in range(len(word) + 1)} if len(word) < 30 else set()


def _phrases(entry: str | list[str]) -> Iterator[tuple[str, ...]]:
    for phrase in (entry if isinstance(entry, str) else ",".join(entry)).split(","):
        choices = [part.split("|") for part in _CHOICE.split(phrase.lower().replace("-", " "))]
        if prod(map(len, choices)) > MAX_FORMS_OF_A_PHRASE:
            raise LimitError(f"the phrase {phrase.strip()[:40]!r} has over {MAX_FORMS_OF_A_PHRASE:,} forms")
        yield from filter(None, (tuple("".join(form).split()) for form in product(*choices)))


@cache
def _shipped() -> Vocabulary:
    return Vocabulary(table("vocabulary"))


def load_vocabulary(path: Path | str | None = None) -> Vocabulary:
    """The shipped vocabulary, with the words of an instructor's file if there is one."""
    if path is None:
        return _shipped()
    shipped, example = table("vocabulary"), 'as in [noun] and, below it, collider = "sink, funnel"'
    try:
        added = tomllib.loads(read_source(Path(path)).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ParseError(f"{path} is not a TOML file: {error}", f"list words {example}") from None
    for section, meanings in added.items():
        if section not in shipped or not isinstance(meanings, dict):
            raise UnknownNameError(section, shipped, "vocabulary section")
        for meaning, entry in meanings.items():
            if meaning not in shipped[section] and section not in ("rule", "paraphrase"):
                raise UnknownNameError(meaning, shipped[section], f"[{section}] meaning")
            if not (isinstance(entry, str | list) and all(isinstance(phrase, str) for phrase in entry)):
                raise DagproofError(f"in {path}, {meaning} is not a list of words", f"list them {example}")
    return Vocabulary(shipped, added)

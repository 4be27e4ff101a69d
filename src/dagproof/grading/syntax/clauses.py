"""Parses a sentence's tokens into clauses: who or what is spoken of, and what is said of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.syntax.formulas import Names, Said, Shape
from dagproof.grading.syntax.grammar import longest
from dagproof.grading.syntax.tokens import Token

# No clause that people write has as many words, once its lists and formulas are one word each.
MAX_CLAUSE_WORDS = 60
MAX_WORDS_QUOTED = 12

_PLURAL = re.compile(r"(?:(?<!les|.ou)s|children|blanket)$")


@dataclass
class Group:
    """A noun with all that leans on it. Any part may be absent: "both", "observed", "its child D".

    A group with no line is itself absent, and false.
    """

    line: int = 0
    dets: set[str] = field(default_factory=set)
    count: int = 0
    # The second number in "three of the four paths".
    total: int = 0
    ordinal: str = ""
    adjectives: list[str] = field(default_factory=list)
    nouns: list[str] = field(default_factory=list)
    plural: bool = False
    route: str = ""
    place: str = ""
    labels: tuple[str, ...] = ()
    names: Names = field(default_factory=Names)
    braced: bool = False
    shapes: tuple[Shape, ...] = ()
    pronoun: str = ""
    text: str = ""
    said: Said | None = None
    of: "Group | None" = None

    def __bool__(self) -> bool:
        return bool(self.line)

    @property
    def words(self) -> set[str]:
        return {*self.nouns, *self.adjectives}

    @property
    def owners(self) -> tuple[str, ...]:
        """Whose relatives these are, if they are named: "the parents of C"."""
        return self.of.names.all if self.of else ()

    @property
    def relation(self) -> str:
        return next((noun for noun in self.nouns if noun in RELATIONS), "")

    @property
    def has_role(self) -> bool:
        return any(noun in ROLES for noun in self.nouns)

    @property
    def is_denial(self) -> bool:
        return bool(self.dets & {"no", "neither"}) or self.pronoun in ("nothing", "nothing_else")

    @property
    def is_about_paths(self) -> bool:
        return bool(self.route or self.shapes or self.labels)

    @property
    def is_about_nodes(self) -> bool:
        return bool(self.names or self.nouns)

    @property
    def is_headless(self) -> bool:
        return bool(self) and not (
            self.is_about_paths or self.is_about_nodes or self.place or self.pronoun or self.said
        )

    @property
    def is_opaque(self) -> bool:
        return self.pronoun in ("thing", "unknown")

    @property
    def is_any_set(self) -> bool:
        """ "The set {A, B}" need not be the conditioning set."""
        return self.text == "set" and bool(self.names)

    @property
    def is_bare_names(self) -> bool:
        return bool(self.names) and not (self.words - {"node"} or self.place)


class Phrases(list[tuple[str, Group]]):
    """Prepositions with their objects. Whoever uses one takes it out, and none may be left over."""

    def has(self, *prepositions: str) -> bool:
        return any(preposition in prepositions for preposition, _ in self)

    def take(self, *prepositions: str, where: Callable[[Group], object] = bool) -> Group:
        for place, (preposition, group) in enumerate(self):
            if preposition in prepositions and group and where(group):
                del self[place]
                return group
        return Group()

    def take_names(self, *prepositions: str) -> Names:
        return self.take(*prepositions, where=lambda group: group.is_bare_names).names

    def take_paths(self, *prepositions: str) -> Group:
        return self.take(*prepositions, where=lambda group: group.is_about_paths)


@dataclass
class Clause:
    # The conjunctions and punctuation since the clause before, and in a derivation its marks.
    joints: tuple[Any, ...]
    tokens: Sequence[Token]
    # Where the verb stands, or else the complement: that is where a wrapped sentence goes wrong.
    line: int
    subject: Group = field(default_factory=Group)
    # Those of the subject narrow it down, and the others go with what is said of it.
    narrowing: Phrases = field(default_factory=Phrases)
    phrases: Phrases = field(default_factory=Phrases)
    auxiliaries: list[str] = field(default_factory=list)
    verb: str = ""
    complement: Group = field(default_factory=Group)
    result: list[str] = field(default_factory=list)
    parsed: bool = True
    # Its verb is borrowed from the clause before; it is one of two alternatives.
    echoes: bool = False
    either: bool = False
    # It only describes a name in the clause before.
    is_aside: bool = False

    @property
    def affirms(self) -> bool:
        return (self.auxiliaries.count("not") + ("nor" in self.joints and not self.subject)) % 2 == 0

    @property
    def groups(self) -> list[Group]:
        outer = [self.subject, self.complement, *(group for _, group in (*self.narrowing, *self.phrases))]
        return [group for top in outer for group in (top, top.of) if group]

    @property
    def names(self) -> list[str]:
        return [name for group in self.groups for name in group.names.all]

    @property
    def is_bare(self) -> bool:
        return not (self.auxiliaries or self.verb or self.complement)

    @property
    def quoted(self) -> str:
        return repr(" ".join(token.text for token in self.tokens[:MAX_WORDS_QUOTED]))

    def says(self, *meanings: str) -> bool:
        return any(token.value in meanings for token in self.tokens)

    def spells(self, *words: str) -> bool:
        return any(token.text.lower() in words for token in self.tokens)

    def pool_phrases(self) -> Phrases:
        """For a reading on which it does not matter where a phrase stands."""
        self.phrases += self.narrowing
        self.narrowing.clear()
        return self.phrases


def clauses(tokens: Sequence[Token]) -> Iterator[Clause]:
    place, joints = 0, list[Any]()
    while place < len(tokens):
        if tokens[place].tag == "JOINT":
            joints.append(tokens[place].value)
            place += 1
            continue
        run = list(takewhile(lambda token: token.tag != "JOINT", tokens[place : place + MAX_CLAUSE_WORDS]))
        size, tree = longest("clause", tuple("_OF" if token.tag == "OF" else token.tag for token in run))
        clause = Clause(tuple(joints), run[: size or 1], run[0].line, parsed=bool(tree))
        if tree:
            _fill(clause, tree)
        yield clause
        place, joints = place + (size or 1), []
    if joints:
        yield Clause(tuple(joints), (), tokens[-1].line)


def _fill(clause: Clause, tree: Any) -> None:
    tokens = clause.tokens
    for part in filter(None, tree.children):
        match part.data:
            case "phrases":
                clause.phrases += _phrases(part, tokens)
            case "subject":
                clause.subject = _group(part.children[0], tokens)
                clause.narrowing += _phrases(part.children[1], tokens)
            case "verbs":
                words = [tokens[int(leaf)] for leaf in part.children]
                clause.auxiliaries = [word.value for word in words if word.tag == "AUX"]
                clause.verb, clause.line = words[-1].value * (words[-1].tag == "VERB"), words[-1].line
            case "group":
                clause.complement = _group(part, tokens)
                clause.line = clause.line if clause.verb else clause.complement.line
            case "result":
                clause.result = [_adjective(tokens[int(leaf)]) for leaf in part.children[:-1]]
                last = clause.phrases[-1][1] if clause.phrases else Group()
                if last.names and clause.result == ["conditioned"] and clause.complement.is_headless:
                    # "Blocked by M ∈ S."
                    last.adjectives.append(clause.result.pop())
                clause.phrases += _phrases(part.children[-1], tokens)
            case _:
                _fill(clause, part)


def _phrases(tree: Any, tokens: Sequence[Token]) -> Phrases:
    """A phrase about an opaque thing, such as "in the crude analysis", says nothing."""
    pairs = (phrase.children for phrase in tree.children) if tree else ()
    phrases = ((tokens[int(word)].value, _group(group, tokens)) for word, group in pairs)
    return Phrases((word, group) for word, group in phrases if not group.is_opaque)


def _group(tree: Any, tokens: Sequence[Token]) -> Group:
    if not tree:
        return Group()
    words = [tokens[int(leaf)] for leaf in tree.children[0].children]
    # A group is judged on the line of its first word that asserts something.
    group = Group(next((word for word in words if word.tag != "DET" or word.value == "only"), words[0]).line)
    for word in words:
        _add(group, word)
    if not (inner := _group(tree.children[-1], tokens)) or inner.is_opaque:
        return group
    if group.is_headless and not group.adjectives:
        # "None of the paths" is "no paths".
        inner.total = inner.count * bool(group.count and inner.route)
        inner.dets, inner.count = (
            group.dets | inner.dets - {"the"},
            group.count if inner.total else inner.count or group.count,
        )
        return inner
    if (
        inner.nouns
        and "middle" in group.adjectives
        and (group.is_headless or group.nouns == ["node"])
        and not group.names
    ):
        # "The middle node of a chain" is "a chain".
        inner.adjectives += [adjective for adjective in group.adjectives if adjective != "middle"]
        return inner
    group.of = inner
    return group


def _adjective(word: Token) -> str:
    return "conditioned" if word.value == "given" else str(word.value)


def _add(group: Group, word: Token) -> None:
    match word.tag:
        case "DET":
            group.dets.add(word.value)
        case "NUMBER":
            group.count = int(word.value)
            group.dets |= set() if group.count else {"no"}
        case "ORDINAL":
            group.ordinal = word.value
        case "OWNER":
            group.of = Group(word.line, names=word.value)
            group.dets.add("the")
        case "ADJ":
            group.adjectives.append(_adjective(word))
        case "NOUN":
            group.nouns.append(word.value)
            group.plural = bool(_PLURAL.search(word.text.lower()))
        case "ROUTE":
            group.route, group.plural = word.value, word.text.lower().endswith("s")
        case "PLACE":
            group.text = word.text
            group.place = word.value if word.value != "graph" or not group.place else group.place
        case "LABELS":
            group.labels = word.value
        case "NAMES" | "SET":
            group.names, group.braced = word.value, word.tag == "SET"
        case "PATH":
            group.shapes = word.value
        case "PRONOUN":
            group.pronoun, group.text = word.value, word.text
        case "STATEMENT":
            group.said = word.value

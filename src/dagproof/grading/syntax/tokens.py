"""Tags the symbols, variables and words of a passage. The model says which words are variables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dagproof.core.names import loose
from dagproof.grading.syntax.markup import MATH, greek_letter
from dagproof.grading.vocabulary import FILLER, Sense, Vocabulary


class Token(NamedTuple):
    tag: str
    value: Any
    text: str
    line: int

    def means(self, tag: str, *values: object) -> bool:
        return self.tag == tag and (not values or self.value in values)

    @property
    def is_boundary(self) -> bool:
        return self.tag in ("", "JOINT")

    @property
    def is_gerund(self) -> bool:
        return self.tag in ("AUX", "VERB") and self.text.partition(" ")[0].endswith("ing")

    @property
    def is_finite(self) -> bool:
        return self.tag in ("AUX", "VERB") and not self.is_gerund and self.value != "not"

    def turned(self, tag: str, value: Any = None) -> "Token":
        return Token(tag, self.value if value is None else value, self.text, self.line)


NOTHING = Token("", "", "", 0)


def at(tokens: Sequence[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else NOTHING


_SYMBOLS: dict[str, tuple[str, Any]] = {
    symbol: sense
    for symbols, sense in {
        "⫫": ("PERP", True), "⫮": ("PERP", False), "|∣": ("_BAR", ""), "…": ("DOTS", ""), "∅Ø": ("EMPTY", ""),
        "→": ("LINK", "->"), "←": ("LINK", "<-"), "↔": ("LINK", "<->"), "∪": ("UNION", ""), "∩": ("MEET", ""),
        "([": ("_OPEN", ""), ")]": ("_CLOSE", ""), "{<": ("_OPEN_SET", ""), "}>": ("_CLOSE_SET", ""),
        ",": ("LIST", ""), ";": ("SEMICOLON", ""), "=": ("EQUALS", True), "≠": ("EQUALS", False),
        "+&∧": ("JOINT", "and"), "/": ("JOINT", ","), ":": ("JOINT", ":"), "⇒": ("JOINT", "so"),
        "∵": ("JOINT", "because"), "⇐⟸": ("JOINT", "if"),
        "¬": ("AUX", "not"), "@": ("PREP", "at"), "∈⊆": ("PREP", "in"),
        "∉": ("PREP", "outside"), ".!": ("STOP", "."), "?": ("STOP", "?"), "✓✔✅✗✘❌#": FILLER,
    }.items()
    for symbol in symbols
}  # fmt: skip
_PIECE = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.){1,500}+") | (?P<word>\w+(?:[.']\w+)*'*) | (?P<dash>[-–—−]+) | \S""",
    re.VERBOSE,
)
_CONTRACTIONS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am", "t": "not"}
_BEFORE_NOT = {"can": "can", "won": "will", "shan": "shall"}
_ABBREVIATION = re.compile(r"\b(?:eq[ns]?|vs|cf|w\.r\.t|viz|resp|cond|def|prof)$", re.IGNORECASE)
_CLIPPED = re.compile(r"\b(?:indep|sep|obs|desc|symm?|dec|decomp|contr|prem|hyp)$", re.IGNORECASE)
_UNAPOSTROPHED = re.compile(r"(is|are|does|do|did|has|have|ca|wo)nt|(can)not")
_LABEL = re.compile(r"(?:[pπlmhaset]|path|eq|lm)_?\d{1,3}|iii?|i[vx]|vi{1,3}")
_ADVERB = re.compile(
    r".*(?:ly|ward)|.* .*|also|too|again|here|now|itself|still|always|already|indeed|instead|will|even|anyway"
)
# The graph or distribution that a function is of: dsep_G, I_Pr.
_SUBSCRIPT = re.compile(r"_(?:g|p|pr|h)$")
_MAX_RUN = 60


class _Piece(NamedTuple):
    text: str
    line: int
    before: str
    after: str


class Tagger:
    def __init__(self, variables: Iterable[str], vocabulary: Vocabulary, rule_names: Iterable[str]) -> None:
        self._vocabulary = vocabulary
        self._rules = {tuple(name.lower().replace("-", " ").split()): name for name in rule_names}
        self._starts = {rule[:size] for rule in self._rules for size in range(1, len(rule))}
        self._exact = {name: name for name in variables}
        self._loose = {loose(name): name for name in self._exact}
        self._loose = {_in_greek(key): name for key, name in self._loose.items()} | self._loose
        self._folded = {key.lower(): name for key, name in self._loose.items()}
        if len(self._folded) < len(self._loose):
            self._folded = {}

    def variable(self, word: str) -> str | None:
        return self._exact.get(word) or self._loose.get(loose(word))

    def tag(self, lines: Iterable[tuple[int, str]]) -> list[Token]:
        pieces = [piece for number, line in lines for piece in self._pieces(line, number)]
        tokens, place = list[Token](), 0
        while place < len(pieces):
            size, sense = self._function(pieces, place) or self._phrase(pieces, place)
            piece = pieces[place]
            text = " ".join(part.text for part in pieces[place : place + size]) if size > 1 else piece.text
            tag, value = (
                sense if size > 1 or (sense and sense.tag == "FUNCTION") else self._single(piece, sense)
            )
            if tag == "PARAPHRASE":
                tokens += self._paraphrased(value, piece.line)
            elif tag == "RUN":
                tokens += [Token("VAR", name, "", piece.line) for name in value]
                tokens[-1] = tokens[-1]._replace(text=text)
            else:
                tokens.append(Token(tag, value, text, piece.line))
            place += size
        return [
            _as_english(tokens, place) if token.tag == "EITHER" else token
            for place, token in enumerate(tokens)
        ]

    def tag_text(self, text: str) -> list[Token]:
        return self.tag([(0, text)])

    def _paraphrased(self, phrase: str, line: int) -> list[Token]:
        senses = ((word, self._vocabulary.phrases.get((word,))) for word in phrase.lower().split())
        return [Token(*(sense or ("UNKNOWN", word)), word, line) for word, sense in senses]

    def _pieces(self, line: str, number: int) -> Iterator[_Piece]:
        for found in _PIECE.finditer(line):
            text, (start, end) = found[0], found.span()
            before, after = line[start - 1 : start], line[end : end + 1]
            if found["quoted"] and re.sub(r"\\(.)", r"\1", text[1:-1]) in self._exact:
                yield _Piece(re.sub(r"\\(.)", r"\1", text[1:-1]), number, MATH, MATH)
            elif found["quoted"]:
                yield from self._pieces(text[1:-1], number)
            elif found["word"]:
                yield from (_Piece(word, number, before, after) for word in self._words(text))
            elif found["dash"]:
                if not self._is_hyphen(line, start, end):
                    yield _Piece(f" {text} " if before == " " else text, number, before, after)
            elif text not in f"{MATH}\"“”„'" and not (text == "." and _follows_abbreviation(line, start)):
                yield _Piece(text, number, before, after)

    def _words(self, word: str) -> list[str]:
        if self.variable(word):
            return [word]
        if found := _UNAPOSTROPHED.fullmatch(word.lower()):
            return [{"ca": "can", "wo": "will"}.get(found[1], found[1] or found[2]), "not"]
        if "." in word:
            parts = word.split(".")
            sentences = len(parts) == 2 and len(parts[0]) > 2 and parts[1][0].isupper()
            return [parts[0], ".", parts[1]] if sentences else [word] if word[0].isdigit() else parts
        stem, _, ending = word.rstrip("'").rpartition("'")
        if not stem or ending.lower() not in _CONTRACTIONS:
            return [word.rstrip("'") if len(word) > 3 else word]
        if ending.lower() == "t":
            return [_BEFORE_NOT.get(stem.lower(), stem[:-1]), "not"]
        if ending == "s" and self.variable(stem):
            return [stem, "'s"]
        return [stem, "us" if stem.lower() == "let" else _CONTRACTIONS[ending.lower()]]

    def _is_hyphen(self, line: str, start: int, end: int) -> bool:
        """Whether a dash is part of a word, as in head-to-head, and so neither an edge nor a pause."""
        before = re.search(r"\w+$", line[max(start - 40, 0) : start].rstrip(MATH))
        after = re.match(r"\w+", line[end : end + 40].lstrip(MATH))
        if not (before and after) or end - start > 1 or line[start] == "—":
            return False
        return not all(self.variable(word[0]) or word[0].isdigit() for word in (before, after))

    def _function(self, pieces: Sequence[_Piece], place: int) -> tuple[int, Sense] | None:
        for size in (1, 2):
            words = pieces[place : place + size]
            if words[-1].after == "(" and (size == 1 or words[0].after == "-"):
                name = tuple(_SUBSCRIPT.sub("", word.text.lower()) for word in words)
                if meaning := self._vocabulary.functions.get(name):
                    return size, Sense("FUNCTION", meaning)
        return None

    def _phrase(self, pieces: Sequence[_Piece], place: int) -> tuple[int, Any]:
        """The longest phrase of the vocabulary that starts here and swallows no variable."""
        words: tuple[str, ...] = ()
        best: tuple[int, Sense | None] = 1, None
        for size in range(1, len(pieces) - place + 1):
            piece = pieces[place + size - 1]
            words += (piece.text.lower(),)
            if size > 1 and piece.text in self._exact and piece.text not in ("a", "d"):
                break
            if words in self._rules:
                best = size, Sense("RULE", self._rules[words])
            elif words in self._vocabulary.phrases and not (
                size > 1 and piece.text == "a" and "a" in self._exact
            ):
                best = size, self._vocabulary.phrases[words]
            if words not in self._vocabulary.starts and words not in self._starts:
                break
            # A variable's name starts no phrase, unless it is an English word or the d of d-separation.
            if (
                size == 1
                and piece.text in self._exact
                and piece.after not in ("-", MATH)
                and piece.text not in ("a", "A", "I", "d")
            ):
                break
        return best

    def _single(self, piece: _Piece, sense: Sense | None) -> tuple[str, Any]:
        text = piece.text
        if name := self.variable(text):
            english = text in ("a", "A", "I", "i") and MATH not in (piece.before, piece.after)
            return "EITHER" if english else "VAR", name
        if text in _SYMBOLS:
            return ("JOINT", ",") if text == "," and piece.before == MATH else _SYMBOLS[text]
        if text.strip()[0] in "-–—−":
            return "LINK", "--"
        if text == "'s":
            return "POSSESSIVE", ""
        if text.isascii() and text.isdigit() and len(text) < 10:
            return "DIGITS", text
        if re.fullmatch(r"\d+(?:\.\d+)+", text):
            return FILLER
        if text in ("I", "i"):
            return "PRONOUN", "we"
        if text.isupper() and len(text) > 1 and not (sense and len(text) > 2) and (run := self._run(text)):
            return "RUN", run
        if sense:
            return sense
        if (name := self._folded.get(loose(text).lower())) and not (
            len(text) == 1 and piece.after == ")" and piece.before in ("(", " ", "")
        ):
            return "VAR", name
        if run := self._run(text):
            return "RUN", run
        if found := _LABEL.fullmatch(loose(text).lower()):
            return "LABEL", found[0]
        if len(text.rstrip("'")) == 1 and text[0].isalpha():
            return "LETTER", text
        return self._vocabulary.guess(text.lower()) or ("UNKNOWN", text)

    def _run(self, word: str) -> list[str]:
        """Names written with nothing between them, as in ZW or X1X2."""
        rest, names = loose(word), list[str]()
        while rest and len(word) <= _MAX_RUN:
            size = next((size for size in range(len(rest), 0, -1) if rest[:size] in self._loose), 0)
            if not size:
                break
            names.append(self._loose[rest[:size]])
            rest = rest[size:]
        return [] if rest or len(set(names)) < len(names) else names


def _in_greek(name: str) -> str:
    """A variable called theta1 may be written θ1."""
    stem = name.rstrip("0123456789")
    return (greek_letter(stem) or stem) + name[len(stem) :]


def _follows_abbreviation(line: str, place: int) -> bool:
    word, goes_on = (
        line[max(place - 8, 0) : place],
        re.match(r"\. +(?:[a-z]{2}|\(?\d)", line[place : place + 8]),
    )
    numbers = re.search(r"\b[Nn]o$", word) and re.match(r"\. ?\d+(?::| is)", line[place : place + 8])
    return bool(numbers or _ABBREVIATION.search(word) or (goes_on and _CLIPPED.search(word)))


def _as_english(tokens: Sequence[Token], place: int) -> Token:
    """Where a variable is called a, A or I, its neighbours tell it from the English word."""
    token, before, following = tokens[place], at(tokens, place - 1), tokens[place + 1 : place + 9]
    if before.tag in ("LINK", "PERP", "_BAR", "_OPEN_SET", "UNION") and before.value != "--":
        return token.turned("VAR")
    if token.text in "Ii":
        return token.turned("PRONOUN", "we") if _is_pronoun(before, following) else token.turned("VAR")
    head = next(
        (
            word
            for word in following
            if word.tag not in ("ADJ", "FILLER") and word.value not in ("single", "not")
        ),
        NOTHING,
    )
    has_noun = head.tag in ("NOUN", "ROUTE", "PLACE", "UNKNOWN") or (
        at(following, 0).tag == "FILLER" and not _ADVERB.fullmatch(following[0].text)
    )
    may_be_article = token.text == "a" or before.tag in ("", "STOP") or before.value == ":"
    return token.turned("DET", "a") if has_noun and may_be_article else token.turned("VAR")


def _is_pronoun(before: Token, following: Sequence[Token]) -> bool:
    after = next((word for word in following if word.tag != "FILLER"), NOTHING)
    first_person = after.tag in ("VERB", "AUX", "CUE") and not after.text.partition(" ")[0].endswith("s")
    first_person &= after.text not in ("not", "are", "being") and (
        after.value != "can" or before.tag in ("", "STOP", "JOINT")
    )
    return before.tag not in ("PREP", "NOUN", "OF", "VERB") and (
        first_person or at(following, 0).text in ("will", "hope", "guess")
    )

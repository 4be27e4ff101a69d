"""Tags the symbols, variables and words of a passage. The model says which words are variables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dagproof.core.names import loose
from dagproof.grading.markup import MATH
from dagproof.grading.vocabulary import FILLER, Sense, Vocabulary


class Token(NamedTuple):
    tag: str
    value: Any
    text: str
    line: int

    def means(self, tag: str, *values: object) -> bool:
        return self.tag == tag and (not values or self.value in values)

    def turned(self, tag: str, value: Any = None) -> "Token":
        return Token(tag, self.value if value is None else value, self.text, self.line)


NOTHING = Token("", "", "", 0)


def at(tokens: Sequence[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else NOTHING


_SYMBOLS = {
    "⫫": ("PERP", True), "⫮": ("PERP", False), "|": ("_BAR", ""), "∣": ("_BAR", ""), "…": ("DOTS", ""),
    "→": ("LINK", "->"), "←": ("LINK", "<-"), "↔": ("LINK", "<->"), "∅": ("EMPTY", ""), "Ø": ("EMPTY", ""),
    "(": ("_OPEN", ""), "[": ("_OPEN", ""), ")": ("_CLOSE", ""), "]": ("_CLOSE", ""),
    "{": ("_OPEN_SET", ""), "<": ("_OPEN_SET", ""), "}": ("_CLOSE_SET", ""), ">": ("_CLOSE_SET", ""),
    ",": ("LIST", ""), ";": ("SEMICOLON", ""), "∪": ("UNION", ""), "+": ("JOINT", "and"), "&": ("JOINT", "and"),
    "∧": ("JOINT", "and"), "∩": ("MEET", ""), "/": ("JOINT", ","), "=": ("EQUALS", True), "≠": ("EQUALS", False), ":": ("JOINT", ":"),
    "⇒": ("JOINT", "so"), "∵": ("JOINT", "because"), "¬": ("AUX", "not"), "@": ("PREP", "at"),
    "∈": ("PREP", "in"), "⊆": ("PREP", "in"), "∉": ("PREP", "outside"), ".": ("STOP", "."), "!": ("STOP", "."),
    "?": ("STOP", "?"), "✓": FILLER, "✔": FILLER, "✅": FILLER, "✗": FILLER, "✘": FILLER, "❌": FILLER, "#": FILLER,
}  # fmt: skip
_PIECE = re.compile(r"""(?P<quoted>"(?:[^"\\]|\\.){1,500}")|(?P<word>\w+(?:[.']\w+)*'*)|(?P<dash>[-–—−]+)|\S""")
_CONTRACTIONS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am", "t": "not"}
_BEFORE_NOT = {"can": "can", "won": "will", "shan": "shall"}
_ABBREVIATIONS = frozenset({"i.e", "e.g", "eq", "eqn", "eqs", "vs", "cf", "w.r.t", "viz", "resp", "cond", "def", "prof"})
_UNAPOSTROPHED = re.compile(r"(is|are|does|do|did|has|have|ca|wo)nt|(can)not")
_LABEL = re.compile(r"(?:[pπlhaset]|path|eq)_?(\d{1,3})")
_ADVERB = re.compile(r".*(?:ly|ward)|also|too|again|here|now|itself|still|always|already|indeed|instead|will|even|any(?:way|how)|.* .*")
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
            tag, value = sense if size > 1 or (sense and sense.tag == "FUNCTION") else self._single(piece, sense)
            if tag == "PARAPHRASE":
                tokens += self._paraphrased(value, piece.line)
            elif tag == "RUN":
                tokens += [Token("VAR", name, "", piece.line) for name in value]
                tokens[-1] = tokens[-1]._replace(text=text)
            else:
                tokens.append(Token(tag, value, text, piece.line))
            place += size
        return [_as_english(tokens, place) if token.tag == "EITHER" else token for place, token in enumerate(tokens)]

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
                name = tuple(word.text.lower().removesuffix("_g").removesuffix("_p") for word in words)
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
            elif words in self._vocabulary.phrases and not (size > 1 and piece.text == "a" and "a" in self._exact):
                best = size, self._vocabulary.phrases[words]
            if words not in self._vocabulary.starts and words not in self._starts:
                break
            if size == 1 and piece.text in self._exact and piece.after not in ("-", MATH) and piece.text != "I":
                if piece.text.lower() != "a" and not (piece.text == "d" and pieces[place:][1:2] and pieces[place + 1].text.startswith(("sep", "conn"))):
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
        if (name := self._folded.get(loose(text).lower())) and not (len(text) == 1 and piece.after == ")" and piece.before in ("(", " ", "")):
            return "VAR", name
        if run := self._run(text):
            return "RUN", run
        if found := _LABEL.fullmatch(loose(text).lower()):
            return "LABEL", found[0]
        if len(text) == 1 and text.isalpha():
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


def _follows_abbreviation(line: str, place: int) -> bool:
    word = re.search(r"[\w.]+$", line[max(place - 8, 0) : place])
    return bool(word and word[0].lower() in _ABBREVIATIONS) or bool(re.match(r"\. +[a-z]{2}", line[place:]) and word and word[0].lower() in ("indep", "sep", "obs", "desc", "sym", "decomp"))


def _as_english(tokens: Sequence[Token], place: int) -> Token:
    """Where a variable is called a, A or I, what comes next tells it from the English word."""
    token, before = tokens[place], at(tokens, place - 1)
    if before.tag in ("LINK", "PERP", "_BAR", "_OPEN_SET", "UNION") and before.value != "--":
        return token.turned("VAR")
    ahead = place + 1
    if token.text in "Ii":
        while at(tokens, ahead).tag == "FILLER":
            ahead += 1
        after = at(tokens, ahead)
        verb = after.tag in ("VERB", "AUX", "CUE") and not after.text.split()[0].endswith("s") and after.value != "not"
        verb = verb and after.text not in ("are", "being") and (after.value != "can" or before.tag in ("", "STOP", "JOINT"))
        pronoun = before.tag not in ("PREP", "NOUN", "OF", "VERB") and (verb or at(tokens, place + 1).text in ("will", "hope", "guess"))
        return token.turned("PRONOUN", "we") if pronoun else token.turned("VAR")
    if token.text == "A" and before.tag not in ("", "STOP") and before.value != ":":
        return token.turned("VAR")
    while at(tokens, ahead).tag in ("ADJ", "FILLER") or at(tokens, ahead).value in ("single", "not"):
        ahead += 1
    after = at(tokens, ahead)
    noun = after.tag in ("NOUN", "ROUTE", "PLACE", "UNKNOWN") or (
        at(tokens, place + 1).tag == "FILLER" and not _ADVERB.fullmatch(at(tokens, place + 1).text)
    )
    return token.turned("DET", "a") if noun else token.turned("VAR")

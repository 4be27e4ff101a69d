"""Applies grammar/phrasing.rules. A sentence is spelled out as one string, so that a rule is a regex."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from dagproof.files import bundled, read_source
from dagproof.grading.syntax.tokens import Token

_START, _FIELD = "\x01", "\x02"
_ANY = f"[^{_START}{_FIELD}]*"
_EDGE = Token("JOINT", "edge", "", 0)
_PUNCTUATION = {"comma": ",", "colon": ":", "semicolon": ";", "open": "(", "close": ")"}
_ITEM = re.compile(r'(?:[^\s"]|"[^"]*")+')
_TOKEN = re.compile(r'(?:(\d)>?)?([A-Z]*)(?::([\w,]+))?(?:"([^"]*)")?(?:@(\w+))?')


class _Rule:
    def __init__(self, line: str, classes: dict[str, str]) -> None:
        pattern, replacement = line.split("=>")
        items = [
            re.sub(r'"[^"]*"|[A-Z]+', lambda name: classes.get(name[0], name[0]), item)
            for item in _ITEM.findall(pattern)
        ]
        self.kind = items.pop(0) if items[0] in ("paths", "axioms") else ""
        start, end = items.index("["), items.index("]")
        self._before, self._inside, self._after = items[:start], items[start + 1 : end], items[end + 1 :]
        self._replacement = [_fields(item) for item in _ITEM.findall(replacement)]
        needed = (item for item in items if item[0] not in "![]" and item[-1] not in "?*")
        # Most rules are ruled out by a look at which words the sentence has.
        self.needs = [frozenset(_keys(item.rstrip("+"))) for item in needed]

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        before = "".join(_regex(item) + "?" * (item[-1] in "*+") for item in self._before)
        inside = "".join(f"({_regex(item)})" for item in self._inside)
        return re.compile(before + inside + "".join(map(_regex, self._after)))

    def apply(self, tokens: list[Token], spellings: list[str], givens: frozenset[str]) -> bool:
        text, position, settled, changed = "".join(spellings), 0, 0, False
        while found := self._regex.search(text, position):
            cuts = [text.count(_START, 0, found.start(group + 1)) for group in range(len(self._inside))]
            cuts.append(text.count(_START, 0, found.end(len(self._inside))))
            if cuts[0] < settled:
                position = found.start() + 1
                continue
            items = [tokens[start:end] for start, end in pairwise(cuts)]
            new = [
                token for fields in self._replacement for token in _made(fields, items, tokens[cuts[0]].line)
            ]
            tokens[cuts[0] : cuts[-1]], spellings[cuts[0] : cuts[-1]] = (
                new,
                [_spelled(token, givens) for token in new],
            )
            text, position, settled, changed = "".join(spellings), found.start(), cuts[0] + len(new), True
        return changed


def rewritten(tokens: Sequence[Token], section: str, kind: str, givens: frozenset[str]) -> list[Token]:
    """The tokens after the rules of one section. `kind` is "paths" or "axioms"."""
    sentence = [_EDGE, *tokens, _EDGE, _EDGE]
    spellings, present = [_spelled(token, givens) for token in sentence], _present(sentence)
    for rule in _sections()[section]:
        fits = rule.kind in ("", kind) and not any(map(present.isdisjoint, rule.needs))
        if fits and rule.apply(sentence, spellings, givens):
            present = _present(sentence)
    return sentence[1:-2]


@cache
def _sections() -> dict[str, list[_Rule]]:
    sections: dict[str, list[_Rule]] = {}
    classes: dict[str, str] = {}
    for row in read_source(bundled("grammar/phrasing.rules")).text.splitlines():
        line = row.partition("#")[0].strip()
        if line.startswith("=="):
            rules = sections[line.lstrip("= ")] = []
        elif "=>" in line:
            rules.append(_Rule(line, classes))
        elif line:
            name, members = line.split(" = ")
            classes[name] = "|".join(classes.get(member, member) for member in members.split("|"))
    return sections


def _fields(token: str) -> tuple[str, ...]:
    """An item's number, tag, meanings, texts and feature. Any may be empty."""
    [fields] = _TOKEN.findall(token)[:1]
    return tuple(fields)


def _meanings(tag: str, listed: str) -> list[str]:
    return [
        _PUNCTUATION.get(meaning, meaning) if tag == "JOINT" else meaning for meaning in listed.split(",")
    ]


def _keys(item: str) -> Iterator[tuple[str, str]]:
    for _, tag, meanings, texts, _ in map(_fields, item.split("|")):
        listed = texts.split(",") if texts and "*" not in texts else _meanings(tag, meanings)
        yield from ((tag, word) for word in listed)


def _present(tokens: Sequence[Token]) -> set[tuple[str, str]]:
    return {(token.tag, word) for token in tokens for word in ("", token.value, token.text.lower())}


def _regex(item: str) -> str:
    body, options = item.lstrip("!").rstrip("?*+"), []
    for _, tag, meanings, texts, feature in map(_fields, body.split("|")):
        meaning = "|".join(map(re.escape, _meanings(tag, meanings))) or _ANY
        text = "|".join(re.escape(text).replace(r"\*", _ANY) for text in texts.split(",")) or _ANY
        options.append(_FIELD.join((tag, f"(?:{meaning})", f"(?:{text})", feature or _ANY, "")))
    token = f"(?!{'|'.join(options)})(?:{_ANY}{_FIELD}){{4}}" if item[0] == "!" else "|".join(options)
    return f"(?:{_START}(?:{token})){item[-1] * (item[-1] in '?*+')}"


def _spelled(token: Token, givens: frozenset[str]) -> str:
    is_givens = (
        frozenset(token.value.all) == givens if token.tag == "SET" else token.value == "empty" and not givens
    )
    feature = "givens" if is_givens else "finite" if token.is_finite else "gerund" * token.is_gerund
    meaning, text = (
        re.sub(f"[{_START}{_FIELD}]", "", word) if isinstance(word, str) else ""
        for word in (token.value, token.text)
    )
    return f"{_START}{token.tag}{_FIELD}{meaning}{_FIELD}{text.lower()}{_FIELD}{feature}{_FIELD}"


def _made(fields: tuple[str, ...], items: Sequence[list[Token]], line: int) -> list[Token]:
    number, tag, meaning, text, _ = fields
    [meaning] = _meanings(tag, meaning)
    if not number:
        return [Token(tag, meaning, text or meaning, line)]
    return [
        _retagged(token, tag, meaning)._replace(text=text or token.text) if tag else token
        for token in items[int(number) - 1]
    ]


def _retagged(token: Token, tag: str, meaning: str) -> Token:
    """Labels come in lists, so their value is a tuple."""
    if tag == "LABELS" and token.tag != "LABELS":
        return token.turned(
            tag, (token.value if token.tag in ("NUMBER", "LABEL", "ORDINAL") else token.text.lower(),)
        )
    if tag == "NUMBER" and token.tag == "LABELS":
        return token.turned(tag, token.value[0]) if token.value[0].isdigit() else token
    return token.turned(tag, meaning or None)

"""Settles, from their neighbours, the words that have more than one part of speech, and joins up lists."""

from collections.abc import Callable, Sequence

from itertools import pairwise, takewhile

from dagproof.core.statement import Statement
from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.formulas import Names, Shape
from dagproof.grading.tokens import Token, at

NAMED = ("NAMES", "SET")
HEADS = ("NOUN", "ROUTE", "PLACE")
INDEPENDENCE = ("independent", "dependent", "separated", "connected")
_ECHOES = ("too", "also", "as well", "likewise", "itself", "again", "indeed")
_TRAVELS = ("pass", "visit", "start", "end", "leave", "enter", "connect", "avoid", "reach")
_ADVERBS = ("therefore", "thus", "hence", "then", "consequently", "thereby", "however", "nevertheless")
_NEGATIVE = ("un", "non", "dis", "mis", "anti")
_APPROVING = ("right", "valid", "ok", "okay", "fine", "possible", "sound")
_PARTICLE_VERBS = ("tak", "took", "cross", "throw", "leav", "cut")
_NUMBERED = ("rule", "definition", "theorem", "lemma", "section", "chapter", "lecture", "exercise", "question", "problem", "page", "slide", "figure", "criterion", "clause")
_GIVENS_LETTERS = ("Z", "S")

# A rewrite looks at what is already settled and at what is to come, which is reversed so that it
# can be popped. It returns what the token becomes, or None to leave it.
Rewrite = Callable[[list[Token], Token, list[Token]], list[Token] | None]


def _swept(tokens: Sequence[Token], rewrites: dict[str, Rewrite]) -> list[Token]:
    done, coming = list[Token](), list(reversed(tokens))
    while coming:
        token = coming.pop()
        rewrite = rewrites.get(token.tag)
        became = rewrite(done, token, coming) if rewrite else None
        done += [token] if became is None else became
    return done


def _nth(tokens: list[Token], count: int = 1) -> Token:
    """The nearest token on one side, or the one after that."""
    return tokens[-count] if len(tokens) >= count else at((), 0)


def _after_modifiers(coming: list[Token]) -> Token:
    return next((token for token in reversed(coming) if token.tag not in ("ADJ", "NUMBER", "ORDINAL", "UNKNOWN")), _nth([]))


def _stretch(tokens: list[Token]) -> list[Token]:
    """The tokens on one side, nearest first, as far as a joint."""
    stretch = []
    for token in reversed(tokens):
        if token.tag == "JOINT":
            break
        stretch.append(token)
    return stretch


def is_finite(token: Token) -> bool:
    return token.tag in ("AUX", "VERB") and not token.text.split()[0].endswith("ing") and token.value != "not"


def _is_boundary(token: Token) -> bool:
    return token.tag in ("", "JOINT")


class Phrasing:
    def __init__(self, claim: Statement, *, deriving: bool) -> None:
        self._claim = claim
        self._deriving = deriving

    def settled(self, tokens: Sequence[Token]) -> list[Token]:
        passes: tuple[dict[str, Rewrite], ...] = (
            {"FILLER": self._filler, "UNKNOWN": self._filler},
            {"DIGITS": _digits, "LABEL": _digits, "LETTER": _letter, "CUE": _no, "POSSESSIVE": _possessive, "JOINT": _bracket},
            {"NAMES": self._listed, "SET": self._listed, "PATH": _paths, "LABELS": _labels},
            {"JOINT": _that, "PRONOUN": _this, "NUMBER": _one, "ADJ": _participle, "PREP": self._preposition, "DET": _floating, "VERB": _link, "NOUN": _link, "PLACE": _statement_noun},
            {"VERB": self._verb, "JOINT": _apposition, "AUX": _auxiliary, "ADJ": _adjective, "ORDINAL": self._ordinal},
        )
        for rewrites in passes:
            tokens = _swept(tokens, rewrites)
        return list(tokens)

    def _filler(self, done: list[Token], token: Token, coming: list[Token]) -> list[Token]:
        """Fillers go. So do unknown words that only dress a noun: "the baseline covariate L".

        Such words may be a whole noun group, which is then an opaque "thing", or all that is said of a
        subject, which is then no echo of the clause before.
        """
        run = [token]
        while _nth(coming).tag in ("FILLER", "UNKNOWN"):
            run.append(coming.pop())
        unknown = [word for word in run if word.tag == "UNKNOWN"]
        if any(not word.text.isalpha() or word.value == "hedges" or word.text.lower().startswith(_NEGATIVE) for word in unknown):
            return unknown
        before, after = _nth(done), _nth(coming)
        if token.text in ("out", "away", "off") and _nth(done, 2).text.lower().startswith(_PARTICLE_VERBS) and _nth(done, 2).tag == "VERB":
            # "Take Z out."
            done[-2] = done[-2].turned("VERB", "remove")
        if run[-1].text.lower() in _NUMBERED and after.tag == "DIGITS" and not self._deriving:
            coming.pop()
            after = _nth(coming)
        opener = _nth(done, 2) if before.means("ADJ", "conditioned", "unconditioned", "marginal", "true", "new") else before
        opens = opener.means("DET", "the", "a", "its") or (opener.tag == "NUMBER" and run[-1].text.endswith("s")) or opener.means("CUE", "no") or before.tag in ("PREP", "OF")
        if after.tag in (*HEADS, *NAMED, "ADJ", "NUMBER", "ORDINAL", "DIGITS", "PATH", "STATEMENT", "RULE", "LETTER", "LABEL") or after.value == "premise":
            plain = not run[-1].text.endswith(("s", "ed", "ing"))
            dresses = opens or before.tag in ("DET", "ADJ", "NUMBER") or (plain and before.tag in ("", "JOINT", "VERB"))
            return [] if dresses and after.tag != "STATEMENT" else unknown
        is_subject = _is_boundary(before) and is_finite(after) and bool(unknown) and after.value != "condition"
        if (opens and not run[-1].text.endswith("ly") and after.tag not in ("DET", "PRONOUN")) or is_subject:
            del done[len(done) - (opener.tag in ("DET", "CUE", "NUMBER")) * (1 + (opener is not before)) :]
            if opener.tag == "CUE" and unknown:
                return unknown
            return [run[-1].turned("PRONOUN", "nothing" if opener.tag == "CUE" and is_finite(after) else "unknown" if unknown else "thing")._replace(text=(unknown or run)[-1].text)]
        if before.tag == "AUX" and _is_boundary(after) and run[-1].text.lower() in _APPROVING and before.value == "not":
            return [token.turned("ADJ", "true")]
        stranded = before.tag == "AUX" and _is_boundary(after) and token.text.lower() not in _ECHOES
        return unknown or [token.turned("ADJ", "vague")] * stranded

    def _listed(self, done: list[Token], token: Token, coming: list[Token]) -> list[Token]:
        """Joins "A, B and C", unless the last of them is the subject of a new clause."""
        items, joiners = [token], list[Token]()
        while True:
            size = 2 if _nth(coming).value == "," and _nth(coming, 2).value in ("and", "or", "nor") else 1
            if _nth(coming).value == "or" and _nth(done).tag == "PREP" and _nth(coming, 2).means("PREP", _nth(done).value) and _nth(coming, 3).tag == "NAMES":
                del coming[-2]
            if not (_nth(coming, size).means("JOINT", ",", "and", "or", "nor") and _nth(coming, size + 1).tag in NAMED):
                break
            joiners.append(_nth(coming, size)._replace(text="," * (size == 2) + _nth(coming, size).text))
            items.append(_nth(coming, size + 1))
            del coming[-size - 1 :]
        keep = _list_length(done, items, joiners, coming)
        for joiner, item in reversed(list(zip(joiners, items[1:], strict=True))[keep - 1 :]):
            coming += [item, joiner]
        if _nth(done).means("PLACE", "givens") and token.tag == "NAMES" and _nth(done, 2).value not in ("in", "outside"):
            # "The evidence W" is one of the givens, and need not be all of them.
            done[-1] = done[-1].turned("ADJ", "conditioned")
        if keep == 1:
            return [token]
        words = [joiner.value for joiner in joiners[: keep - 1]]
        names = Names(tuple(part for item in items[:keep] for part in item.value.parts), "or" if "or" in words else words[-1].replace(",", "and"))
        nodes, (left, right, _) = names.all, self._claim
        lead = _nth(done, 1 + (_nth(done).value in (":", "be")))
        introduced = lead.tag in ("ROUTE", "LABELS") or lead.means("VERB", "pass") or (not lead.tag and _is_boundary(_nth(coming)) and nodes[-1] in right)
        if introduced and keep > 2 and set(words) == {","} and {nodes[0], nodes[-1]} <= left | right and not self._deriving:
            return [token.turned("PATH", (Shape.through(nodes),))]
        return [Token("NAMES", names, ", ".join(item.text for item in items[:keep]), token.line)]

    def _preposition(self, done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
        before, after = _nth(done), _nth(coming)
        if token.value in ("in", "outside") or (token.value in ("out_of", "on") and not self._deriving):
            return self._membership(done, token, coming)
        if token.value == "to" and before.tag == "NAMES" and after.tag == "NAMES" and _nth(coming, 2).means("PREP", "to"):
            nodes = [*done.pop().value.all, *coming.pop().value.all]
            while _nth(coming).means("PREP", "to") and _nth(coming, 2).tag == "NAMES":
                coming.pop()
                nodes += coming.pop().value.all
            if _nth(done).means("PREP", "from"):
                done.pop()
            return [before.turned("PATH", (Shape.through(nodes),))]
        if token.value == "to" and after.means("VERB", "marry", "add", "remove", "connect") and _is_boundary(_nth(coming, 2)):
            # "There are no parents to marry" is "marry no parents".
            group = list(takewhile(lambda word: word.tag in ("DET", "ADJ", "NOUN", "NUMBER") or word.value == "nothing", reversed(done)))
            if group:
                del done[len(done) - len(_stretch(done)) :]
                return [coming.pop(), *reversed(group)]
        if token.value == "to" and after.value == "be" and _nth(coming, 2).value in ("open", "blocked") and (stretch := _stretch(done)) and stretch[-1].value == "for":
            # "For it to be open, ..."
            done[-len(stretch)] = token.turned("JOINT", "in order to")
            return []
        if token.value == "to" and (after.means("VERB", "block", "open") or after.text == "open") and not any(word.value in ("enough", "suffice") for word in _stretch(done)):
            if _is_boundary(before) or any(word.value in ("would", "must", "require", "can") for word in _stretch(done)):
                return [token.turned("JOINT", "in order to"), coming.pop().turned("VERB", "block" if after.value == "block" else "open")]
        if token.value == "to" and after.tag in ("VERB", "AUX"):
            return [] if before.tag in ("VERB", "AUX", "NOUN", "ROUTE", "", "JOINT") else [token.turned("JOINT", ",")]
        if token.value == "given" and _after_modifiers(coming[: len(coming) - (after.tag in ("DET", "PRONOUN"))]).tag == "ROUTE" or token.value == "given" and after.tag == "PATH":
            return [token.turned("PREP", "on")]
        if token.value == "without" and after.means("VERB", "pass", "visit") and any(word.value == "not" for word in _stretch(done)):
            # "You cannot get there without passing N."
            done[-len(_stretch(done)) :] = [token.turned("DET", "all"), token.turned("ROUTE", "paths"), token.turned("AUX", "must")]
            return [coming.pop()._replace(text="pass")]
        if token.value == "as":
            stretch = _stretch(coming)
            is_clause = any(map(is_finite, stretch)) or any(word.tag == "STATEMENT" for word in stretch)
            return [token.turned("JOINT", "because")] if is_clause and before.value != "arrive" else None
        if token.value in ("with", "without") and before.tag not in ("VERB", "ROUTE") and not (before.tag == after.tag == "NAMES") and before.value not in INDEPENDENCE:
            denial = [token.turned("AUX", "not")] * (token.value == "without")
            if denial and after.tag in NAMED and _is_boundary(_nth(coming, 2)) and not self._deriving:
                return [token.turned("JOINT", ","), token.turned("VERB", "remove")]
            if _after_modifiers(coming[: len(coming) - (after.tag == "DET")]).value in RELATIONS and before.value == ",":
                return [token.turned("AUX", "have"), *denial]
            if after.value in ("empty", "no") and _nth(coming, 2).value == "givens":
                return [token.turned("PREP", "given")]
            if any(word.tag in ("ADJ", "AUX", "VERB", "STATEMENT") for word in _stretch(coming)[1:2]) and after.tag != "DET" or _is_boundary(before) or (after.value == "its" and _nth(coming, 2).value == "middle"):
                return [token.turned("JOINT", ","), *denial]
            return [token.turned("JOINT", "which"), token.turned("AUX", "have"), *denial]
        return None

    def _membership(self, done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
        """ "In the conditioning set", "in {M, W}" and "in Z" all mean "conditioned on"."""
        size = 1 + (_nth(coming).tag == "DET")
        empty = _nth(coming, size).means("ADJ", "empty") and not self._claim.given
        head, rest = _nth(coming, size := size + empty), list[Token]()
        if head.tag == "NOUN" and head.value in RELATIONS and token.value in ("in", "outside") and _nth(coming).value in ("the", "its"):
            coming[-size] = head._replace(text=head.value)
            coming[-1] = coming[-1].turned("DET", "a" if _nth(coming).value == "the" else "its")
            return [token.turned("AUX", "not")] * (token.value == "outside")
        predicated = _nth(done).tag == "AUX" or token.text in "∈∉"
        if head.means("PLACE", "givens") or (head.tag == "NAMES" and head.text in _GIVENS_LETTERS and predicated and token.value != "on"):
            equated = _nth(coming, size + 1).text == "="
            if _nth(coming, size + 1 + equated).tag == "SET":
                size += 1 + equated
                rest = [head.turned("PLACE", "givens"), head.turned("AUX", "be"), _nth(coming, size)]
        elif not (head.tag == "SET" and frozenset(head.value.all) == self._claim.given and token.value != "on"):
            return None
        del coming[-size:]
        if rest and frozenset(rest[-1].value.all) != self._claim.given:
            coming[:0] = reversed([token.turned("JOINT", ";"), *rest])
        return [token.turned("ADJ", "conditioned" if token.value in ("in", "on") else "unconditioned")]

    def _ordinal(self, done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
        counts = _nth(coming).value == "premise" or token.value in ("previous", "last")
        return (None if counts or _nth(done).value == "the" else []) if self._deriving else _ordinal(done, token, coming)

    def _verb(self, done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
        before, after = _nth(done), _nth(coming)
        if token.value == "condition" and self._deriving and after.tag in NAMED:
            lead = next((size for size in range(4) if _nth(done, size + 1).value not in ("we", "if", "because", ",")), 0)
            if any(word.value in INDEPENDENCE for word in _stretch(done[: len(done) - lead])):
                del done[len(done) - lead :]
                return [token.turned("PREP", "given")]
        if token.value == "require" and after.means("VERB", "marry", "add", "remove"):
            return []
        if token.text.lower() == "let" and _is_boundary(before):
            return []
        if token.value in _TRAVELS and _takes_up_a_case(done):
            # "If the path starts X → M, it is blocked" is about all the paths that do.
            done[-len(_stretch(done)) - (_nth(done, len(_stretch(done)) + 1).tag == "JOINT") :] = [token.turned("JOINT", ";"), token.turned("DET", "all"), token.turned("ROUTE", "paths")]
            token = token._replace(text="going")
        if token.value == "hold" and after.tag in ("PATH", "DET") and token.text.lower() == "follow":
            return [token.turned("VERB", "discuss")]
        if token.text.lower() == "number" and after.tag == "LABELS":
            return [token.turned("ROUTE", "path")]
        if token.value == "lie" and after.tag == "ADJ":
            return [token.turned("AUX", "be")]
        if token.value == "leave" and _nth(coming, 2).value in ("only", "unconditioned") and _nth(coming, 2).text != "only":
            coming[-2] = coming[-2].turned("ADJ", "unconditioned")
        if token.value == "make" and _nth(coming, 2).means("PREP", "into"):
            coming[-2] = coming[-2].turned("AUX", "be")
        if token.value in ("make", "leave", "keep") and any(word.tag == "ADJ" for word in _stretch(coming)[1:]):
            return [token.turned("JOINT", "so")] if before.value != "not" else None
        if before.means("PREP", "by") and (token.value == "condition" or token.text.split()[0].endswith("ing")) and _nth(done, 2).tag != "":
            done[-1] = before.turned("JOINT", "because")
        if token.value in _TRAVELS:
            return _restrictor(done, token, coming)
        return None


def _takes_up_a_case(done: list[Token]) -> bool:
    subject = _stretch(done)
    lead = _nth(done, len(subject) + 1)
    supposed = lead.value == "if" or any(word.means("CUE", "suppose") for word in subject) or (lead.value == "that" and _nth(done, len(subject) + 2).value == "suppose")
    words = [word for word in subject if word.tag != "CUE"]
    return supposed and bool(words) and (words[0].tag == "ROUTE" or words[0].value == "it") and len(words) <= 2


def _list_length(done: list[Token], items: list[Token], joiners: list[Token], coming: list[Token]) -> int:
    names = [item.value.parts for item in items]
    if repeat := next((place for place in range(1, len(names)) if names[place] in names[:place]), 0):
        commas = [place for place in range(1, repeat + 1) if joiners[place - 1].text[0] == ","]
        return repeat if joiners[repeat - 1].value == "and" or not commas else commas[-1]
    if len(items) == 1:
        return 1
    before, after = _stretch(done), _nth(coming, 1 + (_nth(coming).value in ("both", "all")))
    if any(word.means("PREP", _nth(coming).value) and holder.tag == "NAMES" for word, holder in pairwise(before)) and _nth(coming).tag == "PREP":
        # "A with B and C with D".
        return len(items) - 1
    if _nth(done).means("PREP", "between") and len(items) > 2:
        return next((place + 2 for place, joiner in enumerate(joiners) if joiner.value == "and"), len(items))
    singular = after.tag in ("AUX", "VERB") and after.text.split()[0].endswith("s") or after.text in ("∈", "∉")
    predicated = is_finite(after) or after.value == "not" or after.means("DET", "a") or (after.tag == "ADJ" and after.value != "given") or after.text in ("∈", "∉")
    governed = bool(before) and (
        any(map(is_finite, before))
        or (before[-1].tag in ("PREP", "VERB", "ADJ") and before[0].tag in ("PREP", "VERB", "ADJ", "NOUN", "OF") and before[-1].value != "discuss")
        or (before[0].tag == "PREP" and after.tag != "VERB" and joiners[0].value == "," and joiners[-1].value == ",")
    )
    if not (predicated and governed):
        return len(items)
    commas = [place for place, joiner in enumerate(joiners, 1) if joiner.text[0] == ","]
    closed = [place for place, joiner in enumerate(joiners, 1) if joiner.value == "and"]
    if len(closed) > 1 and any(map(is_finite, before)) and (pauses := [place for place in closed if place in commas]):
        return pauses[-1] if singular or pauses[-1] < closed[-1] else pauses[0]
    if before[0].means("VERB", "give", "discuss", "leave", "keep") and not singular:
        return len(items)
    if not any(map(is_finite, before)):
        gerund = before[-1].tag == "VERB" and after.tag == "VERB"
        return len(items) if gerund or not commas or before[0].tag in ("OF", "NOUN") and after.tag == "ADJ" else commas[-1]
    if after.tag == "ADJ" and not commas:
        return len(items) - (before[0].tag == "PREP")
    return len(items) - 1 if singular or after.value == "a" else commas[-1] if commas else max(len(items) - 2, 1)


def _digits(done: list[Token], token: Token, coming: list[Token]) -> list[Token]:
    if _nth(done).text.lower() == "condition":
        done.pop()
        return []
    counts = _after_modifiers(coming).tag in ("NOUN", "ROUTE") or _nth(coming).tag == "OF" or _nth(done).tag == "DET"
    if token.tag == "DIGITS" and counts and _nth(done).tag != "ROUTE" and not _nth(done).means("PREP", "on", "in"):
        return [token.turned("NUMBER")]
    return [token.turned("LABELS", (token.value,))]


def _letter(done: list[Token], token: Token, coming: list[Token]) -> list[Token]:
    """A letter that is no variable names a path, the graph or the conditioning set."""
    before = _nth(done)
    if before.tag == "PLACE":
        return []
    if _nth(coming).value == ")" and not any(word.value == "(" for word in done):
        coming.pop()
        return [token.turned("LABELS", (token.text.lower(),))]
    if before.tag == "ROUTE" or (before.value == "(" and _nth(coming).value == ")") or token.text in "pπP":
        return [token.turned("LABELS", (token.text.lower(),))]
    if token.text == "G" or token.text in "ZSEC" and (before.value in ("in", "outside", "by", "given") or _nth(coming).text == "=" or _nth(coming).tag in ("VERB", "AUX")):
        return [token.turned("PLACE", "graph" if token.text == "G" else "givens")]
    return [] if _nth(coming).tag in ("NOUN", "PLACE") else [token.turned("UNKNOWN")]


def _no(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    if token.value == "premise" and token.text.endswith("given") and _nth(coming).tag in (*NAMED, "PRONOUN") and not is_finite(_nth(coming, 2)) and _nth(coming, 2).tag != "JOINT" or token.value == "premise" and token.text.endswith("given") and _nth(coming).tag in NAMED and not any(word.value == "independent" for word in coming):
        return [token.turned("PRONOUN", "we"), token.turned("VERB", "condition")]
    if token.value == "known" and _nth(coming).tag == "NAMES" and _is_boundary(_nth(coming, 2)) and "know" in token.text and _nth(coming, 3).tag != "NAMES":
        return [token.turned("VERB", "condition")]
    determines = _nth(coming).tag in (*HEADS, "ADJ", "NUMBER", "UNKNOWN", "RULE", "VERB") or _nth(coming).value in ("other", "premise", "this")
    return [token.turned("DET", "no")] if token.value == "no" and determines else None


def _possessive(done: list[Token], token: Token, _coming: list[Token]) -> list[Token]:
    return [done.pop().turned("OWNER")] if _nth(done).tag == "NAMES" else [token.turned("UNKNOWN")]


def _bracket(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """Brackets round a label, or round nothing but fillers, are no aside."""
    if token.value in ("or", ",") and token.text != "," and _nth(done).means("NOUN", "chain", "fork"):
        size = 1 + (_nth(coming).value == "a")
        if _nth(coming, size).means("NOUN", "chain", "fork") and _nth(coming, size).value != _nth(done).value:
            del coming[-size:]
            done[-1] = done[-1].turned("NOUN", "noncollider")
            done[-3:] = [word for word in done[-3:] if word.text != "either"]
            return []
    if token.value == ")" and _nth(done).value == "(":
        done.pop()
        return []
    if token.value == ")" and _nth(done, 2).value == "(":
        inner = _nth(done)
        if inner.tag == "ADJ" and _nth(done, 3).tag in ("DET", "PREP") and _nth(coming).tag in HEADS:
            del done[-2]
            return []
        if inner.tag == "NAMES" and _nth(done, 3).tag == "ROUTE":
            inner = inner.turned("LABELS", (inner.text.lower(),))
        elif inner.text in ("i", "ii", "iii", "iv", "v", "vi", "a") and inner.tag != "NAMES":
            inner = inner.turned("LABELS", (inner.text,))
        if inner.tag == "LABELS":
            del done[-2:]
            return [inner]
    return None


def _paths(done: list[Token], token: Token, coming: list[Token]) -> list[Token]:
    """Joins a list of paths, unless the last is the subject of a new clause."""
    shapes, governed = token.value, any(word.tag in ("AUX", "VERB") for word in _stretch(done))
    while True:
        if _nth(coming).tag == "LABELS" and _nth(coming, 2).tag != "PATH":
            coming.pop()
        size = 2 if _nth(coming).value == "," and _nth(coming, 2).value in ("and", "or") else 1
        after = _nth(coming, size + 2)
        if not (_nth(coming, size).means("JOINT", ",", "and", "or") and _nth(coming, size + 1).tag == "PATH"):
            break
        if (governed and is_finite(after) and after.text != "are") or (after.value == "(" and not governed):
            break
        shapes += _nth(coming, size + 1).value
        token = token._replace(value=shapes)
        del coming[-size - 1 :]
    if _nth(done).tag == "NAMES" and _nth(done, 2).tag == "ROUTE":
        done[-1] = done[-1].turned("LABELS", (done[-1].text.lower(),))
    return [token]


def _labels(_done: list[Token], token: Token, coming: list[Token]) -> list[Token]:
    labels = token.value
    while _nth(coming).means("JOINT", ",", "and") and (size := 2 + (_nth(coming, 2).value == "and")) and _nth(coming, size).tag == "LABELS":
        labels += _nth(coming, size).value
        del coming[-size:]
    return [token._replace(value=labels)]


def _that(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    before, after = _nth(done), _nth(coming)
    if token.text.lower() in _ADVERBS and not _is_boundary(_nth(done)) and not _is_boundary(_nth(coming)):
        # "The path is therefore open" is "therefore the path is open".
        stretch = _stretch(done)
        if _nth(done).tag == "AUX" or (_nth(coming).tag in ("AUX", "VERB") and not any(map(is_finite, stretch))):
            done.insert(len(done) - len(stretch), token)
            return []
    if token.value == "which" and (before.tag == "PREP" or (before.tag == "OF" and _nth(done, 2).tag in ("DET", "NUMBER"))):
        return [token.turned("PRONOUN", "they" if before.tag == "OF" else "it")]
    if token.value != "that":
        return None
    if before.tag in (*HEADS, "NAMES", "PATH") and before.value not in ("claim", "answer") or before.text == "one":
        return [token.turned("JOINT", "which")]
    if _after_modifiers(coming).tag in HEADS or after.text == "one":
        return [token.turned("DET", "this")]
    if before.value == "," and _nth(done, 2).tag in ("NAMES", "PATH") and after.tag == "AUX":
        return [token.turned("JOINT", "which")]
    if after.tag in ("AUX", "VERB") or _is_boundary(after):
        return [token.turned("PRONOUN", "this")]
    return None


def _link(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """ "Link" and "links" are nouns or verbs."""
    before = _nth(done)
    if token.text.lower() == "links" and before.tag in ("DET", "ADJ", "NUMBER", "PREP", "VERB", "", "JOINT") and _nth(coming).tag != "NAMES":
        return [token.turned("NOUN", "edge")]
    if token.text.lower() == "link" and before.tag not in ("DET", "ADJ") and _nth(coming).tag in ("NAMES", "PRONOUN"):
        return [token.turned("VERB", "connect")]
    return None


def _statement_noun(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """ "The statement X ⫫ Y" is X ⫫ Y."""
    if token.value == "givens" and _nth(coming).means("PREP", "at", "on") and _nth(done).value not in ("in", "outside"):
        # "No evidence at C" is "not conditioning on C".
        denial = [done.pop().turned("AUX", "not")] if _nth(done).value == "no" else []
        del done[len(done) - (_nth(done).value == "be") - (_nth(done, 2).value == "there") :]
        return [*denial, coming.pop().turned("VERB", "condition")._replace(text="conditioning on")]
    if _nth(coming).tag != "STATEMENT" or token.value not in ("claim", "independence"):
        return None
    del done[len(done) - (_nth(done).tag == "DET") :]
    return []


def _this(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    if token.text == "there" and _nth(done).tag in ("NOUN", "ADJ", "VERB", "NAMES", "ROUTE", "PRONOUN") and (_nth(done).tag == "NOUN" or _nth(coming).tag != "AUX"):
        return [token.turned("PREP", "at"), token.turned("PRONOUN", "here")] if _nth(done).tag != "NOUN" else []
    determines = _after_modifiers(coming).tag in HEADS or _nth(coming).tag in ("NUMBER", "ORDINAL")
    return [token.turned("DET")] if token.value == "this" and determines else None


def _one(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    if token.value == "1" and _nth(coming).tag == "ROUTE" and _nth(coming, 2).value in ("that", "which") and _nth(done).tag != "DET":
        return [token.turned("DET", "some")]
    if token.text.lower() != "one" or _after_modifiers(coming).tag in HEADS:
        return None
    if _nth(coming).tag == "OF":
        return [token.turned("DET", "some")]
    if _nth(done).tag == "ROUTE":
        return [token.turned("LABELS", ("1",))]
    if _nth(coming).means("PREP", "at") and _nth(done).tag == "DET":
        return [token.turned("NOUN", next((word.value for word in reversed(done) if word.means("NOUN", *ROLES)), "node"))]
    if _nth(done).tag in ("ADJ", "ORDINAL", "NOUN") or _nth(done).means("DET", "the", "this", "other"):
        return [token.turned("ROUTE", "one")]
    return None


def _participle(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    before, after = _nth(done), _nth(coming)
    has_object = after.tag in (*NAMED, "PRONOUN", "PATH", "OWNER") or (after.tag == "DET" and after.value != "this") or after.text == "that"
    active = any(word.value in ("we", "have") for word in _stretch(done)[:3]) and before.tag in ("PRONOUN", "AUX")
    active = active and before.value != "be" and _nth(done, 2).value != "be"
    if token.value == "given" and has_object and before.tag == "AUX" and any(word.value == "we" for word in _stretch(done)) and after.tag != "STATEMENT":
        return [token.turned("VERB", "condition")]
    if token.value == "given":
        if (has_object or after.value == "givens") and (before.tag != "DET" or before.text == "alone") and after.value != "we":
            return [token.turned("PREP", "given")]
        return [token.turned("PREP", "given")] if after.value == "no" else None
    if token.value == "conditioned" and has_object and before.tag != "DET" and after.value != "we":
        if active:
            return [token.turned("VERB", "condition")]
        if token.text.lower().endswith((" on", " upon", " for")):
            on_path = after.tag == "PATH" or _after_modifiers(coming[:-1]).tag == "ROUTE" or before.tag == "AUX"
            return [token, token.turned("PREP", "on")] if on_path else [token.turned("PREP", "given")]
    if token.text in ("separate", "disconnect") and (has_object or before.value in ("can", "not", "to")):
        return [token.turned("VERB", "separate")]
    if token.text.lower() in ("open", "shut", "cut", "opened", "blocked", "closed", "blocking") and (has_object or after.value == "this"):
        if after.value != "we" and (active or before.tag == "AUX" or before.value == "to" or token.text in ("open", "blocking")):
            return [token.turned("VERB", "open" if token.value == "open" else "block")]
    return None


def _floating(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """ "A and B are both observed" says no more than "A and B are observed"."""
    before, after = _nth(done), _nth(coming)
    if token.text == "whose" and not _is_boundary(before):
        return [token.turned("JOINT", "which"), token]
    if token.value in ("both", "all") and before.tag in (*NAMED, "PATH", "LABELS", "PRONOUN", "ROUTE", "NOUN") and (after.tag in ("AUX", "VERB", "ADJ") or (before.tag == "PRONOUN" and _is_boundary(after))):
        return []
    if token.value == "neither" and after.tag == "PREP":
        return [coming.pop(), token]
    if token.value == "only" and before.tag == "AUX" and after.tag in ("ADJ", "VERB") and _nth(coming, 2).tag not in NAMED:
        return []
    if token.value == "only" and before.tag in (*NAMED, "PRONOUN", "AUX") and after.tag in ("VERB", "AUX") and _nth(coming, 2).tag in NAMED:
        coming.insert(-1, token)
        return []
    if token.value == "only" and before.tag in NAMED and (_is_boundary(after) or after.tag in ("AUX", "VERB")):
        if token.text == "alone" and _nth(done, 2).value == "leave":
            return [token.turned("ADJ", "unconditioned")]
        return [token, done.pop()] if token.text != "alone" or after.tag not in ("AUX", "VERB") else []
    if token.value == "only" and after.means("PREP", "by", "through", "on", "given", "to", "at") and before.tag in ("ADJ", "VERB"):
        coming.insert(-1, token)
        return []
    if token.value == "only" and token.text.lower() != "only" and after.tag in ("VERB", "AUX", "PREP", "JOINT", "", "STATEMENT", "RULE", "CUE"):
        return []
    if token.value == "any" and token.text == "either" and after.tag in ("", "JOINT", "PREP", "VERB", "AUX", "ADJ", "PATH") and (after.tag != "AUX" or not _is_boundary(before)) and before.tag != "PREP":
        return []
    if token.value == "other" and token.text in ("further", "more") and (_is_boundary(after) or after.tag in ("PREP", "PRONOUN", "NAMES")):
        return []
    if token.value == "neither" and after.tag in ("ADJ", "AUX", "VERB") and before.tag in ("AUX", "NAMES", "PRONOUN"):
        return [token.turned("AUX", "not")]
    if token.value == "neither" and after.tag == "AUX" and (_nth(coming, 2).tag in ("NAMES", "OWNER") or _nth(coming, 2).value in ("its", "any")):
        return [token.turned("JOINT", "nor")]
    if token.value == "no" and token.text.lower().startswith("not") and after.tag not in (*HEADS, "ADJ", "OF"):
        return [token.turned("AUX", "not"), token.turned("NUMBER", "1")]
    return None


def _apposition(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """ "The collider, C, is..." and "Ancestors: A, B" name what they have just described."""
    before, after, later = _nth(done), _nth(coming), _nth(coming, 2)
    if token.value in (",", "(") and before.tag in ("NOUN", "ROUTE", "LABELS") and after.tag in (("PATH",) if before.tag != "NOUN" else NAMED):
        if later.value == (")" if token.value == "(" else ",") and (token.value == "(" or is_finite(_nth(coming, 3))):
            if not any(word.value == "no" for word in _stretch(done)):
                del coming[-2]
                return []
    if (token.value == ":" or (token.value == "," and before.value != "paths")) and before.tag == "ROUTE" and after.tag == "PATH" and _is_boundary(later) and not any(word.value in ("no", "not") for word in _stretch(done)):
        return []
    stretch = _stretch(done)
    if token.value == ":" and stretch and not any(word.tag in ("AUX", "VERB", "PATH", "STATEMENT") for word in stretch):
        if after.tag == "PATH" and (before.tag in ("ROUTE", "LABELS") or (len(stretch) == 1 and before.tag in ("ADJ", "NOUN") and _is_boundary(_nth(done, 2)) and len(done) == 1)):
            return []
        described = stretch[-1].tag not in (*NAMED, "PREP", "LABELS") and not any(word.tag == "ROUTE" for word in stretch)
        if described and (after.tag in NAMED or after.value in ("no", "nothing")) and _is_boundary(later):
            return [token.turned("AUX", "be")]
    if token.value in (":", "be") and before.means("ROUTE", "paths") and _is_boundary(later) and (token.value == ":" or len(stretch) < 4) and (after.value == "no" or after.tag == "NUMBER" or (after.tag == "LABELS" and len(after.value) == 1)):
        # "Open paths: none", "number of paths: 2".
        amount = coming.pop()
        done.insert(len(done) - len(stretch), amount.turned("NUMBER", amount.value[0]) if amount.tag == "LABELS" and amount.value[0].isdigit() else amount)
        return []
    if token.value == ":" and (before.means("AUX", "be") or before.means("VERB", "remove", "keep", "add", "marry", "condition", "connect")) and (after.tag in (*NAMED, "PATH") or after.value in ("nothing", "no")) and not is_finite(later):
        return []
    if token.value == "which" and before.tag in ("NOUN", "ROUTE") and after.means("AUX", "be") and later.tag == "ADJ":
        if any(word.means("DET", "no", "only", "all", "any") or word.value == "not" for word in stretch):
            del coming[-2:]
            return [later, done.pop()]
    return None


def _auxiliary(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    after = _nth(coming)
    if token.value == "be" and after.tag in ("LABELS", "NUMBER"):
        return _apposition(done, token, coming)
    if token.text in ("get", "gets") and after.means("PREP", "from", "through", "to"):
        return [token.turned("VERB", "pass")]
    if token.value == "not" and after.means("DET", "all") :
        coming[-1] = after.turned("DET", "not_all")
        return []
    if token.value == "not" and after.text == "only":
        coming.pop()
        return []
    if token.value == "have" and _nth(done).value == "which" and _nth(done, 2).tag == "ROUTE":
        done.pop()
        return [token.turned("PREP", "with")]
    if token.value == "have" and token.text.endswith("ing") and _nth(done).tag == "ROUTE":
        return [token.turned("PREP", "with")]
    return None


def _adjective(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    before, after = _nth(done), _nth(coming)
    if token.value == "adjacent" and before.means("NOUN", "node") and after.means("PREP", "to"):
        done[-1], coming[-1] = before.turned("NOUN", "neighbour"), after.turned("OF", "of")
        return []
    if before.tag in ("NOUN", "ROUTE") and (is_finite(after) or (token.value in ("middle", "left", "common") and after.tag != "NOUN")):
        return [token, done.pop()] if _nth(done, 2).tag != "NOUN" else None
    if token.value == "middle" and before.tag == "DET" and after.tag not in (*HEADS, "OF") and _nth(done, 2).tag != "PREP":
        return [token, token.turned("NOUN", "node")]
    if token.value == "isolated" and after.tag in ("DET", "ADJ") and before.tag == "AUX":
        return []
    if token.value == "marginal" and after.tag == "ADJ":
        return None
    said_of_subject = before.tag in ("AUX", "NAMES") and before.value != "have"
    if said_of_subject and (after.tag in (*NAMED, "PATH") or (after.tag == "ROUTE" and before.tag == "NAMES")):
        return [token, token.turned("JOINT", ",")]
    return None


def _ordinal(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """ "First, ..." only keeps time, and "on the first" means the first path."""
    if _nth(done).tag != "DET" and _after_modifiers(coming).tag not in HEADS and _nth(coming).value != "premise":
        return [token] if token.value == "previous" and _nth(done).tag == "PREP" else []
    if _after_modifiers(coming).tag not in HEADS and _nth(coming).value != "premise" and _nth(coming).tag != "NUMBER":
        return [token, token.turned("ROUTE", "one")]
    return None


def _restrictor(done: list[Token], token: Token, coming: list[Token]) -> list[Token] | None:
    """In "every path that starts X → M is blocked", the verb narrows the paths down, as a preposition would."""
    relative = _nth(done).value == "which" and _nth(done, 2).value != ","
    stretch = _stretch(done[:-1] if relative else done)
    gerund = token.text.split()[0].endswith("ing")
    if not (relative or gerund) or not stretch:
        return None
    head = next((word for word in stretch if word.tag not in ("PREP", *NAMED)), stretch[0])
    if head.tag != "ROUTE" and not head.means("DET", "this", "all", "any") or (relative and stretch[0].tag in NAMED and stretch[1].value == "through"):
        return None
    del done[len(done) - relative :]
    if token.value == "pass":
        return []
    if token.value in ("start", "end") and _nth(coming).means("PREP", "with", "at", "by", "as", "in", "from"):
        coming.pop()
    return [token.turned("PREP", {"visit": "through", "connect": "between"}.get(token.value, token.value))]

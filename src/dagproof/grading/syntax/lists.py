"""Joins "A, B and C" into one token, unless the end of the list is the subject of a new clause."""

from collections.abc import Sequence
from itertools import combinations, pairwise, takewhile

from dagproof.core.statement import Statement
from dagproof.grading.scene import Scene
from dagproof.grading.syntax.formulas import Names, Shape
from dagproof.grading.syntax.tokens import Token, at

MAX_CUTS = 5

_KINDS = {"NAMES": "NAMES", "SET": "NAMES", "PATH": "PATH", "LABELS": "LABELS"}
_LEAD_TO_A_ROUTE = ("namely", "follow", "along")


def with_lists(tokens: Sequence[Token], scene: Scene) -> list[Token]:
    """Names go first, since a list of them may be one of a list of paths."""
    return _with_lists_of(("PATH", "LABELS"), _with_lists_of(("NAMES", "SET"), tokens, scene), scene)


def _with_lists_of(tags: Sequence[str], tokens: Sequence[Token], scene: Scene) -> list[Token]:
    joined, place, claim = list[Token](), 0, scene.claim
    while place < len(tokens):
        token = tokens[place]
        if token.tag not in tags:
            joined.append(token)
            place += 1
            continue
        # The words of the clause so far, nearest first.
        before = list(takewhile(lambda word: not word.is_boundary, reversed(joined)))
        places, joiners = _run(tokens, place)
        items, after = [tokens[item] for item in places], tokens[places[-1] + 1 : places[-1] + 3]
        if len(stops := _stops(tokens, place)) > 2:
            # "Z to T to Y."
            del joined[len(joined) - at(before, 0).means("PREP", "from") :]
            joined.append(token.turned("PATH", (Shape.through(stops),)))
            place += 2 * len(stops) - 1
            continue
        size = (
            _names_kept(items, joiners, before, after)
            if _KINDS[token.tag] == "NAMES"
            else _paths_kept(items, before, after)
        )
        if len(items) > 1 and not (scene.deriving and at(after, 0).tag == "PREP"):
            size = scene.pick(size, *_other_cuts(len(items), before, after))
        whole = _joined(items[:size], joiners[: size - 1])
        if at(before, 0).value == "component" or at(joined, len(joined) - 2).value == "component":
            whole = _in_two(whole, joiners[: size - 1])
        if size == 3 and token.tag in ("NAMES", "SET") and "triangle" in (word.text for word in before[:2]):
            del joined[len(joined) - (before[0].tag == "PREP") :]
            whole = whole.turned("PATH", tuple(map(Shape.through, combinations(whole.value.all, 2))))
        elif (
            (scene.kind == "paths" or (scene.kind == "moral" and at(before, 0).tag == "ROUTE"))
            and size > 2
            and set(joiners[: size - 1]) == {","}
            and (
                _is_route(whole, claim, joined, at(tokens, places[size - 1] + 1))
                or (size == 3 and _is_triple(whole, joined, tokens[places[2] + 1 : places[2] + 6]))
            )
        ):
            whole = whole.turned("PATH", (Shape.through(whole.value.all),))
        joined.append(whole)
        place = places[size - 1] + 1
    return joined


def _other_cuts(size: int, before: Sequence[Token], after: Sequence[Token]) -> range:
    """Only a list with words on both sides may belong to two clauses."""
    resumes = at(after, 1).is_finite or at(after, 1).value == "which"
    goes_on = not at(after, 0).is_boundary or (at(after, 0).value == "," and resumes)
    # What is left of the first clause must make sense: "every path between X" does not.
    is_subject = before and not any(word.is_finite for word in before) and before[-1].tag != "PREP"
    stands = before and not (is_subject and any(word.tag == "ROUTE" for word in before))
    return range(size, max(size - MAX_CUTS, 0), -1) if stands and goes_on else range(0)


def _run(tokens: Sequence[Token], place: int) -> tuple[list[int], list[str]]:
    """The places of the items of a list, and what joins them: ",", "and" or ", and"."""
    places, joiners = [place], list[str]()
    while True:
        place = places[-1] + 1
        size = 1 + (
            at(tokens, place).value == "," and at(tokens, place + 1).means("JOINT", "and", "or", "nor")
        )
        joins = at(tokens, place + size - 1).means("JOINT", ",", "and", "or", "nor")
        if not joins or _KINDS.get(at(tokens, place + size).tag) != _KINDS[tokens[places[0]].tag]:
            return places, joiners
        places.append(place + size)
        joiners.append(" ".join(token.value for token in tokens[place : place + size]))


def _stops(tokens: Sequence[Token], place: int) -> list[str]:
    stops = list[str]()
    while at(tokens, place).tag == "NAMES" and (not stops or tokens[place - 1].means("PREP", "to")):
        stops.append(tokens[place].value.all[0])
        place += 2
    return stops


def _joined(items: Sequence[Token], joiners: Sequence[str]) -> Token:
    first = items[0]
    if _KINDS[first.tag] != "NAMES":
        return first._replace(value=tuple(member for item in items for member in item.value))
    joiner = next(
        (word for word in ("or", "nor") if any(joiner.split()[-1] == word for joiner in joiners)), "and"
    )
    names = Names(tuple(part for item in items for part in item.value.parts), joiner)
    return Token("NAMES", names, ", ".join(item.text for item in items), first.line) if joiners else first


def _in_two(names: Token, joiners: Sequence[str]) -> Token:
    """ "The components A, B and C, D"."""
    if names.tag != "NAMES" or joiners.count("and") != 1 or joiners[-1] == "and":
        return names
    parts, cut = names.value.parts, joiners.index("and") + 1
    return names._replace(value=Names((Names(parts[:cut]).all, Names(parts[cut:]).all)))


def _is_route(names: Token, claim: Statement, before: Sequence[Token], after: Token) -> bool:
    """ "Path 1: X, M, Y"."""
    if names.tag == "NAMES" and at(before, len(before) - 1).means("ROUTE", "triple"):
        return True
    if names.tag != "NAMES" or not {names.value.all[0], names.value.all[-1]} <= claim.left | claim.right:
        return False
    lead = at(before, len(before) - 1 - (at(before, len(before) - 1).value in (":", ",", "be")))
    alone = not lead.tag and (after.is_boundary or after.text == "is") and names.value.all[-1] in claim.right
    return (
        alone
        or lead.tag in ("ROUTE", "LABELS")
        or (lead.value == "and" and at(before, len(before) - 2).tag == "PATH")
        or lead.means("VERB", "pass")
        or lead.text.lower() in _LEAD_TO_A_ROUTE
    )


def _is_triple(names: Token, before: Sequence[Token], after: Sequence[Token]) -> bool:
    """ "A, B, C: common effect"."""
    role = next(
        (token for token in after if token.tag not in ("JOINT", "DET") and token.text != "is"), at((), 0)
    )
    leads = names.tag in ("NAMES", "SET") and not before
    return (
        leads
        and at(after, 0).text.strip() in (":", ")", "is", "-", "–", "—")
        and role.means("NOUN", "chain", "fork", "collider")
        and not role.text.endswith("s")
    )


def _paths_kept(items: Sequence[Token], before: Sequence[Token], following: Sequence[Token]) -> int:
    governed, after = any(word.tag in ("AUX", "VERB") for word in before), at(following, 0)
    moves_on = after.is_finite and after.text != "are" if governed else after.value == "("
    return len(items) - (len(items) > 1 and items[0].tag == "PATH" and moves_on)


def _names_kept(
    items: Sequence[Token], joiners: Sequence[str], before: Sequence[Token], following: Sequence[Token]
) -> int:
    """How many of the items belong to the list."""
    if len(items) == 1:
        return 1
    commas = [place for place, joiner in enumerate(joiners, 1) if joiner[0] == ","]
    ands = [place for place, joiner in enumerate(joiners, 1) if joiner.endswith("and")]
    first_place = {item.value.parts: place for place, item in reversed(list(enumerate(items)))}
    if repeat := next(
        (place for place, item in enumerate(items) if first_place[item.value.parts] < place), 0
    ):
        return (
            repeat if repeat in ands else max((place for place in commas if place <= repeat), default=repeat)
        )
    after = at(following, at(following, 0).value in ("both", "all"))
    if after.tag == "PREP" and any(
        word.means("PREP", after.value) and holder.tag == "NAMES" for word, holder in pairwise(before)
    ):
        # "A with B and C with D."
        return len(items) - 1
    if at(before, 0).means("PREP", "between"):
        return ands[0] + 1 if ands else len(items)
    predicated = (
        after.is_finite
        or after.value in ("not", "a")
        or after.text in ("∈", "∉")
        or (after.tag == "ADJ" and after.value != "given")
    )
    if not before and joiners[-1] == ", and" and after.text in ("is", "has"):
        # "A child, D, and B is..."
        return len(items) - 1
    if not (predicated and before):
        return len(items)
    if any(word.is_finite for word in before):
        return _object_kept(len(items), commas, ands, before[0], after)
    # "Given Z, X and Y are independent", but "conditioning on M, W blocks it".
    fronted = (
        before[-1].tag in ("PREP", "VERB", "ADJ")
        and before[0].tag in ("PREP", "VERB", "ADJ", "NOUN", "OF")
        and before[-1].value != "discuss"
    )
    fronted |= before[0].tag == "PREP" and after.tag != "VERB" and joiners[0] == joiners[-1] == ","
    continues = before[-1].tag == after.tag == "VERB" or (
        before[0].tag in ("OF", "NOUN") and after.tag == "ADJ"
    )
    return commas[-1] if fronted and commas and not continues else len(items)


def _object_kept(size: int, commas: Sequence[int], ands: Sequence[int], before: Token, after: Token) -> int:
    """Between two verbs, the second takes as many names as agree with it."""
    singular = after.text in ("∈", "∉") or (after.is_finite and after.text.split()[0].endswith("s"))
    if len(ands) == 1 and commas and ands[0] < commas[-1]:
        # "Is C, and X, Y are": no list goes on past its "and".
        return ands[0]
    if len(ands) > 1 and (pauses := [place for place in ands if place in commas]):
        return pauses[-1] if singular or pauses[-1] < ands[-1] else pauses[0]
    if before.means("VERB", "give", "discuss", "leave", "keep") and not singular:
        return size
    if after.tag == "ADJ" and not commas:
        return size - (before.tag == "PREP" and before.value != "with")
    return size - 1 if singular or after.value == "a" else commas[-1] if commas else max(size - 2, 1)

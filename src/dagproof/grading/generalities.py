"""Finds the parts of a sentence that state a general rule, and checks them against rules/blocking.toml."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from dagproof.core.blocking import Status
from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.findings import UnreadError, fact, verb
from dagproof.grading.scene import Scene
from dagproof.grading.tokens import Token, at

_PARTICULAR = ("NAMES", "SET", "PATH", "STATEMENT", "LABELS", "OWNER")
_KINDS = (*ROLES, "node", "blocker")
_STATUS_WORDS = {"conditioned": "a conditioned {}", "free": "an unconditioned {}", "descendant_conditioned": "a {} with a conditioned descendant"}


class Stretch(NamedTuple):
    tokens: list[Token]
    general: bool


def stretches(scene: Scene, tokens: Sequence[Token]) -> Iterator[Stretch]:
    """The sentence in order, with each general statement apart from the rest."""
    values = {token.value for token in tokens}
    if {"independent", "nondescendant", "parent"} <= values and "not" not in values and not _is_particular(scene, tokens, False):
        yield Stretch(list(tokens), True)
        return
    cuts = [place for place, token in enumerate(tokens) if token.tag == "JOINT" and at(tokens, place - 1).tag != "JOINT"]
    parts = [list(tokens[start:end]) for start, end in pairwise([0, *cuts, len(tokens)]) if start < end]
    general = [False] * len(parts)
    for place, part in enumerate(parts):
        joints = {token.value for token in part if token.tag == "JOINT"}
        following = parts[place + 1] if place + 1 < len(parts) else []
        if not _is_particular(scene, part, bool(joints & {"if", "unless"})):
            goes_on = place and general[place - 1] and not joints & {"so", ")"} and not _points_at_something(part, joints)
            general[place] = bool(goes_on) or _is_general(part, following, joints)
            demands = place and "that" in joints and any(token.value in ("require", "enough", "suffice", "must") for token in parts[place - 1])
            general[place] |= bool(demands) and any(token.tag == "ROUTE" for token in part)
        if general[place] and place and joints & {"if", "unless", "that"} and not _is_particular(scene, parts[place - 1], True):
            general[place - 1] = True
    start = 0
    for place in range(1, len(parts) + 1):
        if place == len(parts) or general[place] != general[start]:
            yield Stretch([token for part in parts[start:place] for token in part], general[start])
            start = place


def _is_particular(scene: Scene, part: Sequence[Token], in_definition: bool) -> bool:
    """A definition may name the claim's own variables: "X ⫫ Y if every path between X and Y is blocked"."""
    in_definition |= any(token.value in ("must", "require") for token in part)
    named = [token for token in part if token.tag in _PARTICULAR]
    if in_definition and not any(token.tag in ("NOUN", "PATH") or token.value in ("conditioned", "condition") for token in part):
        return any(token.tag == "LABELS" or (token.tag in ("NAMES", "SET") and not scene.claim.variables.issuperset(token.value.all)) for token in named)
    return bool(named)


def _points_at_something(part: Sequence[Token], joints: set[str]) -> bool:
    first = next((token for token in part if token.tag != "JOINT"), at((), 0))
    return bool(joints & {"but", "and", ";", ":"}) and (first.value in ("this", "we", "there", "they", "nothing") or first.means("DET", "the", "both", "no", "neither"))


def _is_general(part: Sequence[Token], following: Sequence[Token], joints: set[str]) -> bool:
    words = [token for token in part if token.tag != "JOINT"]
    values = {token.value for token in words}
    if "recall" in values or (any(token.text == "what" for token in part) and values & {"independent", "dependent"}):
        return True
    has_path = any(token.tag == "ROUTE" for token in words)
    has_verdict = bool(values & {"blocked", "open", "block", "transmit", "pass"})
    if values & {"enough", "suffice"} and (has_path or values & {1, "1", "single", "blocker", "blocked", "open"} or at(following, 0).value == "that"):
        return not words[0].means("DET", "this", "the")
    if values & {"must", "require"} and has_path and values & {"blocked", "open", "block"} and not values & {"this", "the"} - {"the" * ("all" in values)}:
        return True
    if joints & {"if", "unless"} and has_path and values & {"all", "no", "some", "a", "1", "any"} and has_verdict:
        return True
    subject = words[words[0].means("VERB", "condition") or words[0].value in ("only", "for") :] if words else []
    head = next((token for token in subject if token.tag not in ("DET", "ADJ", "NUMBER")), at((), 0))
    indefinite = bool(subject) and (subject[0].means("DET", "a", "single") or subject[0].means("NUMBER", "1") or (subject[0].tag in ("NOUN", "ROUTE", "ADJ") and head.text.endswith("s")))
    indefinite |= bool(subject) and subject[0].means("DET", "any") and head.tag == "NOUN"
    defined = at(following, 0).value in ("if", "unless")
    if head.means("NOUN", "descendant", "child"):
        return indefinite and any(a.tag == "OF" and b.value in ("a", "collider") for a, b in pairwise(words)) or (indefinite and head.text.endswith("s") and bool(values & {"discuss", "moot"}))
    if head.means("NOUN", *_KINDS):
        predicated = any(token.tag in ("VERB", "AUX") for token in words[1:])
        return indefinite and predicated and (has_verdict or defined or at(following, 0).value == "which" or "be" in values and sum(token.tag == "NOUN" for token in words) > 1)
    if words and words[0].value == "thing" and not values & {"blocked", "block"}:
        return has_path and "a" in values and words[-1].value == "vague"
    if head.tag == "ROUTE":
        return indefinite and has_verdict and (any(token.text.endswith(("to", "within", "inside")) and token.tag == "VERB" for token in words) or defined or head.value == "triple" or bool(values & {"with", "without", "by", "give", "block", "remove", "independent", "dependent", "independence", "dependence"}))
    return head.value in ("independence", "dependence") and "require" in values or (head.means("NOUN", "node") and defined)


def check(scene: Scene, tokens: Sequence[Token]) -> None:
    """A true rule is harmless, and proves nothing."""
    scene.line = next((token.line for token in tokens if _verdict(token) is not None or token.value in ("enough", "suffice")), tokens[0].line)
    if any(token.means("NOUN", *ROLES) for token in tokens):
        _check_roles(scene, tokens)
    elif any(token.value in ("conditioned", "condition", "unconditioned", "descendant") for token in tokens) and any(_verdict(t) is not None or t.value in ("discuss", "moot") for t in tokens):
        if not any(token.value in ("can", "would") for token in tokens):
            scene.doubtful = True
            scene.affirm(fact(False, f"what conditioning does {verb('is', 'is not')} the same for every node", "rule_of_blocking"))
    elif any(token.value in ("ancestor", "thing") for token in tokens) and not any(token.value in ("not", "blocked") for token in tokens):
        scene.note("open paths keep to the ancestors")
    elif any(_verdict(token) is not None for token in tokens):
        _check_quantity(scene, tokens)
    elif {"independent", "dependent"} & (values := {token.value for token in tokens}) and values & {*RELATIONS} and not ({"independent", "parent"} <= values and "not" not in values and "descendant" not in values):
        raise UnreadError("this is not the local Markov property as it is usually put")
    else:
        scene.note("a general remark")


def _verdict(token: Token) -> bool | None:
    """Whether the word says blocked, or open."""
    if token.means("ADJ", "blocked") or token.means("VERB", "block", "die") or token.means("NOUN", "blocker"):
        return True
    return False if token.means("ADJ", "open") or token.means("VERB", "open", "transmit", "pass") else None


def _denied(tokens: Sequence[Token], place: int) -> bool:
    """Whether an odd number of negations bears on a word, within its own clause."""
    denials = 0
    for back in range(place - 1, -1, -1):
        token = tokens[back]
        if token.tag == "JOINT" and token.value not in ("nor", "or"):
            break
        if _verdict(token) is not None or token.value in ("conditioned", "unconditioned") and tokens[place].value not in ("conditioned", "condition"):
            break
        denials += token.value in ("not", "no", "neither", "nothing", "without")
    return denials % 2 == 1


def _check_roles(scene: Scene, tokens: Sequence[Token]) -> None:
    mentions = [place for place, token in enumerate(tokens) if token.means("NOUN", *ROLES)]
    verdicts = [place for place, token in enumerate(tokens) if _verdict(token) is not None]
    if not verdicts:
        scene.note("a general remark")
        return
    scene.doubtful |= len({ROLES[tokens[place].value] == ("collider",) for place in mentions}) > 1 and len(verdicts) > 2
    starts = [_clause_start(tokens, place, earlier) for earlier, place in pairwise([-1, *mentions])]
    for mention, start, end in zip(mentions, starts, [*starts[1:], len(tokens)], strict=True):
        own = [place for place in verdicts if start <= place < end]
        governing = own or [place for place in verdicts if place < start][-1:] or [place for place in verdicts if place >= end][:1]
        for place, stop in pairwise([*governing, end]):
            scope = range(start if place == governing[0] else place, stop if own else end)
            _check_case(scene, tokens, tokens[mention].value, place, scope)


def _clause_start(tokens: Sequence[Token], mention: int, earlier: int) -> int:
    return 0 if earlier < 0 else next((place for place in range(mention, earlier, -1) if tokens[place].tag == "JOINT"), mention)


def _check_case(scene: Scene, tokens: Sequence[Token], role: str, verdict: int, scope: range) -> None:
    blocks = _verdict(tokens[verdict]) != _denied(tokens, verdict)
    # "Open if it has no collider" is "a collider blocks".
    blocks ^= any(tokens[place].means("NOUN", role) and at(tokens, place - 1).value == "no" and place > verdict for place in scope)
    marks = [place for place in scope if tokens[place].value in ("conditioned", "unconditioned", "condition", "given")]
    of_descendant = any(tokens[place].means("NOUN", "descendant", "child") for place in scope)
    status: Status = "free" if blocks else "conditioned"
    if marks:
        mark = marks[0]
        conditioned = (tokens[mark].value != "unconditioned") != _denied(tokens, mark)
        conditioned ^= any(token.value == "unless" for token in tokens[:mark]) and verdict < mark
        status = "free" if not conditioned else "descendant_conditioned" if of_descendant else "conditioned"
    elif blocks == (ROLES[role] == ("collider",)) or any(token.value == "can" for token in tokens):
        scene.note("a general remark")
        return
    else:
        raise UnreadError("this rule does not say what is conditioned on")
    rulings = [ruling for ruling in scene.conditioning.rules.values() if ruling.role in ROLES[role] and ruling.status == status]
    collider = ROLES[role] == ("collider",)
    mistake = {"conditioned": "conditioned_collider", "free": "overlooked_collider"}.get(status, "forgotten_descendant") if collider else "rule_of_blocking"
    wording = f"{_STATUS_WORDS[status].format(role.replace('noncollider', 'non-collider'))} {verb('blocks', 'does not block')}"
    scene.affirm(fact(all(ruling.blocks for ruling in rulings), wording, mistake), blocks)


def _check_quantity(scene: Scene, tokens: Sequence[Token]) -> None:
    """ "One open path is enough", "every path must be blocked", "one blocked triple blocks the path"."""
    values = [token.value for token in tokens]
    head = next((place for place, token in enumerate(tokens) if token.tag == "ROUTE" and token.value == "triple" or token.means("NOUN", "node", "blocker")), None)
    of_parts = head is not None and (tokens[head].tag == "ROUTE" or not {"independent", "dependent", "separated"} & set(values))
    if not of_parts or head is None:
        head = next((place for place, token in enumerate(tokens) if token.tag == "ROUTE"), 0)
    near = min((place for place, token in enumerate(tokens) if _verdict(token) is not None), key=lambda place: abs(place - head + 0.6))
    blocked = bool(_verdict(tokens[near])) != (at(tokens, near - 1).value == "not" or at(tokens, near - 2).value == "not" and at(tokens, near - 1).tag == "AUX")
    openers = set(values[max(head - 4, 0) : head])
    every = bool(openers & {"all", "no", "both"})
    blocked ^= "no" in openers
    denied = any(value in ("enough", "suffice", "give") and _denied(tokens, place) for place, value in enumerate(values))
    # One blocked part blocks a path, and one open path connects; the other way round, it takes them all.
    sound = (blocked == of_parts) != every
    outcome = next((place for place, token in enumerate(tokens) if token.value in ("independent", "independence", "dependent", "dependence", "separated", "connected", "separate")), None)
    if outcome is not None and not of_parts:
        spoilt = _denied(tokens, outcome) and not denied or any(token.means("VERB", "fail", "block", "remove") and place != near for place, token in enumerate(tokens))
        separated = values[outcome] in ("independent", "independence", "separated", "separate")
        if (separated != spoilt) != blocked and "unless" not in values:
            raise UnreadError("it is not clear what this rule says")
    what = f"{'every' if every else 'one'} {'blocked' if blocked else 'open'} {'part of a path' if of_parts else 'path'}"
    if every and not sound and not {"must", "require", "if"} & set(values):
        raise UnreadError("it is not clear what this rule says")
    scene.affirm(fact(sound, f"{what} {verb('is', 'is not')} {'needed' if every else 'enough'}", "one_path" if not of_parts else "rule_of_blocking"), not denied)

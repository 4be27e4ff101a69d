"""Sorts out, before a sentence is parsed, what it does not assert: goals, questions and unknown words."""

from collections.abc import Sequence
from itertools import pairwise

from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.scene import Scene
from dagproof.grading.syntax.tokens import Token, at

PARTICULAR = ("NAMES", "SET", "PATH", "STATEMENT", "LABELS", "OWNER")
_CONTENT = (*PARTICULAR, "NOUN", "ROUTE", "ADJ", "RULE")
_TOPICS = ("it", "they", "independence", "dependence", "flow", "givens", "claim", "answer")
_LIGHT_VERBS = ("discuss", "matter", "give", "make", "require", "start", "pass", "end")
_UNSPECIFIC = {"one", "edge", "node", "direction", "side", "claim", "answer", "flow"}
_UNSPECIFIC |= {"left", "new", "moot", "common", "middle"}
_HEADS = ("NAMES", "PRONOUN", "PATH", "LABELS", "NOUN", "ROUTE")


def is_content(token: Token) -> bool:
    if token.tag == "VERB":
        return token.value not in _LIGHT_VERBS
    return (
        (token.tag in _CONTENT and token.value not in ("vague", "harmless"))
        or token.value in _TOPICS
        or token.text in ("⫫", "⫮")
    )


def _is_specific(token: Token) -> bool:
    """Whether a word speaks of this proof's variables, paths or verdicts."""
    return (is_content(token) and token.value not in _UNSPECIFIC) or token.value in ("not", "hedges")


def without_goals(scene: Scene, tokens: Sequence[Token]) -> list[Token]:
    """ "We must show that X ⫫ Y" and "whatever happens at C" assert nothing."""
    kept, place = list[Token](), 0
    while place < len(tokens):
        token, place = tokens[place], place + 1
        if not token.means("CUE", "goal", "however"):
            kept.append(token)
            continue
        end = place
        while at(tokens, end).tag == "JOINT":
            end += 1
        while not at(tokens, end).is_boundary or at(tokens, end).value in ("or", "that", "which", "if"):
            end += 1
        if token.value == "however" and token.text.endswith(("expect", "think", "hope", "worry", "guess")):
            # A view that is only reported runs on to its "but".
            end = next((at_ for at_ in range(place, len(tokens)) if tokens[at_].value == "but"), len(tokens))
        part = tokens[place:end]
        names = {name for word in part if word.tag in ("NAMES", "SET") for name in word.value.all}
        of_the_claim = names <= scene.claim.variables and not any(
            word.tag in ("PATH", "NOUN") for word in part
        )
        if token.value == "however" or of_the_claim or token.text.lower() == "whether" or scene.deriving:
            kept += [token.turned("JOINT", ","), *(word for word in part if word.tag in ("PATH", "RULE"))]
            # "..., but they are not."
            retracts = [word.tag for word in tokens[end : end + 7] if not word.is_boundary] == [
                "PRONOUN",
                "AUX",
                "AUX",
            ]
            place = len(tokens) if token.value == "however" and retracts and len(tokens) <= end + 6 else end
    return kept


def is_side_question(tokens: Sequence[Token]) -> bool:
    """Whether a yes or a no would answer this, and not "are they independent?"."""
    meanings = {token.value for token in tokens}
    of_the_claim = any(token.tag == "STATEMENT" for token in tokens) or meanings & {
        "independent",
        "separated",
        "independence",
    }
    return any(map(is_content, tokens)) and bool(meanings & {"dependent", "connected"} or not of_the_claim)


def answered(question: Sequence[Token], reply: Sequence[Token]) -> list[Token]:
    """A yes or a no turns the question before it into an assertion."""
    if not (question and at(reply, 0).means("CUE", "yes", "no")):
        return list(reply)
    start = max((place + 1 for place, token in enumerate(question) if token.is_boundary), default=0)
    asked, denial = (
        list(question[start:]),
        [Token("AUX", "not", "not", reply[0].line)] * (reply[0].value == "no"),
    )
    if any(token.means("DET", "any") for token in asked):
        asked = [
            token.turned("DET", "no" if denial else "some") if token.means("DET", "any") else token
            for token in asked
        ]
        denial = []
    if at(asked, 0).tag == "AUX":
        ends = (
            place
            for place, (word, after) in enumerate(pairwise([*asked, reply[0]]), 1)
            if word.tag in _HEADS and after.tag not in ("NAMES", "LABELS", "PATH", "OF")
        )
        place = next(ends, 1)
        asked = [*asked[1:place], asked[0], *denial, *asked[place:]]
    else:
        place = len(asked) - 1 if at(asked, len(asked) - 1).tag == "ADJ" else 0
        asked[place:place] = denial
    return [*question[:start], *(token._replace(line=reply[0].line) for token in asked), *reply[1:]]


def without_unknown(scene: Scene, tokens: Sequence[Token]) -> list[Token]:
    """An unknown word is harmless only in a remark that has nothing to do with the proof."""
    cuts = [place for place, token in enumerate(tokens) if token.is_boundary]
    justified = scene.deriving and any(
        token.tag == "RULE" or token.text == "=" or token.value in ("premise", "given") for token in tokens
    )
    kept, on_topic = list[Token](), False
    for start, end in pairwise([0, *cuts, len(tokens)]):
        part = tokens[start:end]
        unknown, words = (
            [token for token in part if token.tag == "UNKNOWN"],
            [token for token in part if not token.is_boundary],
        )
        specific = any(map(_is_specific, part))
        # A step is checked by its statement and its rule, whatever words lead from one to the other.
        plain = all(token.text.isalpha() and token.value != "hedges" for token in unknown)
        if unknown and not (
            justified
            and plain
            and not any(token.tag in ("NOUN", "ROUTE") and _is_specific(token) for token in part)
        ):
            goes_on = (
                on_topic
                and words[0].tag in ("UNKNOWN", "AUX", "VERB")
                and not any(word.is_finite for word in words[1:])
            )
            if specific or goes_on:
                with scene.on_line(unknown[0].line):
                    scene.unread(
                        "the vocabulary does not have "
                        + ", ".join(dict.fromkeys(repr(token.text[:40]) for token in unknown[:5]))
                    )
            else:
                part = [token for token in part if token.is_boundary]
        kept += [token for token in part if token.tag != "UNKNOWN"]
        on_topic |= specific
    return kept


def with_antecedents(scene: Scene, tokens: Sequence[Token]) -> list[Token]:
    """In "path 2 has one at C", "one" is the role that was last named."""
    filled, depth = list[Token](), 0
    for place, token in enumerate(tokens):
        depth += token.means("JOINT", "(") - token.means("JOINT", ")")
        scene.role = token.value if token.means("NOUN", *ROLES, *RELATIONS) and depth < 1 else scene.role
        after = at(tokens, place + 1)
        fits = scene.role in {"one": ROLES, "none": (*ROLES, *RELATIONS)}.get(token.text, ())
        stands_in = fits and at(tokens, place - 1).value == "have"
        is_sole = [word.value for word in tokens[max(place - 3, 0) : place]] == ["be", "the", "only"]
        if token.text == "one" and is_sole and at(tokens, place - 4).tag == "NAMES" and scene.role:
            filled.append(token.turned("NOUN", scene.role))
        elif stands_in and (after.is_boundary or after.means("PREP", "at")):
            filled += [
                token.turned("DET", "a" if token.text == "one" else "no"),
                token.turned("NOUN", scene.role),
            ]
        else:
            filled.append(token)
    return filled


def cues_as_joints(tokens: Sequence[Token]) -> list[Token]:
    """A yes or a no stands between clauses. The other cues have done their work."""
    return [
        token.turned("JOINT", "that" if token.value in ("suppose", "known") else None)
        if token.tag == "CUE"
        else token
        for token in tokens
    ]

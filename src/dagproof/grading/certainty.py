"""Which false findings are sure enough to blame in a proof of a true claim.

People who err nearly always do so in plain words: "C is a fork", "there are three paths". A false finding
that rests on a guess at a pronoun, a fragment or an unusual wording is likelier to be the checker's error.
So each kind of mistake has the wording that can show it, and all else goes to a person.
"""

from collections.abc import Sequence

from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.findings import Finding, mentions
from dagproof.grading.syntax.clauses import Clause
from dagproof.grading.syntax.tokens import Token

MAX_RULE_WORDS = 7

_KIN = RELATIONS.keys() - {"neighbour", "coparent"}
_COUNTING = ("only", "single", "all", "any", "no")
_GIVEN = ("conditioned", "unconditioned", "condition", "given", "givens")
_OF_ALL_PATHS = ("from", "to", "between", "by", "with", "through", "in", "start", "end")
# With one of these, a sentence may report a view that the writer does not hold, or mean only some paths.
_REPORTING = {"think", "thought", "mistake", "suppose", "supposing", "imagine", "seem", "seems"}
_REPORTING |= {"before", "such"}


def is_plain(finding: Finding, clause: Clause, before: Sequence[Clause], following: Clause | None) -> bool:
    """Whether the clause says in so many words what was found false. `before` is its sentence so far."""
    draws = any(group.shapes for group in clause.groups)
    of_paths = draws or any(group.is_about_paths for group in clause.groups)
    if [token.text for token in clause.tokens] == [", ".join(shape.nodes) for shape in clause.subject.shapes]:
        # A bare list of names need not be a path.
        return False
    if finding.mistake == "arrow":
        return draws or (clause.says("edge") and len(clause.names) > 1)
    if finding.mistake == "dropped_given" or _labels_a_path(clause, before):
        return True
    if _is_miscut(clause) or _picks_out(clause) or "would" in clause.auxiliaries or "if" in clause.joints:
        return False
    if finding.mistake == "paths":
        return _counts_all_paths(clause, following)
    if finding.mistake in ("moral_graph", "ancestors", "marriage"):
        return _is_plain_step(finding, clause, draws=draws)
    if not (clause.subject or clause.complement) or (clause.subject.is_headless and clause.complement.names):
        return False
    if any(word == "for" and group.names for word, group in (*clause.narrowing, *clause.phrases)):
        return False
    anchored = _is_anchored(finding, clause, before)
    placed = of_paths or (clause.subject.pronoun == "this" and not before)
    if finding.mistake == "role" or (of_paths and clause.complement.count and clause.complement.has_role):
        return clause.says(*ROLES, "converge", "diverge") and (anchored or (placed and not clause.is_bare))
    if finding.mistake == "givens":
        return (anchored or clause.says("descendant")) and (clause.says(*_GIVEN) or "which" in clause.joints)
    if finding.mistake == "graph":
        return anchored and _names_kin(finding, clause, before)
    if finding.mistake == "conclusion":
        return any(group.said for group in clause.groups) or len(clause.names) > 1
    if "can" in clause.auxiliaries or not clause.says("blocked", "open", "block", *_KIN):
        return False
    denies = any(group.is_denial for group in clause.groups)
    return (of_paths or anchored) and clause.verb in ("", "block") and (clause.says(*_KIN) or not denies)


def _names_kin(finding: Finding, clause: Clause, before: Sequence[Clause]) -> bool:
    """In an aside such as "D, its child", whose child it is must be in the same sentence."""
    spoken_of = {name for said in (*before, clause) for name in said.names}
    if clause.is_aside and sum(mentions(finding.reading, name) for name in spoken_of) < 2:
        return False
    return (
        clause.says(*_KIN, "fork")
        or "which" in clause.joints
        or (clause.says("leaf", "root") and len(clause.names) < 2)
    )


def _labels_a_path(clause: Clause, before: Sequence[Clause]) -> bool:
    """ "X → M → Y: fork", or a row of a table that says only "open"."""
    if len(before) != 1 or not (before[0].is_bare and len(before[0].subject.shapes) == 1):
        return False
    is_triple = len(before[0].subject.shapes[0].nodes) == 3
    named = clause.says("blocked", "open") or (is_triple and clause.says(*ROLES))
    return len(clause.tokens) == 1 and clause.joints in ((":",), (";",)) and named


def is_plain_sentence(words: Sequence[Token]) -> bool:
    return not any(
        word.tag == "UNKNOWN" or word.means("AUX", "would") or word.text.lower() in _REPORTING
        for word in words
    )


def is_plain_rule(finding: Finding, words: Sequence[Token]) -> bool:
    """Only the shortest general rules are read for sure: "conditioning on a collider blocks the path"."""
    meanings = {word.value for word in words}
    if finding.mistake == "one_path":
        # "They are separated as soon as one path is blocked."
        return (
            meanings >= {"if", "blocked"}
            and not meanings.isdisjoint(("1", "some"))
            and meanings.isdisjoint(("only", "not", "no", "would", "there"))
        )
    inner = [word for word in words if not word.is_boundary or word.value not in (",", ":", "so", "because")]
    qualified = any(
        word.is_boundary or word.value in ("not", "no", "nothing", "only", "can", "would") for word in inner
    )
    return finding.mistake == "conditioned_collider" and len(inner) <= MAX_RULE_WORDS and not qualified


def _is_plain_step(finding: Finding, clause: Clause, *, draws: bool) -> bool:
    """A step in building the moral graph."""
    if "which" in clause.joints and not (draws or clause.names):
        return False
    if clause.verb == "moralize" and not draws:
        return False
    if finding.mistake == "moral_graph":
        return (draws or clause.says("component", "edge", "neighbour")) and not clause.says(
            "remove", "removed"
        )
    return bool(draws or clause.names or clause.says("all", "edge")) or (
        finding.mistake == "marriage" and clause.says("no", "they")
    )


def _counts_all_paths(clause: Clause, following: Clause | None) -> bool:
    """ "There is one path to check" counts only some of them."""
    narrowed = any(word not in _OF_ALL_PATHS for word, _ in (*clause.narrowing, *clause.phrases))
    if narrowed or any(group.count and "other" in group.dets for group in clause.groups):
        return False
    if following and following.tokens and following.joints in ((), ("which",)):
        return False
    return any(group.route and (group.count or group.dets.intersection(_COUNTING)) for group in clause.groups)


def _picks_out(clause: Clause) -> bool:
    """ "Only one path is open" neither counts all the paths nor speaks of each."""
    subject = clause.subject
    joins = clause.verb in ("connect", "exist", "pass") and not clause.says("through")
    counted = subject.route and subject.count and subject.dets.isdisjoint(("the", "all", "this"))
    return bool(counted) and not (joins or clause.is_bare or clause.complement.shapes)


def _is_miscut(clause: Clause) -> bool:
    """ "Its child D, A" and "the parent is C, X" have run on into the next clause."""
    pairs = [*((group, group) for group in clause.groups), (clause.subject, clause.complement)]
    return any(
        noun.nouns and not noun.plural and len(listed.names.parts) > 1 and not noun.place
        for noun, listed in pairs
    )


def _is_anchored(finding: Finding, clause: Clause, before: Sequence[Clause]) -> bool:
    """Whether the clause names the variable in question, or its sentence has named no other."""
    if not (names := clause.names):
        names = list({name for earlier in before for name in earlier.names})
        if len(names) != 1:
            return False
    return any(mentions(finding.reading, name) for name in names)

"""Fills in what a clause leaves to its neighbours: shared subjects, shared verbs, and carried denials."""

from copy import deepcopy
from dataclasses import replace

from dagproof.grading.clauses import Clause, Group, Phrases

_GAPPED = ("converge", "diverge", "reach")
_CONJUNCTIONS = {"and", "or", "nor"}


def completed(clauses: list[Clause], earlier: Clause | None) -> list[Clause]:
    """`earlier` is the last clause of the sentence before, which "so is W" may echo."""
    done: list[Clause] = []
    aside = 0
    for clause in clauses:
        before = done[-1] if done else None
        aside = aside or len(done) * ("(" in clause.joints)
        if before and _is_fronted(before, clause):
            clause.phrases += before.phrases
            clause.joints = (*before.joints, *(joint for joint in clause.joints if joint not in (",", ":")))
            done.pop()
        elif before and _denies_what_follows(before):
            clause.auxiliaries += ["not"] * bool(clause.tokens)
            clause.joints = (*before.joints, *clause.joints)
            done.pop()
        elif before and not clause.joints and not clause.subject and before.complement and before.complement.said:
            # "We see | X ⫫ Y | does not hold."
            clause.subject, before.complement = before.complement, None
        elif before and aside and ")" in clause.joints:
            clause.joints = tuple(joint for joint in clause.joints if joint != ")")
            _echo(clause, done[aside - 1], _last_predicate([earlier, *done]), True)
            clause.joints, aside = (")", *clause.joints), 0
        elif model := before or earlier:
            _echo(clause, model, _last_predicate([earlier, *done]), bool(before))
        done.append(clause)
    for place in range(len(done) - 2, -1, -1):
        _share_predicate(done[place], done[place + 1])
    return done


def _is_fronted(clause: Clause, following: Clause) -> bool:
    """ "Given Z, ...", "At C, ..." and "From X, ..." belong to the clause after them."""
    fronted = clause.is_bare and not clause.subject and bool(clause.phrases) and bool(following.tokens)
    plain = all(group and not group.said and not group.is_about_paths and word in ("given", "at", "from", "between", "to") for word, group in clause.phrases)
    return fronted and plain and {joint for joint in following.joints if isinstance(joint, str)} <= {","} and not {"and", ")"} & set(clause.joints) and all(word != "at" or not following.subject or not following.subject.names for word, _ in clause.phrases)


def _denies_what_follows(clause: Clause) -> bool:
    """ "We cannot conclude that...", "it is false that..."."""
    said = clause.complement.adjectives if clause.complement and clause.complement.is_headless else []
    if clause.subject and (clause.subject.said or clause.subject.place in ("claim", "independence", "answer")):
        return False
    empty = not clause.complement or clause.complement.pronoun == "we"
    return (clause.verb in ("give", "hold") and empty and not clause.affirms) or (bool(clause.subject) and clause.subject.pronoun == "it" and said == ["true" if not clause.affirms else "false"])  # type: ignore[union-attr]


def _last_predicate(clauses: list[Clause | None]) -> Clause | None:
    def predicates(clause: Clause) -> bool:
        said = clause.complement or (clause.subject if clause.is_bare else None)
        return clause.verb in ("condition", "block", "open") or bool(said and (set(said.adjectives) - {"vague", "moot"} or (said.nouns and clause.complement)))

    return next((clause for clause in reversed(clauses) if clause and predicates(clause)), None)


def _echo(clause: Clause, model: Clause, echoed: Clause | None, same_sentence: bool) -> None:
    joints = set(clause.joints)
    inverted = not clause.subject and clause.auxiliaries and not clause.verb and clause.complement and joints & {"so", "nor", "because"}
    if inverted and clause.complement and (clause.complement.names or clause.complement.dets & {"its", "any"} or clause.complement.is_about_paths) and not clause.complement.adjectives and "a" not in clause.complement.dets and not clause.complement.shapes:
        # "So is W", "nor is its child".
        clause.subject, clause.complement = clause.complement, None
        clause.auxiliaries += ["not"] * ("nor" in joints)
        clause.joints = ("and",)
    elif "nor" in joints and clause.subject:
        if clause.subject.pronoun == "it" and not clause.is_bare:
            clause.auxiliaries.append("not")
        else:
            clause.subject.dets.add("no")
    stranded = clause.subject and clause.auxiliaries and not (clause.verb or clause.complement or clause.phrases) and clause.tokens[-1].text.lower() in ("is", "are", "not", "does", "do", "has", "have") or (inverted and not clause.complement)
    if echoed and "do" in clause.auxiliaries and not echoed.verb:
        echoed = None
    if stranded and echoed and clause.subject and (clause.subject.names or clause.subject.nouns or clause.subject.labels or clause.subject.shapes or clause.subject.pronoun in ("it", "they") or clause.subject.dets & {"its", "any"} or inverted):
        _copy_predicate(echoed, clause, with_polarity=False)
    elif same_sentence and clause.is_bare and joints & _CONJUNCTIONS and joints <= _CONJUNCTIONS | {","} and clause.subject and not clause.subject.said and (model.verb in ("condition", "block", "keep", "remove", "visit", "marry", "connect") or ("have" in model.auxiliaries and not model.verb and clause.subject.nouns)):
        # "We condition on C or on any of its descendants."
        if model.verb != "block" or clause.subject.is_about_paths:
            clause.complement, clause.subject, clause.phrases, clause.narrowing = clause.subject, deepcopy(model.subject), clause.narrowing, Phrases()
            clause.verb, clause.auxiliaries, clause.echoes = model.verb, list(model.auxiliaries), True
            if model.complement and model.complement.dets & {"no", "neither"} and "or" in joints:
                clause.complement.dets.add("no")
            if "nor" in joints and "not" in clause.auxiliaries:
                clause.complement.dets.discard("no")
    elif same_sentence and model.verb == "condition" and clause.is_bare and not clause.subject and joints & _CONJUNCTIONS and clause.phrases and clause.phrases[0][0] in ("on", "for"):
        clause.verb, clause.auxiliaries = model.verb, list(model.auxiliaries) if "nor" not in joints else []
    elif same_sentence and not clause.subject and clause.auxiliaries == ["not"] and not clause.verb and (clause.phrases and not clause.complement or clause.complement and (clause.complement.names or clause.complement.dets & {"the", "its"})):
        # "We condition on M but not on W", "blocked by M, not by W".
        _copy_denied(echoed or model, clause)
    elif same_sentence and clause.is_bare and (model.verb in _GAPPED or (model.complement and {"blocked", "open"} & {*model.complement.adjectives}) or ("have" in model.auxiliaries and model.complement and model.complement.nouns)) and joints <= {"and", ",", "or"} and joints:
        # "Path 1 is blocked by M, and path 2 by W."
        phrases = clause.narrowing if clause.subject else clause.phrases
        if phrases and phrases[-1][0] in {word for word, _ in model.phrases} and (not clause.subject or clause.subject.is_about_paths):
            _copy_predicate(model, clause, with_polarity=True)
            clause.phrases = Phrases([phrases.pop()])
            clause.subject = clause.subject or (deepcopy(model.subject) if model.verb == "reach" else None)
    elif same_sentence and not clause.verb and not clause.auxiliaries and model.verb == "block" and clause.subject and clause.subject.names and clause.complement and clause.complement.is_about_paths:
        clause.verb = "block"


def _copy_denied(model: Clause, clause: Clause) -> None:
    said = model.complement or model.subject
    if model.verb == "condition" or (said and "conditioned" in said.adjectives):
        clause.verb = "condition"
    elif not clause.complement:
        _copy_predicate(model, clause, with_polarity=False)


def _copy_predicate(model: Clause, clause: Clause, *, with_polarity: bool) -> None:
    said = model.complement or (model.subject if model.is_bare else None)
    if model.verb == "condition":
        clause.complement = Group(clause.line, adjectives=["conditioned"])
    else:
        clause.verb, clause.complement = model.verb, deepcopy(said)
    if with_polarity:
        clause.auxiliaries = list(model.auxiliaries)
    elif clause.complement and clause.complement.adjectives == ["unconditioned"] and "not" in clause.auxiliaries and clause.joints == ("and",):
        clause.complement.adjectives = ["conditioned"]


def _share_predicate(first: Clause, second: Clause) -> None:
    """ "Neither C nor its child D is observed" says as much of C as of D."""
    joints, subject = set(second.joints), first.subject
    if not (subject and second.subject and joints & _CONJUNCTIONS and joints <= _CONJUNCTIONS | {","}) or second.is_bare or second.echoes:
        return
    if first.echoes and not second.subject.pronoun == "we":
        return
    referring = subject.names or subject.pronoun == "it" or subject.dets & {"the", "its", "neither", "both"} or subject.is_about_paths
    plural = not any(token.tag in ("AUX", "VERB") and token.text.endswith("s") for token in second.tokens)
    if first.is_bare and referring and not subject.said and second.subject.pronoun != "we" and (plural or joints & {"or", "nor"}) and not second.subject.said and subject.is_about_paths == second.subject.is_about_paths:
        if "nor" in joints:
            subject.dets.add("no")
        first.auxiliaries, first.verb, first.line = list(second.auxiliaries), second.verb, second.line
        first.complement, first.phrases = deepcopy(second.complement), deepcopy(second.phrases)
        first.either = second.either = "or" in joints and not subject.dets & {"no", "neither"}
        if "or" in joints and not first.either:
            second.subject = replace(second.subject, dets=second.subject.dets | {"no"})

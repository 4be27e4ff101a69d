"""Fills in what a clause leaves to its neighbours: shared subjects, shared verbs, and carried denials."""

from copy import deepcopy

from dagproof.grading.syntax.clauses import Clause, Group, Phrases
from dagproof.grading.syntax.formulas import Names
from dagproof.grading.syntax.tokens import Token

_CONJUNCTIONS = {"and", "or", "nor"}
_TAKE_MORE_OBJECTS = ("condition", "keep", "remove", "visit", "marry", "connect")
_IDLE = ("discuss", "exist", "require")
_STRANDED = ("is", "are", "not", "does", "do", "has", "have", "be", "been")


def completed(clauses: list[Clause], earlier: list[Clause]) -> list[Clause]:
    """`earlier` is the sentence before, which "so is W" may echo."""
    done, aside = list[Clause](), 0
    for clause in clauses:
        aside = aside or len(done) * ("(" in clause.joints)
        if done and (names := _in_apposition(clause, done[-1])):
            clause.subject, clause.complement = Group(clause.line, names=names), clause.subject
            clause.auxiliaries, clause.is_aside = ["be"], True
            clause.pool_phrases()
        elif not (done and _absorbs(clause, done)):
            closes = bool(aside) and ")" in clause.joints
            joints = set(clause.joints) - {")" if closes else "("}
            said = [*earlier, *done]
            # "So it does" echoes a verb, past any description in between.
            verbal = [
                other for other in said if other.verb in ("block", "open") and "do" in clause.auxiliaries
            ]
            echoed = _last_predicate(verbal or _alike(clause, said) or said)
            if not _echoes(clause, echoed) and done:
                model = done[aside - 1 if closes else -1]
                # "Has one parent, F, and no children" goes on past the name.
                spelled_out = len(done) > 1 and model.is_bare and model.subject.is_bare_names
                past = (
                    len(done) > 1 and (model.is_aside or (model.joints == (",", "which") and "," in joints))
                ) or (spelled_out and model.joints == (",",) and done[-2].complement.nouns and "," in joints)
                _continue(clause, joints, done[-2] if past else model, echoed)
            aside *= not closes
        done.append(clause)
    for place in range(len(done) - 2, -1, -1):
        _share_predicate(done[place], done[place + 1])
    return done


def _in_apposition(clause: Clause, before: Clause) -> Names | None:
    """The names that a clause describes, as in "D, a child of C" and "we join A to B, the parents of C"."""
    group, named = clause.subject, [_names_in(token) for token in before.tokens]
    owned = group.of or group.dets & {"its", "the"}
    describes = (group.relation and owned) or (group.has_role and group.dets - {"a"})
    follows = clause.joints in ((",",), ("(",)) and named and named[-1]
    if not (describes and follows and clause.is_bare) or group.names or group.is_denial or group.shapes:
        return None
    if clause.narrowing.has("at") or (group.relation and {"conditioned", "unconditioned"} & group.words):
        return None
    both = Names(tuple(part for names in list(filter(None, named))[-2:] for part in names.parts))
    fitting = (names for names in (named[-1], both) if group.plural == (len(names.all) > 1))
    return next((names for names in fitting if set(names.all).isdisjoint(group.owners)), None)


def _names_in(token: Token) -> Names:
    """An undirected edge stands for its ends, as in "add A - B (parents of C)"."""
    if token.tag == "PATH" and all(shape.links == ("--",) for shape in token.value):
        return Names(tuple((node,) for shape in token.value for node in shape.nodes))
    return token.value if token.tag in ("NAMES", "SET") else Names()


def _absorbs(clause: Clause, done: list[Clause]) -> bool:
    """Takes over whatever of the clause before really belongs to this one."""
    before = done[-1]
    if _is_fronted(before, clause):
        clause.phrases += before.phrases
        clause.joints = (*done.pop().joints, *(joint for joint in clause.joints if joint != ","))
    elif _denies_what_follows(before) and (
        clause.subject.said or "that" in clause.joints or {"because", ":", ";", ","}.isdisjoint(clause.joints)
    ):
        clause.auxiliaries += ["not"] * bool(clause.tokens)
        clause.joints = (*done.pop().joints, *clause.joints)
    elif _resumes(clause, done):
        # "A and B, the parents of C, are married."
        clause.subject, clause.narrowing = deepcopy(done[-2].subject), deepcopy(done[-2].narrowing)
        if before.is_aside or before.verb in _IDLE:
            before.tokens = before.tokens if before.is_aside else ()
            before.joints = done.pop(-2).joints
    elif not clause.joints and not clause.subject and _reports(before, clause):
        # "We see | X ⫫ Y | does not hold", "it says | X | is independent of Y".
        clause.subject, before.complement = before.complement, Group()
    else:
        return False
    return True


def _resumes(clause: Clause, done: list[Clause]) -> bool:
    """Whether the clause has the verb of a subject that an aside cut off from it."""
    if len(done) < 2 or clause.subject or clause.joints not in ((",",), (")",), ()) or not clause.tokens:
        return False
    interrupts = done[-1].is_aside or "which" in done[-1].joints
    waits = done[-2].is_bare and (done[-2].subject.is_about_nodes or done[-2].subject.is_about_paths)
    # A relative clause that narrows a description down cannot be set aside.
    narrows = not (clause.joints or done[-2].subject.names or done[-1].verb in _IDLE)
    return interrupts and waits and not narrows and (clause.tokens[0].is_finite or clause.joints == (")",))


def _reports(clause: Clause, following: Clause) -> bool:
    of_names = clause.verb == "give" and clause.complement.is_bare_names and following.auxiliaries
    return bool(clause.complement.said or of_names)


def _is_fronted(clause: Clause, following: Clause) -> bool:
    """ "Given Z, ...", "At C, ..." and "From X, ..." belong to the clause after them."""
    if clause.subject or not (clause.is_bare and clause.phrases and following.tokens):
        return False
    words = ("given", "from", "between", "to", *["at"] * (not following.subject.names))
    plain = all(
        word in words and group and not (group.said or group.is_about_paths) for word, group in clause.phrases
    )
    # "On both paths, M is a fork."
    plain = plain or (
        following.subject.is_about_nodes
        and all(
            word in ("on", "in") and (group.is_about_paths or group.is_headless)
            for word, group in clause.phrases
        )
    )
    adjoins = {joint for joint in following.joints if isinstance(joint, str)} <= {","}
    return plain and adjoins and not {"and", ")"} & set(clause.joints)


def _denies_what_follows(clause: Clause) -> bool:
    """ "We cannot conclude that...", "it is false that..."."""
    subject, complement = clause.subject, clause.complement
    if subject.said or subject.place in ("claim", "independence", "answer"):
        return False
    if clause.verb in ("give", "hold"):
        return not clause.affirms and (not complement or complement.pronoun == "we")
    return (
        subject.pronoun == "it"
        and complement.is_headless
        and complement.adjectives == ["false" if clause.affirms else "true"]
    )


def _predicate(clause: Clause) -> Group:
    return clause.subject if clause.is_bare else clause.complement


def _alike(clause: Clause, said: list[Clause]) -> list[Clause]:
    """A path echoes a verdict, and a variable that is given as a reason echoes what is conditioned on."""
    if clause.subject.is_about_paths or clause.complement.shapes:
        has = {"do", "have"}.intersection(clause.auxiliaries)
        return [
            other
            for other in said
            if {"blocked", "open"} & _predicate(other).words
            or other.verb == "transmit"
            or (has and "have" in other.auxiliaries and other.subject.is_about_paths)
        ]
    of_givens = [
        other for other in said if "conditioned" in _predicate(other).words or other.verb == "condition"
    ]
    if (clause.subject.names and {"because", "nor"} & set(clause.joints)) or (
        ("which" in clause.joints or (clause.joints == ("and",) and not clause.subject))
        and not clause.affirms
    ):
        return of_givens
    return (
        [other for other in said if other.subject.names or other in of_givens] if clause.subject.names else []
    )


def _last_predicate(clauses: list[Clause]) -> Clause | None:
    for clause in reversed(clauses):
        if (
            clause.verb in ("condition", "block", "open", "transmit")
            or clause.complement.nouns
            or _is_placed(clause)
            or set(_predicate(clause).adjectives) - {"vague", "harmless", "moot"}
        ):
            return clause
    return None


def _is_placed(clause: Clause) -> bool:
    """ "M is on this path"."""
    on_a_path = any(word == "on" and group.is_about_paths for word, group in clause.phrases)
    return on_a_path and "be" in clause.auxiliaries and not (clause.verb or clause.complement)


def _copy_predicate(model: Clause, clause: Clause) -> None:
    if _is_placed(model):
        clause.phrases = deepcopy(model.phrases)
    elif model.verb == "condition":
        clause.complement = Group(clause.line, adjectives=["conditioned"])
    else:
        clause.verb, clause.complement = model.verb, deepcopy(_predicate(model))
        if "do" in clause.auxiliaries and "have" in model.auxiliaries and not model.verb:
            clause.auxiliaries.append("have")


def _echoes(clause: Clause, echoed: Clause | None) -> bool:
    """ "But D is", "so is W" and "nor is its child" repeat the last thing that was said."""
    joints, subject, complement = set(clause.joints), clause.subject, clause.complement
    others = complement.dets & {"its", "any"} or complement.pronoun == "anything_else"
    refers = (complement.names or others or complement.is_about_paths) and not (
        complement.adjectives or (complement.shapes and "so" not in joints) or "a" in complement.dets
    )
    inverted = bool(refers and clause.auxiliaries and joints & {"so", "nor", "because"}) and not (
        subject or clause.verb
    )
    if inverted:
        clause.subject, clause.complement, clause.joints = complement, Group(), ("and",)
        clause.auxiliaries += ["not"] * ("nor" in joints)
    elif "nor" in joints and subject.pronoun == "it" and not clause.is_bare:
        clause.auxiliaries.append("not")
    elif "nor" in joints and subject:
        subject.dets.add("no")
    particular = (
        subject.is_about_nodes
        or subject.labels
        or subject.ordinal
        or subject.shapes
        or subject.pronoun in ("it", "they")
        or (joints & {"which", "and"} and "not" in clause.auxiliaries and not subject)
    )
    stranded = (
        particular
        and not (clause.verb or complement or clause.phrases)
        and clause.tokens[-1].text.lower() in _STRANDED
    )
    if not (echoed and (inverted or stranded)) or (
        "do" in clause.auxiliaries and not echoed.verb and "so" in joints
    ):
        return False
    _copy_predicate(echoed, clause)
    if inverted and "nor" in joints and clause.complement.adjectives == ["unconditioned"]:
        clause.complement.adjectives = ["conditioned"]
    return True


def _continue(clause: Clause, joints: set[object], model: Clause, echoed: Clause | None) -> None:
    """A clause with no verb of its own may go on with that of the clause before."""
    subject, complement = clause.subject, clause.complement
    conjoined = clause.is_bare and bool(joints & _CONJUNCTIONS) and joints <= {*_CONJUNCTIONS, ","}
    has = "have" in model.auxiliaries and not model.verb
    takes = (
        model.verb in _TAKE_MORE_OBJECTS
        or (has and subject.nouns)
        or (model.verb == "block" and subject.is_about_paths)
    )
    if conjoined and subject and not subject.said and takes:
        _add_object(clause, model)
    elif (
        conjoined
        and subject
        and "nor" in joints
        and {"conditioned", "unconditioned"} & model.complement.words
    ):
        # "C is not observed, nor its child."
        clause.complement, clause.echoes = Group(clause.line, adjectives=["conditioned"]), True
    elif conjoined and not subject and model.verb == "condition" and clause.phrases.has("on", "for"):
        clause.verb, clause.auxiliaries = model.verb, [] if "nor" in joints else list(model.auxiliaries)
    elif clause.auxiliaries == ["not"] and not (subject or clause.verb):
        # "We condition on M but not on W", "blocked by M, not by W".
        model = echoed or model
        names_one = complement.names or complement.dets & {"the", "its"} if complement else clause.phrases
        if complement.is_about_paths and model.verb in ("block", "open"):
            clause.verb = model.verb
        elif names_one and (model.verb == "condition" or "conditioned" in _predicate(model).adjectives):
            clause.verb = "condition"
        elif names_one and not complement:
            _copy_predicate(model, clause)
    elif clause.is_bare and joints and joints <= {"and", ",", "or"}:
        _fill_gap(clause, model)
    elif (
        model.verb == "block"
        and subject.names
        and complement.is_about_paths
        and not (clause.verb or clause.auxiliaries)
    ):
        # "M blocks path 1, and W path 2."
        clause.verb = "block"


def _add_object(clause: Clause, model: Clause) -> None:
    """ "We condition on neither C nor any of its descendants"."""
    clause.complement, clause.subject = clause.subject, deepcopy(model.subject)
    clause.verb, clause.auxiliaries, clause.echoes = model.verb, list(model.auxiliaries), True
    clause.pool_phrases()
    if model.complement.is_denial and "or" in clause.joints:
        clause.complement.dets.add("no")
    if "nor" in clause.joints and "not" in clause.auxiliaries:
        clause.complement.dets.discard("no")


def _fill_gap(clause: Clause, model: Clause) -> None:
    """ "Path 1 is blocked by M, and path 2 by W"."""
    phrases, said = clause.narrowing if clause.subject else clause.phrases, model.complement
    # "It is blocked twice, at M and at W."
    places_a_verdict = (
        "blocked" in said.words and not model.phrases and phrases.has("at", "by") and clause.names
    )
    gaps = (
        model.verb in ("converge", "diverge", "reach")
        or {"blocked", "open"} & said.words
        or ("have" in model.auxiliaries and said.nouns)
    )
    if (
        gaps
        and phrases
        and (model.phrases.has(phrases[-1][0]) or places_a_verdict)
        and (not clause.subject or clause.subject.is_about_paths)
    ):
        _copy_predicate(model, clause)
        clause.auxiliaries, clause.phrases = list(model.auxiliaries), Phrases([phrases.pop()])
        if model.verb == "reach":
            clause.subject = clause.subject or deepcopy(model.subject)


def _share_predicate(first: Clause, second: Clause) -> None:
    """ "Neither C nor its child D is observed" says as much of C as of D."""
    joints, one, other = set(second.joints), first.subject, second.subject
    conjoined = joints & _CONJUNCTIONS and joints <= {*_CONJUNCTIONS, ","}
    if (
        not (conjoined and first.is_bare and other)
        or second.is_bare
        or second.echoes
        or one.said
        or other.said
        or other.pronoun == "we"
    ):
        return
    refers = (
        one.names or one.pronoun == "it" or one.dets & {"the", "its", "neither", "both"} or one.is_about_paths
    )
    plural = not any(token.is_finite and token.text.endswith("s") for token in second.tokens)
    if refers and (plural or joints & {"or", "nor"}) and one.is_about_paths == other.is_about_paths:
        first.auxiliaries, first.verb, first.line = list(second.auxiliaries), second.verb, second.line
        first.complement = deepcopy(second.complement)
        first.phrases += deepcopy(second.phrases)
        first.either = second.either = "or" in joints and not one.is_denial
        if "nor" in joints or one.is_denial:
            one.dets.add("no")
            other.dets.add("no")

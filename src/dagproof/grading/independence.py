"""Reads the clauses that say that variables are independent, or that they are not."""

from dagproof.core.kernel.separation import OpenPath
from dagproof.core.statement import Statement
from dagproof.engine.separation import decide
from dagproof.grading.findings import UnreadError, fact, shown, verb
from dagproof.grading.paths import nodes
from dagproof.grading.scene import Scene, Utterance
from dagproof.grading.syntax.clauses import Clause, Group, Phrases
from dagproof.grading.syntax.formulas import Said

_SENSES = {"independent": True, "separated": True, "dependent": False, "connected": False}
_NOUNS = {"independence": True, "dependence": False}


def read(scene: Scene, clause: Clause) -> bool:
    """Whether the clause is about an independence, which is then among the scene's utterances."""
    subject, complement = clause.subject, clause.complement
    groups = [group for group in (complement, subject) if group]
    phrases = Phrases([*clause.narrowing, *clause.phrases])
    affirms = (
        clause.affirms
        ^ (clause.verb in ("fail", "block") or (clause.verb == "remove" and not clause.spells("drops out")))
        ^ any("false" in group.adjectives for group in groups)
    )
    affirms ^= any(group.dets & {"no", "neither"} and not group.names for group in groups)
    if scene.deriving and _is_general(clause):
        if not scene.names_a_rule:
            raise UnreadError("this is not one of the rules")
        clause.pool_phrases().clear()
        return True
    stated = complement if complement.said else subject
    if stated.said and {"relevant", "moot"} & complement.words:
        # "The premise X ⫫ Y is not needed" does not deny it.
        affirms = True
    if said := stated.said:
        if names := phrases.take_names("given"):
            said = said._replace(
                statement=said.statement._replace(given=said.statement.given.union(names.all))
            )
        _utter(scene, clause, said, affirms, stated.line)
    elif (
        any(word in _SENSES for word in clause.result + (groups[0].adjectives if groups else []))
        and not groups[0].is_about_paths
    ):
        if subject.is_about_paths:
            return False
        word = next(word for word in clause.result + groups[0].adjectives if word in _SENSES)
        if word == "connected" and any(
            group.is_about_paths or (way == "through" and group.nouns) for way, group in phrases
        ):
            return False
        if clause.is_bare and clause.spells("separate"):
            # The name of a step, and no verdict.
            return True
        scene.doubtful |= word in ("connected", "separated") and not any(
            preposition in ("given", "by") for preposition, _ in phrases
        )
        holder = complement if clause.result else subject if subject is not groups[0] else Group()
        _in_words(scene, clause, holder, groups[0], phrases, _SENSES[word], affirms)
    elif clause.verb == "separate":
        if subject.names:
            phrases.append(("given", subject))
        _in_words(scene, clause, complement, Group(clause.line), phrases, True, affirms)
    elif (noun := next((group for group in groups if group.place in _NOUNS), None)) and clause.verb not in (
        "transmit",
        "pass",
        "discuss",
    ):
        if (subject.is_about_paths and clause.verb != "block") or (
            noun.place == "dependence" and clause.verb == "block"
        ):
            return False
        judged = (
            clause.verb or "no" in noun.dets or any(group.adjectives or group.pronoun for group in groups)
        )
        if not judged or (
            scene.deriving
            and not any(group.names for group in clause.groups)
            and "no" not in noun.dets
            and not noun.of
        ):
            clause.pool_phrases().clear()
            return True
        holder = phrases.take("between") or noun.of or Group()
        _in_words(
            scene,
            clause,
            holder,
            Group(clause.line, adjectives=noun.adjectives),
            phrases,
            _NOUNS[noun.place],
            affirms,
        )
    else:
        return _of_the_claim(scene, clause, groups, affirms)
    clause.narrowing, clause.phrases = Phrases(), phrases
    return True


def _is_general(clause: Clause) -> bool:
    """ "Any independence stays true", "a subset of an independent set is independent"."""
    speaks = clause.says("independence", "independent") and not (clause.is_bare or clause.names)
    subject = clause.subject
    return (
        speaks
        and not clause.complement.said
        and bool(subject.dets & {"a", "any", "all"} or subject.is_opaque)
    )


def _of_the_claim(scene: Scene, clause: Clause, groups: list[Group], affirms: bool) -> bool:
    """ "The claim holds", "it is false", "true"."""
    judges = clause.verb in ("hold", "fail") or (
        bool(groups) and groups[0].is_headless and bool({"true", "false"} & {*groups[0].adjectives})
    )
    subject = clause.subject if clause.subject and not clause.subject.is_headless else None
    if not judges or (
        subject and subject.place not in ("claim", "answer") and subject.pronoun not in ("it", "this")
    ):
        return False
    if clause.says("marginal") and scene.claim.given:
        raise UnreadError("it is not clear what holds with nothing given")
    if subject and subject.place == "claim" and scene.negated is not False:
        # It may be the claim as put or the independence in it, and one of those is sure to be so.
        scene.note("a remark on the claim")
    elif scene.deriving and affirms:
        scene.note("a remark on the claim")
    else:
        answer(scene, affirms, doubtful=scene.deriving or bool(subject and subject.pronoun))
    return True


def answer(scene: Scene, independent: bool, *, doubtful: bool = False) -> None:
    """A bare yes or no. Yes means independent, even under a negated claim."""
    if scene.deriving and not scene.graph:
        scene.answers.append(independent)
        scene.note(f"the answer is {'yes' if independent else 'no'}")
        return
    scene.doubtful |= doubtful or bool(scene.negated and independent and isinstance(scene.evidence, OpenPath))
    judge(scene, Utterance(Said(scene.claim, independent), scene.line))


def _in_words(
    scene: Scene,
    clause: Clause,
    holder: Group,
    predicate: Group,
    phrases: Phrases,
    independent: bool,
    affirms: bool,
) -> None:
    left, right, given = scene.claim
    other = predicate.of or phrases.take(
        "from",
        "to",
        "with",
        *["on"] * (not independent),
        where=lambda group: not (group.is_about_paths or group.place == "graph"),
    )
    scene.doubtful |= scene.deriving and not holder.names
    if other and scene.last_said and (not holder or (holder.pronoun and scene.deriving)):
        left, holder = scene.last_said.left, Group()
    elif not holder and other and scene.subject.kind == "nodes":
        left = frozenset(scene.subject.items)
    if not (other.names or other.relation) and (other.pronoun == "rest" or {"other", "all"} <= other.dets):
        left = frozenset(holder.names.all or scene.nodes or left)
        right = frozenset(scene.graph.nodes) - left - set(clause.names) - given
    elif other.nouns and not (other.names or other.relation):
        scene.doubtful = True
    elif other.is_about_nodes:
        if holder.names:
            left = frozenset(holder.names.all)
        elif holder and scene.nodes and (scene.deriving or not other.names):
            left = frozenset(scene.nodes)
        elif holder and other.names and left.issuperset(other.names.all):
            left = right
        scene.nodes = sorted(left.intersection(scene.graph.nodes))
        right = _members(scene, other)
    elif holder.names and set(holder.names.all) != left | right:
        if len(holder.names.parts) != 2:
            raise UnreadError("it is not clear what is independent of what")
        left, right = map(frozenset, holder.names.parts)
    elif holder.names and len(holder.names.parts) == 2:
        left, right = map(frozenset, holder.names.parts)
    elif holder and not holder.names and not set(holder.nouns) <= {"node", "end", "side", "component"}:
        raise UnreadError("it is not clear what is independent of what")
    condition = phrases.take(
        "given",
        "by",
        "on",
        where=lambda group: (
            not group.is_about_paths
            and group.place in ("", "givens")
            and not (group.is_headless and not group.adjectives)
        ),
    )
    marginal = "marginal" in predicate.adjectives + clause.result
    if marginal or condition:
        given = _members(scene, condition) if condition else frozenset()
    affirms ^= bool(holder.names and nodes.quantifier(holder) == "no")
    _utter(
        scene,
        clause,
        Said(Statement(left, right, given), independent),
        affirms,
        clause.line,
        not (marginal or condition),
    )


def _members(scene: Scene, group: Group) -> frozenset[str]:
    if group.names:
        if group.nouns:
            nodes.nodes_of(scene, group, Phrases())
        return frozenset(group.names.all)
    if group.pronoun == "nothing" or "no" in group.dets or "empty" in group.adjectives:
        return frozenset()
    if group.relation:
        return frozenset(nodes.candidates(scene, group, (), ()))
    return scene.claim.given


def _utter(
    scene: Scene, clause: Clause, said: Said, affirms: bool, line: int, open_ended: bool = False
) -> None:
    scene.last_said = said.statement
    if scene.deriving and len(said.statement.left) == 1 and not scene.named:
        scene.nodes = [name for name in said.statement.left if name in scene.graph]
    if clause.verb != "discuss" or scene.deriving:
        scene.utterances.append(
            Utterance(said._replace(independent=said.independent == affirms), line, open_ended)
        )


def judge(scene: Scene, utterance: Utterance) -> None:
    """Judge an independence by d-separation."""
    (statement, independent), scene.line = utterance.said, utterance.line
    nodes.in_graph(scene, sorted(statement.variables))
    if statement.overlap:
        scene.doubtful = True
        scene.affirm(
            fact(
                False,
                f"{shown(statement)} {verb('is', 'is not')} well formed",
                "conclusion",
                lambda: "its sets overlap",
            )
        )
        return
    if utterance.open_ended:
        statement = statement._replace(given=scene.conditioning.given - statement.left - statement.right)
    concludes = scene.is_claim(statement)
    evidence = scene.evidence if concludes else decide(scene.graph, statement)
    witness = evidence.path if isinstance(evidence, OpenPath) else None
    wording = f"{shown(statement)} {verb('holds', 'is not guaranteed')}"
    found = fact(
        not witness,
        wording,
        "conclusion",
        lambda: f"{shown(witness)} is open" if witness else "every path is blocked",
    )
    about_the_claim = (
        statement.left | statement.right <= scene.claim.left | scene.claim.right
        and statement.given == scene.claim.given
    )
    scene.affirm(found, independent, "concluded" if about_the_claim else "wrong")
    if concludes:
        scene.answers.append(independent)
    elif not about_the_claim:
        scene.strays.append(utterance)

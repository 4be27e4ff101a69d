"""Hands a clause to the reader of its verb, and sees that nothing of weight in it is passed over."""

from collections.abc import Callable, Sequence

from dagproof.core.relatives import descendants
from dagproof.grading.findings import UnreadError, named
from dagproof.grading.paths import (
    being,
    blocking,
    existence,
    fragments,
    having,
    nodes,
    relevance,
    states,
    structure,
    travel,
)
from dagproof.grading.paths.predication import Predication
from dagproof.grading.paths.reference import equal_to_givens, refer, setting
from dagproof.grading.scene import WEIGHTY, Scene, Things
from dagproof.grading.syntax.clauses import Clause, Group, Phrases

_IDLE_VERBS = ("discuss", "suffice", "require")
_VERBS: dict[str, Callable[[Predication], None]] = {
    "condition": blocking.condition,
    "block": blocking.block,
    "open": blocking.unblock,
    "transmit": existence.transmit,
    "exist": existence.there_is,
    "lie": travel.lie,
    "point": travel.point,
    "descend": having.descend,
    "share": having.share,
    "matter": relevance.matter,
    "inform": relevance.inform,
    **dict.fromkeys(("keep", "add", "remove"), blocking.include),
    **dict.fromkeys(("meet", "converge", "diverge"), existence.meet),
    **dict.fromkeys(("give", "make"), existence.give),
    **dict.fromkeys(("arrive", "go_on"), states.move),
    **dict.fromkeys(travel.VERBS, travel.go),
    **dict.fromkeys(_IDLE_VERBS, existence.discuss),
}
_PLAIN_VERBS = (
    "",
    "condition",
    "block",
    "exist",
    "give",
    "discuss",
    "pass",
    "visit",
    "connect",
    "meet",
    "descend",
    "share",
)
_EVERY_CASE = ("in both cases", "in each case", "in every case", "in either case")
_SETTINGS = ("graph", "claim", "answer", "distribution", "independence", "skeleton")


def read(scene: Scene, clause: Clause) -> None:
    weighty = _weighty(clause)
    _settle_opaque(clause, bool(weighty))
    scene.heeded = set()
    # Only plain wording is called wrong for certain.
    scene.doubtful |= clause.echoes or not (
        clause.verb in _PLAIN_VERBS
        or (clause.verb in ("start", "end") and clause.subject.route and "all" in clause.subject.dets)
    )
    scene.doubtful |= clause.spells("without") or (clause.says("except") and not clause.says("nondescendant"))
    before, asserts = len(scene.findings), _asserts(clause)
    _read(Predication(scene, clause))
    read_leftovers(scene, clause.pool_phrases())
    if asserts and len(scene.findings) == before:
        raise UnreadError(f"it is not clear what {clause.quoted} says")
    is_title = clause.subject.plural or clause.subject.dets & {"the", "its"}
    heading = clause.is_bare and is_title and {",", "("}.isdisjoint(clause.joints[-1:])
    if (unheeded := weighty.keys() - scene.heeded) and not heading and clause.verb not in _IDLE_VERBS:
        raise UnreadError(f"it is not clear what {weighty[min(unheeded)]!r} is said of")


def _asserts(clause: Clause) -> bool:
    """Whether the clause says something of variables or paths, and so must come to a finding."""
    leads_in = not (clause.verb or clause.complement or clause.phrases)
    if (
        clause.is_bare
        or leads_in
        or clause.verb in _IDLE_VERBS
        or clause.complement.words & {"enough", "harmless"}
    ):
        return False
    if clause.verb in ("give", "make", "keep") and not (clause.complement.words or clause.complement.count):
        return False
    return any(
        group.is_about_nodes or group.is_about_paths or group.place == "flow" for group in clause.groups
    )


def _weighty(clause: Clause) -> dict[str, str]:
    """The words that must be heeded, by kind. Those that only describe an opaque subject need not be."""
    if clause.subject.is_opaque and not WEIGHTY.keys() & {clause.verb, *clause.complement.words}:
        return {}
    # Elsewhere "only" and "just" may be no more than a shrug.
    excludes = any(
        "only" in group.dets
        and not group.is_denial
        and (
            (group.relation and "a" not in group.dets)
            or (group.is_bare_names and (group is clause.subject or clause.says("adjacent")))
        )
        for group in clause.groups
    )
    return {
        WEIGHTY[token.value]: token.text
        for token in clause.tokens
        if token.value in WEIGHTY and (token.tag in ("ADJ", "VERB", "NOUN") or excludes)
    }


def _settle_opaque(clause: Clause, weighty: bool) -> None:
    """What is said of an opaque thing is idle talk. To call a variable by an unknown word is not."""
    complement = clause.complement
    if complement.is_opaque and clause.verb not in WEIGHTY:
        if complement.pronoun == "unknown" and clause.verb not in ("give", "discuss", "keep"):
            raise UnreadError(f"the vocabulary does not have {complement.text!r}")
        clause.verb, clause.complement = "discuss", Group()
    if (
        clause.subject.is_opaque
        and clause.verb in travel.VERBS
        and any(group.names for _, group in clause.phrases)
    ):
        raise UnreadError(f"it is not clear what {clause.subject.text!r} is")
    if clause.subject.is_opaque and not weighty:
        clause.verb = "give" if complement.is_about_paths else "discuss"
        clause.narrowing.clear()


def _read(p: Predication) -> None:
    scene, clause, complement = p.scene, p.clause, p.clause.complement
    has = "have" in clause.auxiliaries and bool(complement.dets or not complement.is_headless)
    if clause.subject.pronoun in ("we", "there") or clause.subject.place == "answer":
        clause.verb = clause.verb or "exist" * (
            clause.subject.pronoun == "there" or (has and bool(complement))
        )
        clause.subject = Group()
        clause.pool_phrases()
    # In "M is on the path", the phrase is what is said, and no mere setting.
    sets_scene = clause.verb not in ("lie", "pass", "go_on", "end") and (
        complement or clause.verb or clause.is_bare
    )
    p.on = setting(scene, clause.narrowing) or (setting(scene, p.phrases) if sets_scene else ())
    if not p.on and clause.subject.names and complement.has_role and not scene.typed.isdisjoint(_EVERY_CASE):
        p.on, scene.doubtful = (
            scene.paths.items if len(scene.paths.items) > 1 else list(scene.ledger.listed),
            True,
        )
    if clause.verb == "go_on" and not scene.arrival:
        clause.verb = "pass"
    if clause.verb in _VERBS:
        _VERBS[clause.verb](p)
    elif clause.verb and any(group.is_about_nodes or group.is_about_paths for group in clause.groups):
        raise UnreadError("this verb makes no sense here")
    elif clause.verb:
        p.discuss()
    elif clause.is_bare:
        fragments.mention(p)
    elif has and "be" not in clause.auxiliaries:
        having.have(p)
    else:
        being.be(p, complement)


def read_leftovers(scene: Scene, phrases: Phrases) -> None:
    """The phrases that no verb has used must make sense by themselves."""
    while phrases:
        preposition, group = phrases.pop(0)
        unanchored = preposition == "in" and group.has_role and not (group.names or scene.nodes)
        idle = (
            unanchored
            or group.place in _SETTINGS
            or group.pronoun in ("we", "this", "it", "they", "here", "there")
        )
        if preposition == "without" and not group:
            raise UnreadError("it is not clear what is done without")
        scene.heed(*group.nouns * unanchored)
        if not group or idle or (group.is_headless and not group.adjectives):
            continue
        words = (
            ("on", "through", "by", "in", "for", "with", "from", "except", "as", "into")
            if group.is_about_paths or group.nouns == ["edge"]
            else ("at", "for", "through", "by")
        )
        if preposition == "given" or group.place == "givens":
            _given(scene, group)
        elif preposition == "through" and group.is_bare_names and _lead_down(scene, group.names.all):
            scene.note(f"the way down is through {named(group.names.all)}")
        elif (
            preposition in ("through", "to") and group.is_bare_names and _lead_across(scene, group.names.all)
        ):
            scene.note(f"a path runs through {named(group.names.all)}")
            scene.subject = refer(scene, group, phrases)
        elif preposition in words and (group.is_about_paths or group.is_about_nodes):
            scene.subject = refer(scene, group, phrases)
            scene.excepted = scene.subject.items if preposition == "except" else scene.excepted
        elif (
            (preposition == "as" or (preposition == "in" and group.has_role)) and group.nouns and scene.nodes
        ):
            nodes.describe(scene, Things("nodes", scene.nodes), group, True)
        elif preposition in ("from", "to", "between") and group.is_bare_names:
            in_view = scene.claim.left.union(scene.claim.right, *(path.nodes for path in scene.paths.items))
            if not in_view.issuperset(group.names.all):
                raise UnreadError("it is not clear where these paths start and end")
        elif preposition == "except" and scene.last.kind in ("nodes", "") and group.is_about_nodes:
            scene.doubtful = True
        elif preposition == "behind" and group.shapes:
            structure.hidden_cause(scene, group)
        else:
            raise UnreadError("a phrase here does not fit the rest")


def _lead_across(scene: Scene, names: Sequence[str]) -> bool:
    return any(set(names).issubset(path.nodes) for path in scene.routes())


def _lead_down(scene: Scene, names: Sequence[str]) -> bool:
    """ "D descends from C, via M"."""
    below = descendants(scene.graph, set(scene.owners))
    return below.issuperset(names) and scene.graph.with_ancestors(scene.claim.given).issuperset(names)


def _given(scene: Scene, group: Group) -> None:
    """ "Given M" says that M is conditioned on, and changes the subject of nothing."""
    kept = scene.subject, scene.nodes
    if group.pronoun in ("anything", "anything_else") and not scene.routes():
        scene.note("no path joins the sides, whatever is given")
    elif "empty" in group.adjectives or (group.place and group.is_denial):
        equal_to_givens(scene, ())
    else:
        blocking.condition_on(Predication(scene, Clause((), (), scene.line)), group, True)
    scene.subject, scene.nodes = kept

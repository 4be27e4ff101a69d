"""Reads a proof sentence by sentence, and hands each clause to whichever kind of argument it belongs to."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import pairwise

from dagproof.grading import generalities, independence, routes
from dagproof.grading.clauses import Clause, Phrases, clauses
from dagproof.grading.derivation import Cited, Derivation, Event, Mark, with_marks
from dagproof.grading.ellipsis import completed
from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.findings import Finding, UnreadError
from dagproof.grading.formulas import Formulas
from dagproof.grading.layout import Sentence
from dagproof.grading.moral import MoralReader
from dagproof.grading.phrasing import Phrasing, is_finite
from dagproof.grading.predicates import Predication, read_leftovers
from dagproof.grading.scene import WEIGHTY, Scene, Things, Utterance
from dagproof.grading.tokens import Token, at

_CONTENT = ("NAMES", "SET", "PATH", "STATEMENT", "LABELS", "OWNER", "NOUN", "ROUTE", "ADJ", "RULE")
_NEW_THOUGHT = {"so", "but", ";", "because", "(", ")", ":"}


def _is_content(token: Token) -> bool:
    if token.tag == "VERB":
        return token.value not in ("discuss", "give", "make", "require", "start", "pass", "end")
    return (token.tag in _CONTENT and token.value != "vague") or token.value in ("it", "they", "independence", "dependence", "flow", "givens", "claim", "answer") or token.text in ("⫫", "⫮")


def _is_specific(token: Token) -> bool:
    """Whether a word speaks of this proof's variables, paths or verdicts."""
    vague = token.value in ("one", "edge", "node", "direction", "side", "claim", "answer", "left", "new", "moot", "common", "middle", "flow")
    return (_is_content(token) and not vague) or token.value in ("not", "hedges")


class Reader:
    def __init__(self, scene: Scene, *, moral: bool) -> None:
        self._scene = scene
        self._formulas = Formulas(scene.graph, scene.claim)
        self._phrasing = Phrasing(scene.claim, deriving=scene.deriving)
        self.moral = MoralReader(scene) if moral else None
        self.derivation = Derivation(scene) if scene.deriving else None
        self._question: list[Token] = []
        self._earlier: Clause | None = None
        self._events: list[Event] = []

    def read(self, sentence: Sentence) -> None:
        scene = self._scene
        scene.line, scene.label, scene.doubtful = sentence.tokens[0].line, sentence.label, False
        scene.reasons, scene.verdicts, self._events = set(), [], []
        start = len(scene.findings)
        try:
            tokens = self._phrasing.settled(self._formulas.read(sentence.tokens))
            if sentence.asks:
                self._ask(tokens)
                return
            tokens = self._without_unknown(self._answered(_without_goals(scene, tokens)))
            self._look_ahead(tokens, sentence)
            self._read_tokens(with_marks(tokens) if self.derivation else [t for t in tokens if t.tag != "RULE"])
            if self.derivation:
                leads_on = not tokens or tokens[-1].value == ":" or tokens[-1].tag in ("VERB", "AUX", "PREP")
                self.derivation.read(self._events, sentence.label, stands_apart=sentence.opens_item or leads_on)
        except UnreadError as error:
            self._unread(str(error))
        if any(finding.standing == "unread" and not finding.mistake for finding in scene.findings[start:]):
            scene.doubt(start)
        if scene.reasons and len(scene.verdicts) == 1 and not any(t.value in ("but", "discuss") for t in sentence.tokens):
            path = scene.verdicts[0]
            scene.ledger.reasoned.setdefault(path, (scene.ledger.blocked[path], frozenset(scene.reasons), "doubted" if scene.doubtful else "wrong"))
        scene.ahead = ()

    def _unread(self, why: str) -> None:
        scene = self._scene
        scene.findings.append(Finding(scene.line, "unread", feedback=f"This could not be read: {why}."))
        scene.lost = scene.doubtful = True

    def _ask(self, tokens: list[Token]) -> None:
        """A question asserts nothing until it is answered, but it may bring up a path."""
        about_the_claim = any(t.tag == "STATEMENT" or t.value in ("independent", "dependent", "separated", "connected", "independence") for t in tokens)
        dependent = any(t.value in ("dependent", "connected") for t in tokens)
        self._question = tokens if any(map(_is_content, tokens)) and (dependent or not about_the_claim) else []
        self._read_tokens([token for token in tokens if token.tag == "PATH"][:1])

    def _answered(self, tokens: list[Token]) -> list[Token]:
        """A yes or a no turns the question before it into an assertion."""
        question, self._question = self._question, []
        if not (question and at(tokens, 0).means("CUE", "yes", "no")):
            return tokens
        start = max((place + 1 for place, token in enumerate(question) if token.tag == "JOINT"), default=0)
        asked, denial = question[start:], [tokens[0].turned("AUX", "not")] * (tokens[0].value == "no")
        if any(token.means("DET", "any") for token in asked):
            asked = [token.turned("DET", "no" if denial else "some") if token.means("DET", "any") else token for token in asked]
            denial = []
        if at(asked, 0).tag == "AUX":
            place = next((place + 1 for place, token in enumerate(asked) if token.tag in ("NAMES", "PRONOUN", "PATH", "LABELS", "NOUN", "ROUTE") and at(asked, place + 1).tag not in ("NAMES", "LABELS", "PATH", "OF")), 1)
            asked = [*asked[1:place], asked[0], *denial, *asked[place:]]
        elif denial:
            asked = [*asked[:-1], *denial, asked[-1]] if asked[-1].tag == "ADJ" else [*denial, *asked]
        return [*question[:start], *(token._replace(line=tokens[0].line) for token in asked), *tokens[1:]]

    def _without_unknown(self, tokens: list[Token]) -> list[Token]:
        """An unknown word is harmless only in a remark that has nothing to do with the proof."""
        cuts = [place for place, token in enumerate(tokens) if token.tag == "JOINT"]
        kept = list[Token]()
        for start, end in pairwise([0, *cuts, len(tokens)]):
            part = tokens[start:end]
            unknown = [token for token in part if token.tag == "UNKNOWN"]
            words = [token for token in part if token.tag != "JOINT"]
            justified = any(token.tag == "RULE" or token.text == "=" or token.means("CUE", "premise") or token.means("ADJ", "given") for token in tokens)
            if self.derivation and justified and all(token.text.isalpha() and token.value != "hedges" for token in unknown) and not any(t.tag in ("NOUN", "ROUTE") for t in part):
                # The step is checked by its statement and its rule, whatever words lead from one to the other.
                kept += [token for token in part if token.tag != "UNKNOWN"]
            elif unknown and (any(map(_is_specific, part)) or (any(map(_is_specific, tokens[:start])) and words[0].tag in ("UNKNOWN", "AUX", "VERB") and not any(map(is_finite, words[1:])))):
                self._scene.line = unknown[0].line
                self._unread(f"the vocabulary does not have {', '.join(repr(token.text) for token in unknown[:5])}")
                kept += [token for token in part if token.tag != "UNKNOWN"]
            else:
                kept += part[: part[0].tag == "JOINT"] if unknown else part
        return kept

    def _look_ahead(self, tokens: Sequence[Token], sentence: Sentence) -> None:
        scene = self._scene
        shapes = [shape for token in tokens if token.tag == "PATH" for shape in token.value]
        scene.named = [name for token in tokens if token.tag == "NAMES" for name in token.value.all if name in scene.graph]
        scene.sole_path = None
        if scene.graph and not self.moral and all(node in scene.graph for shape in shapes for node in shape.nodes if node):
            scene.ahead = [path for shape in shapes[:1] if scene.is_whole(path := routes.written(scene, shape, judged=False))]
        if len(shapes) == 1 and scene.ahead:
            scene.sole_path = scene.ahead[0]
        if sentence.opens_item and not shapes and (paths := scene.ledger.item_labels.get(sentence.label)) and sentence.label:
            scene.focus(Things("paths", paths))

    def _read_tokens(self, tokens: list[Token]) -> None:
        scene = self._scene
        for stretch, general in generalities.stretches(scene, tokens):
            if general:
                self._events += [token.value for token in stretch if isinstance(token.value, Mark)]
                self._guarded(lambda stretch=stretch: generalities.check(scene, stretch))
                continue
            parsed = completed(list(clauses(_with_answers(stretch))), self._earlier)
            self._earlier = next((c for c in reversed(parsed) if c.tokens), self._earlier)
            # Where two clauses abut with no word between, the cut between them is only a guess.
            scene.doubtful |= not self.derivation and any(not clause.joints and clause.tokens and not _follows_naturally(before, clause) for before, clause in pairwise(parsed))
            starts = [place for place, clause in enumerate(parsed) if not place or _NEW_THOUGHT & set(clause.joints) or ("would" in clause.auxiliaries and "and" in clause.joints) or ("which" in clause.joints and clause.subject and clause.subject.pronoun == "we")]
            for start, end in pairwise([*starts, len(parsed)]):
                thought = parsed[start:end]
                supposes = not self.derivation and any(map(_is_supposed, thought))
                if not self.moral and (supposes or any("in order to" in clause.joints for clause in thought)):
                    self._guarded(lambda thought=thought: self._suppose(thought))
                else:
                    self._read_clauses(thought)

    def _guarded(self, read: object) -> None:
        try:
            read()  # type: ignore[operator]
        except UnreadError as error:
            self._unread(str(error))

    def _suppose(self, thought: list[Clause]) -> None:
        """ "It would be open if C were observed" is judged as if it were."""
        scene, start = self._scene, len(self._scene.findings)
        for clause in thought:
            clause.auxiliaries += ["not"] * ("unless" in clause.joints)
        given = scene.conditioning.given
        names = {name for clause in thought for group in clause.groups if group.names for name in group.names.all if name in scene.graph}
        names = frozenset(names - scene.claim.left - scene.claim.right or scene.nodes)

        def under(other: frozenset[str]) -> None:
            # Of "C or a descendant", the first will do.
            with scene.supposing(other):
                self._read_clauses(deepcopy([clause for clause in thought if not ("or" in clause.joints and (clause.either or clause.echoes or clause.is_bare))]))

        others = dict.fromkeys((given | names, given - names, given ^ names, frozenset()))
        scene.first_true(lambda: self._read_clauses(deepcopy(thought)), *(lambda other=other: under(other) for other in others))  # type: ignore[misc]
        failed = [finding for finding in scene.findings[start:] if finding.standing != "ok"]
        if any(_is_supposed(clause) and not {"if", "unless"} & set(clause.joints) for clause in thought) or any(finding.mistake in ("givens", "paths") for finding in failed):
            scene.doubt(start)

    def _read_clauses(self, thought: Sequence[Clause]) -> None:
        scene = self._scene
        for clause in thought:
            if "(" in clause.joints:
                self._outer = scene.subject
            if ")" in clause.joints and "(" not in clause.joints:
                scene.subject = self._outer
            self._events += clause.joints
            scene.line = clause.line
            for joint in clause.joints:
                if joint in ("yes", "no"):
                    independence.answer(scene, joint == "yes")
            if clause.tokens:
                self._guarded(lambda clause=clause: self._read_clause(clause))

    _outer = Things()

    def _read_clause(self, clause: Clause) -> None:
        scene = self._scene
        scene.utterances = []
        if not any(map(_is_content, clause.tokens)) and not any(token.value in ("nothing", "no", "all", "both", "everything", "neither") or token.tag == "NUMBER" for token in clause.tokens) and not (self.moral and clause.groups):
            if not clause.affirms and clause.verb not in ("discuss", "require") and not (clause.complement and (clause.complement.adjectives or clause.complement.is_opaque)) and not (clause.subject and clause.subject.pronoun == "we" and not clause.verb):
                raise UnreadError("it is not clear what is denied")
            elided = not clause.subject and clause.joints and clause.complement and clause.complement.pronoun == "unknown" and not clause.verb
            if not (clause.complement and "only" in clause.complement.dets) and not elided:
                return
        if not clause.parsed:
            raise UnreadError(f"{clause.tokens[0].text!r} does not fit here")
        cited = [Utterance(group.said, group.line) for _, group in (*clause.narrowing, *clause.phrases) if group and group.said]
        for phrases in (clause.narrowing, clause.phrases):
            phrases[:] = [(word, group) for word, group in phrases if not (group and group.said)]
        both = clause.subject and clause.subject.said and clause.complement and clause.complement.said
        if both and clause.subject and clause.subject.said:
            cited.append(Utterance(clause.subject.said, clause.subject.line))
            clause.subject = None
        if not (self.moral and self.moral.read(clause)) and not independence.read(scene, clause):
            if self.derivation and not _speaks_of_the_graph(clause):
                self._manipulation(clause)
            else:
                self._predicate(clause)
        if self.derivation:
            first = bool(cited) and (not scene.utterances or cited[0].line < scene.utterances[0].line or bool(both) or clause.tokens[0].tag == "PREP")
            self._events += [*map(Cited, cited), *scene.utterances] if first else [*scene.utterances, *map(Cited, cited)]
            if scene.utterances or cited:
                return
        else:
            for utterance in (*cited, *scene.utterances):
                independence.judge(scene, utterance)
        read_leftovers(scene, clause.narrowing)
        read_leftovers(scene, clause.phrases)

    def _predicate(self, clause: Clause) -> None:
        scene, complement = self._scene, clause.complement
        weighty = {WEIGHTY[token.value]: token for token in clause.tokens if token.tag in ("ADJ", "VERB", "NOUN") and token.value in WEIGHTY}
        if clause.subject and clause.subject.is_opaque and not (complement and set(complement.adjectives + complement.nouns) & WEIGHTY.keys()) and clause.verb not in WEIGHTY:
            weighty = {}
        if complement and complement.is_opaque and clause.verb not in ("condition", "block", "open"):
            if complement.pronoun == "unknown" and clause.verb not in ("give", "discuss", "keep"):
                raise UnreadError(f"the vocabulary does not have {complement.text!r}")
            clause.verb, clause.complement = "discuss", None
        if clause.subject and clause.subject.is_opaque and not weighty:
            clause.verb, clause.narrowing = "give" if complement and complement.is_about_paths else "discuss", Phrases()
        scene.heeded = set()
        # These turn a sentence round in more ways than are read here.
        scene.doubtful |= any(token.text == "without" or token.value == "except" for token in clause.tokens)
        Predication(scene, clause).read()
        read_leftovers(scene, clause.narrowing)
        read_leftovers(scene, clause.phrases)
        heading = clause.verb in ("discuss", "require", "suffice") or (clause.is_bare and clause.subject and (clause.subject.plural or clause.subject.dets & {"the", "its"}))
        if not heading and (unheeded := weighty.keys() - scene.heeded):
            raise UnreadError(f"it is not clear what {weighty[min(unheeded)].text!r} is said of")

    def _manipulation(self, clause: Clause) -> None:
        """ "Drop W" and "move W into the givens" only describe a step, which is checked by its statement."""
        if not clause.affirms and clause.verb not in ("discuss", "require"):
            raise UnreadError("it is not clear what is denied")
        if any("positive" in group.adjectives for group in clause.groups) and clause.affirms and not self._scene.theory.positive:
            self._events.append(Mark("rule", "intersection", clause.line))
        if names := [name for group in clause.groups if group.names for name in group.names.all]:
            self._scene.nodes = names
        if clause.verb == "remove" and clause.complement and clause.complement.names:
            self._events += [Mark("dropped", name, clause.line) for name in clause.complement.names.all]
        elif len(names) == 1 and clause.is_bare and clause.phrases.take("at", "for"):
            self._events.append(Mark("at", names[0], clause.line))
        clause.phrases.clear()
        clause.narrowing.clear()


def _is_supposed(clause: Clause) -> bool:
    conditions = any(token.value in ("conditioned", "condition") for token in clause.tokens)
    needed = clause.verb == "require" or (conditions and {"must", "can"} & set(clause.auxiliaries))
    return bool(needed or clause.either or "would" in clause.auxiliaries or {"if", "unless", "in order to"} & set(clause.joints))


def _follows_naturally(before: Clause, clause: Clause) -> bool:
    """ "Conditioning on C | opens it", "we see | C is a collider", "since C is observed | the path is open"."""
    if not (any(map(_is_content, before.tokens)) and any(map(_is_content, clause.tokens))):
        return True
    return bool(before.verb in ("condition", "remove", "give", "discuss", "moralize") or (clause.subject and not clause.is_bare and not before.is_bare))


def _speaks_of_the_graph(clause: Clause) -> bool:
    words = {word for group in clause.groups for word in (*group.nouns, *group.adjectives)}
    named = any(group.names or group.dets & {"its", "no"} for group in clause.groups)
    return any(group.shapes or group.route for group in clause.groups) or bool(words & {*ROLES, "blocked", "open"}) or (named and bool(words & {*RELATIONS, "root", "leaf"})) or clause.verb == "descend"


def _with_answers(tokens: Sequence[Token]) -> list[Token]:
    """A yes or a no stands between clauses. The other cues have done their work."""
    tokens = [token.turned("ADJ", "conditioned") if token.means("CUE", "premise") and token.text.endswith("given") and at(tokens, place - 1).tag in ("NOUN", "NAMES") else token for place, token in enumerate(tokens)]
    cued = (token.turned("JOINT", {"suppose": "that", "known": "that"}.get(token.value, token.value)) if token.tag == "CUE" else token for token in tokens)
    return list(cued)


def _without_goals(scene: Scene, tokens: list[Token]) -> list[Token]:
    """ "We must show that X ⫫ Y" and "whatever happens at C" assert nothing."""
    kept, place = list[Token](), 0
    while place < len(tokens):
        token, place = tokens[place], place + 1
        if not token.means("CUE", "goal", "however"):
            kept.append(token)
            continue
        start = next((ahead for ahead in range(place, len(tokens)) if tokens[ahead].tag != "JOINT"), len(tokens))
        end = next((ahead for ahead in range(start, len(tokens)) if tokens[ahead].tag == "JOINT" and tokens[ahead].value not in ("or", "that", "which", "if")), len(tokens))
        part = tokens[start:end]
        names = {name for word in part if word.tag in ("NAMES", "SET") for name in word.value.all}
        of_the_claim = names <= scene.claim.variables and not any(word.tag in ("PATH", "NOUN") for word in part)
        if token.value == "however" or of_the_claim or token.text.lower() == "whether" or scene.deriving:
            kept += [token.turned("JOINT", ","), *[word for word in part if word.tag in ("PATH", "RULE")]]
            place = end
            rest = [word for word in tokens[end : end + 6] if word.tag != "JOINT"]
            if token.value == "however" and [word.tag for word in rest] == ["PRONOUN", "AUX", "AUX"] and len(tokens) <= end + 6:
                # "..., but they are not."
                place = len(tokens)
    return kept

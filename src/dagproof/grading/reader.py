"""Reads a proof sentence by sentence, and hands each clause to whichever kind of argument it belongs to."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise, zip_longest

from dagproof.core.graph import Graph
from dagproof.grading import certainty, cues, independence
from dagproof.grading.axioms.derivation import Derivation
from dagproof.grading.axioms.marks import (
    Cited,
    Event,
    Mark,
    manipulation,
    owners,
    speaks_of_the_graph,
    with_marks,
)
from dagproof.grading.findings import UnreadError, mentions, named
from dagproof.grading.moral.reader import MoralReader
from dagproof.grading.moral.wording import Wording
from dagproof.grading.paths import generalities, laws, skeleton, verbs
from dagproof.grading.paths.families import written
from dagproof.grading.scene import Scene, Things, Utterance
from dagproof.grading.supposition import is_supposed, suppose
from dagproof.grading.sweeping import is_sweeping
from dagproof.grading.syntax.clauses import Clause, Group, Phrases, clauses
from dagproof.grading.syntax.ellipsis import completed
from dagproof.grading.syntax.fillers import without_fillers
from dagproof.grading.syntax.formulas import Formulas
from dagproof.grading.syntax.layout import Sentence
from dagproof.grading.syntax.lists import with_lists
from dagproof.grading.syntax.rewriting import rewritten
from dagproof.grading.syntax.tokens import Token, at

# Once its formulas are one word each.
MAX_SENTENCE_WORDS = 5_000
MAX_CLAUSES_RECALLED = 8

FAILED = "the checker failed on it"

_NEW_THOUGHT = {"so", "but", ";", "because", "(", ")", ":"}


class Reader:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.choices = scene, scene.choices
        self.sound_words, self.is_clean, self.is_plainly_wrong = 0, True, False
        self._formulas = Formulas(scene.graph, scene.claim, scene.choices)
        self.moral = MoralReader(scene) if scene.kind == "moral" else None
        self.derivation = Derivation(scene) if scene.deriving else None
        self._question: Sequence[Token] = ()
        self._earlier: list[Clause] = []
        self._before_aside = Things()
        # The clauses of the sentence so far.
        self._clauses: list[Clause] = []
        # The variables named but not yet known to be judged, each with its line.
        self._loose: list[tuple[str, int]] = []
        self._events: list[Event] = []
        self._has_checked_a_law = False

    def read(self, sentences: Sequence[Sentence]) -> None:
        scene, start, words = self.scene, 0, 0
        for sentence in sentences:
            self.choices.begin(words)
            words += len(sentence.tokens)
            scene.begin(sentence.tokens[0].line, sentence.label)
            before, start = start, len(scene.findings)
            self._events, self._clauses = [], []
            replies = bool(self._question) and at(sentence.tokens, 0).means("CUE", "no")
            overdue, self._loose = self._loose, []
            with self._unless_unreadable():
                self._read_sentence(sentence)
            if any(found.standing == "unread" and not found.mistake for found in scene.findings[start:]):
                scene.doubt(start)
            if replies or not (self.derivation or certainty.is_plain_sentence(sentence.tokens)):
                scene.guess(start, lambda found: found.mistake == "arrow")
            self._refuse_unjudged(overdue, before)
            if not any(token.value in ("but", "discuss") for token in sentence.tokens):
                scene.keep_reasons()
            self._take_stock(start, words)
        end = len(scene.findings)
        self._refuse_unjudged(self._loose, start)
        scene.doubtful = False
        with self._unless_unreadable():
            if self.derivation:
                self.derivation.conclude()
            if self.moral:
                self.moral.conclude()
        self._take_stock(end, words + 1)

    def _take_stock(self, start: int, words: int) -> None:
        faults = [finding for finding in self.scene.findings[start:] if finding.standing != "ok"]
        if self.is_clean and faults:
            self.is_clean = False
            self.is_plainly_wrong = any(fault.standing == "wrong" and not fault.guessed for fault in faults)
        self.sound_words = words if self.is_clean else self.sound_words

    def _refuse_unjudged(self, names: Sequence[tuple[str, int]], start: int) -> None:
        """No variable is named for nothing: its sentence or the next must assert something of it."""
        scene, found = self.scene, self.scene.findings[start:]
        if not names or any(finding.standing != "ok" for finding in found):
            return
        readings = " ".join(finding.reading for finding in found)
        for name, line in dict.fromkeys(names):
            if name not in scene.claim.variables and not mentions(readings, name):
                with scene.on_line(line):
                    scene.unread(f"it is not clear what is said of {named([name])}")
                return

    @contextmanager
    def _unless_unreadable(self) -> Iterator[None]:
        try:
            yield
        except UnreadError as error:
            self.scene.unread(str(error))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            # Text is endlessly odd, and one odd sentence must not cost a class its grades.
            self.scene.unread(f"{FAILED} ({type(error).__name__})")

    def _settled(self, words: Sequence[Token]) -> list[Token]:
        claim, deriving = self.scene.claim, self.scene.deriving
        kind = "axioms" if deriving else "paths"
        tokens = without_fillers(self._formulas.read(words), deriving=deriving)
        if len(tokens) > MAX_SENTENCE_WORDS:
            raise UnreadError(f"the sentence has more than {MAX_SENTENCE_WORDS:,} words")
        tokens = with_lists(rewritten(tokens, "before lists", kind, claim.given), self.scene)
        return rewritten(tokens, "after lists", kind, claim.given)

    def _read_sentence(self, sentence: Sentence) -> None:
        scene, tokens = self.scene, self._settled(sentence.tokens)
        question, self._question = (
            self._question,
            tokens if sentence.asks and cues.is_side_question(tokens) else (),
        )
        if sentence.asks:
            # A question asserts nothing until it is answered, but it may bring up a path.
            self._read_tokens([token for token in tokens if token.tag == "PATH"][:1])
            return
        with_goals = tokens
        tokens = cues.without_unknown(scene, cues.answered(question, cues.without_goals(scene, tokens)))
        tokens = cues.with_antecedents(scene, skeleton.without_shapes(scene, tokens, self._graphs))
        self._look_ahead(tokens, sentence)
        self._has_checked_a_law = False
        self._read_tokens(
            with_marks(tokens) if self.derivation else [token for token in tokens if token.tag != "RULE"]
        )
        if is_sweeping(tokens, scene.typed) and not self._has_checked_a_law:
            scene.unread("it states a general rule that the checker does not know")
        if self.derivation:
            if scene.typed & {"iff", "if and only if"} and scene.rules - {"symmetry"}:
                scene.unread("the rules hold in one direction only")
            self.derivation.plan.add(with_goals, self._events)
            leads_on = not tokens or tokens[-1].value == ":" or tokens[-1].tag in ("VERB", "AUX", "PREP")
            self.derivation.read(self._events, sentence.label, stands_apart=sentence.opens_item or leads_on)

    def _graphs(self) -> list[Graph]:
        return [self.moral.ancestral, self.scene.graph] if self.moral else [self.scene.graph]

    def _look_ahead(self, tokens: Sequence[Token], sentence: Sentence) -> None:
        """ "Since M is a mediator, X → M → Y is blocked" speaks of the path before it names it."""
        scene = self.scene
        scene.typed = frozenset(token.text.lower() for token in sentence.tokens)
        scene.rules = {token.value for token in tokens if token.tag == "RULE"}
        # A derivation that works back from its goal states lines before they are proved.
        scene.lost |= scene.deriving and any(token.value in ("enough", "suffice") for token in tokens)
        shapes = [shape for token in tokens if token.tag == "PATH" for shape in token.value]
        scene.drawn = [node for shape in shapes for node in shape.nodes]
        scene.named = [
            name
            for token in tokens
            if token.tag == "NAMES"
            for name in token.value.all
            if name in scene.graph
        ]
        # With no name in sight, "a path" may be any path of any graph.
        scene.doubtful |= not (shapes or scene.named) and any(
            word.means("DET", "a", "any") and head.tag == "ROUTE" for word, head in pairwise(tokens)
        )
        if shapes and not self.moral and all(node in scene.graph for node in shapes[0].nodes):
            scene.ahead = list(filter(scene.is_whole, [written(scene, shapes[0], judged=False)]))
            scene.sole_path = scene.ahead if len(shapes) == 1 else ()
        if self.moral:
            self.moral.look_ahead(tokens)
        if sentence.opens_item and not shapes and (paths := scene.ledger.item_labels.get(sentence.label)):
            scene.subject = scene.last = Things("paths", paths)
            scene.focus(scene.subject)

    def _read_tokens(self, tokens: list[Token]) -> None:
        scene = self.scene
        for stretch, general in generalities.stretches(scene, tokens):
            if general:
                self._events += [token.value for token in stretch if isinstance(token.value, Mark)]
                start = len(scene.findings)
                with self._unless_unreadable():
                    laws.check(scene, stretch)
                self._has_checked_a_law |= any(f.reading != laws.REMARK for f in scene.findings[start:])
                scene.guess(start, partial(certainty.is_plain_rule, words=stretch))
                continue
            parsed = completed(list(clauses(cues.cues_as_joints(stretch))), self._earlier)
            self._earlier = [*self._earlier, *(clause for clause in parsed if clause.tokens)][
                -MAX_CLAUSES_RECALLED:
            ]
            scene.doubtful |= not self.derivation and any(_is_guessed_cut(*pair) for pair in pairwise(parsed))
            starts = [place for place, clause in enumerate(parsed) if not place or _starts_a_thought(clause)]
            for thought in (parsed[start:end] for start, end in pairwise([*starts, len(parsed)])):
                supposed = any(
                    "purpose" in clause.joints or (is_supposed(clause) and not self.derivation)
                    for clause in thought
                )
                if supposed and not self.moral:
                    suppose(scene, thought, self._read_clauses)
                else:
                    self._read_clauses(thought)

    def _read_clauses(self, thought: Sequence[Clause]) -> None:
        scene = self.scene
        for clause, following in zip_longest(thought, thought[1:]):
            if "(" in clause.joints:
                self._before_aside = scene.subject
            elif ")" in clause.joints:
                scene.subject = self._before_aside
            self._events += clause.joints
            # Reading a clause uses up its phrases.
            as_written = replace(clause, narrowing=Phrases(clause.narrowing), phrases=Phrases(clause.phrases))
            scene.line, start, topic = clause.line, len(scene.findings), (scene.nodes, scene.subject)
            with self._unless_unreadable():
                for joint in clause.joints:
                    if joint in ("yes", "no"):
                        independence.answer(scene, joint == "yes")
                if _matters(clause) or (self.moral and clause.groups):
                    self._read_clause(clause)
            if clause.is_aside and topic[0]:
                scene.nodes, scene.subject = topic
            self._loose += [
                (name, clause.line) for name in _asserted_names(as_written) if not self.derivation
            ]
            scene.guess(
                start,
                partial(certainty.is_plain, clause=as_written, before=self._clauses, following=following),
            )
            self._clauses.append(as_written)
            if len(self._clauses) == 1 and as_written.is_bare and not scene.drawn:
                scene.headline = as_written.names

    def _read_clause(self, clause: Clause) -> None:
        scene, scene.utterances = self.scene, []
        if not clause.parsed:
            raise UnreadError(f"{clause.tokens[0].text!r} does not fit here")
        cites_first = clause.tokens[0].tag == "PREP" or bool(clause.subject.said and clause.complement.said)
        cited = _take_cited(clause)
        if not (self.moral and self.moral.read(clause)) and not independence.read(scene, clause):
            if self.derivation and not speaks_of_the_graph(scene, clause):
                self._events += manipulation(scene, clause)
            else:
                # In a moral proof, this may be said of the ancestral graph only.
                said = Wording(clause)
                scene.doubtful |= bool(self.moral) and (
                    not (said.wanted or said.has("ancestor"))
                    or said.has("visit", "neighbour", "leaf")
                    or said.of_paths
                )
                verbs.read(scene, clause)
        if not self.derivation:
            for utterance in (*cited, *scene.utterances):
                independence.judge(scene, utterance)
        elif cited or scene.utterances:
            sources = list(map(Cited, cited))
            self._events += owners(clause)
            self._events += [*sources, *scene.utterances] if cites_first else [*scene.utterances, *sources]
            return
        verbs.read_leftovers(scene, clause.pool_phrases())


def _asserted_names(clause: Clause) -> list[str]:
    """Of "C or D", one may do, and to consider a variable is to say nothing of it."""
    if clause.verb == "discuss":
        return []
    return [name for group in clause.groups if group.names.joiner != "or" for name in group.names.all]


def _take_cited(clause: Clause) -> list[Utterance]:
    """The statements that a clause starts from: "applied to S", "S gives T"."""
    groups = [group for _, group in (*clause.narrowing, *clause.phrases)]
    for phrases in (clause.narrowing, clause.phrases):
        phrases[:] = [(word, group) for word, group in phrases if not group.said]
    if clause.subject.said and clause.complement.said:
        groups.append(clause.subject)
        clause.subject = Group()
    return [Utterance(group.said, group.line) for group in groups if group.said]


def _matters(clause: Clause) -> bool:
    """A clause of idle words may be passed over, unless it denies something."""
    complement = clause.complement
    counts = clause.says("nothing", "no", "all", "both", "everything", "neither") or any(
        token.tag == "NUMBER" for token in clause.tokens
    )
    if counts or any(map(cues.is_content, clause.tokens)):
        return True
    idle = (
        clause.verb in ("discuss", "require", "matter")
        or complement.adjectives
        or complement.is_opaque
        or (clause.subject.pronoun == "we" and not clause.verb)
    )
    if clause.tokens and not (clause.affirms or idle):
        raise UnreadError("it is not clear what is denied")
    if complement.pronoun == "unknown" and "be" in clause.auxiliaries and not clause.subject:
        return True
    return "only" in complement.dets or (
        complement.pronoun == "unknown" and bool(clause.joints) and not (clause.subject or clause.verb)
    )


def _starts_a_thought(clause: Clause) -> bool:
    joints = set(clause.joints)
    turns_unreal = "would" in clause.auxiliaries and "and" in joints
    return (
        bool(joints & _NEW_THOUGHT) or turns_unreal or ("which" in joints and clause.subject.pronoun == "we")
    )


def _is_guessed_cut(before: Clause, clause: Clause) -> bool:
    """Two clauses may abut with no word between. Only a few such cuts are sure: "observing C | opens it"."""
    if clause.joints or not all(any(map(cues.is_content, side.tokens)) for side in (before, clause)):
        return False
    both_whole = clause.subject and not (clause.is_bare or before.is_bare)
    return not (both_whole or before.verb in ("condition", "remove", "give", "discuss", "moralize"))

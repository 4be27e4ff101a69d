"""The reading of one clause about paths and nodes: what all its kinds of verb have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading.facts import RELATIONS
from dagproof.grading.findings import UnreadError
from dagproof.grading.paths import nodes
from dagproof.grading.paths.properties import property_of
from dagproof.grading.paths.reference import equal_to_givens, refer, topic
from dagproof.grading.scene import Scene, Things, examinable
from dagproof.grading.syntax.clauses import Clause, Group, Phrases


class Predication:
    def __init__(self, scene: Scene, clause: Clause) -> None:
        self.scene, self.clause = scene, clause
        self.phrases, self.wanted = clause.phrases, clause.affirms
        # The paths that the clause says it is about: "on path 2".
        self.on: Sequence[Path] = ()
        self.topic_before = scene.nodes

    def refer(self, group: Group, expected: str = "", on: Sequence[Path] = ()) -> Things:
        return refer(self.scene, group, self.phrases, expected, on)

    def subject(self, expected: str = "") -> Things:
        """An absent subject is the one before, or after "which" the thing last named."""
        scene, clause = self.scene, self.clause
        if clause.subject:
            things = refer(scene, clause.subject, clause.narrowing, expected, self.paths_for(clause.subject))
        else:
            relative = "which" in clause.joints
            things = scene.last if relative or not clause.joints else scene.subject
            denied = things.quantifier == "no"
            if expected and (things.kind != expected or (expected == "nodes" and denied and not relative)):
                things = topic(scene, expected)
            elif denied and relative:
                things = things._replace(quantifier="all")
        scene.subject = things
        return things

    def paths_for(self, group: Group) -> Sequence[Path]:
        """Where a group's nodes are to be found: "the collider of path 2"."""
        if not self.on and group.of and group.of.is_about_paths and not group.is_about_paths:
            return refer(self.scene, group.of, Phrases()).items
        return self.on

    def call(self, things: Things, adjective: str, wanted: bool) -> None:
        """Judge that the nodes are conditioned on, blocked, or the like."""
        nodes.describe(self.scene, things, Group(self.clause.line, adjectives=[adjective]), wanted, self.on)

    def on_each(self, paths: Things, say: Callable[[Path], Things]) -> None:
        """Say a thing of each path, or of some. The nodes that it turns up are then under discussion."""
        scene, told = self.scene, list[str]()
        if paths.kind != "paths":
            raise UnreadError("it is not clear which path this is about")
        examinable(paths.items)
        if paths.quantifier in ("some", "any") and len(paths.items) > 1:
            scene.first_true(say, paths.items)
            return
        for path in paths.items:
            scene.last = say(path)
            told += scene.last.items
        if told and scene.nodes:
            scene.nodes = list(dict.fromkeys(told))
            scene.last = scene.last._replace(items=scene.nodes)

    def describe(self, subject: Things, group: Group) -> None:
        """Judge that nodes fit a description. Where the subject is "it", either candidate will do."""
        scene, clause, spoken = self.scene, self.clause, self.clause.subject
        on, wanted = self.paths_for(group), self.wanted ^ ("no" in group.dets)
        owners = [node for node in self.topic_before if node not in subject.items]
        readings, start = [subject], len(scene.findings)
        if spoken.pronoun == "it" or not (
            spoken or group.relation or (clause.auxiliaries and "and" in clause.joints)
        ):
            readings += [
                things
                for things in (scene.last, Things("nodes", scene.nodes))
                if things.kind == "nodes" and things.items
            ]
            if "which" in clause.joints and len(scene.owners) == 1 and scene.owners[0] in scene.named:
                readings.append(Things("nodes", scene.owners))
        elif spoken.pronoun and subject.scope == "described" and scene.paths.items and not on:
            # "Nothing is observed" may mean nothing on the path.
            readings.append(
                subject._replace(items=nodes.candidates(scene, Group(clause.line), scene.paths.items, ()))
            )
        scene.first_true(
            lambda things: nodes.describe(
                scene, things, group, wanted, on, owners, whole="the" in group.dets
            ),
            readings,
        )

        def alone(paths: Sequence[Path]) -> None:
            if paths or group.adjectives != ["conditioned"]:
                nodes.describe(scene, subject, replace(group, dets={"only"}), True, paths, owners)
            else:
                equal_to_givens(scene, subject.items)

        if not spoken.is_about_nodes and any(
            finding.standing == "wrong" for finding in scene.findings[start:]
        ):
            self._doubt_if_another_fits(start, group, wanted, on)
        if wanted and "only" in spoken.dets and spoken.is_bare_names:
            scene.first_true(alone, [on, on or scene.paths.items])
        if subject.scope == "named":
            scene.last = subject

    def _doubt_if_another_fits(self, start: int, group: Group, wanted: bool, on: Sequence[Path]) -> None:
        """An unspoken subject may be another of the sentence's variables than the one that was guessed."""
        scene, words = self.scene, group.words - {*RELATIONS}
        others = [name for name in scene.named if name not in scene.claim.left | scene.claim.right]
        if group.relation and group.owners and not words:
            kin = RELATIONS[group.relation](scene.graph, set(group.owners))
            others = [name for name in scene.named if name not in group.owners and (name in kin) == wanted]
        if any(
            all(property_of(scene, name, word, wanted, on, noted=False).holds == wanted for word in words)
            for name in others
        ):
            scene.doubt(start)

    def discuss(self) -> None:
        """ "Consider...", "we need not check...": only the names of things are to be judged."""
        scene, clause = self.scene, self.clause
        self.phrases.take_paths("into")
        objects = [(group, Phrases()) for _, group in self.phrases]
        for group, phrases in (
            (clause.subject, clause.narrowing),
            *(objects if clause.complement.shapes else ()),
            (clause.complement, self.phrases),
            *(() if clause.complement.shapes else objects),
        ):
            scene.ledger.mentioned.update(group.names.all)
            known = (
                group.is_about_paths
                and (group.labels or (scene.ledger.listed if group.ordinal else self.wanted))
                and "a" not in group.dets
            )
            if group.shapes or group.names or known:
                scene.subject = refer(scene, group, phrases)
        clause.pool_phrases().clear()

"""Gives a clause about paths and nodes its meaning: finds its subject, and judges what is said of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dagproof.core.graph import Path
from dagproof.grading import nodes, routes, structure
from dagproof.grading.clauses import Clause, Group, Phrases
from dagproof.grading.facts import RELATIONS, ROLES
from dagproof.grading.findings import HAS, UnreadError, fact, shown, verb
from dagproof.grading.formulas import Names
from dagproof.grading.independence import answer
from dagproof.grading.reference import equal_to_givens, refer, setting, topic
from dagproof.grading.scene import Scene, Things, examinable
from dagproof.grading.verdicts import blocked_by, opens, path_verdict

_VERDICTS = {"blocked", "open"}
_OF_PATHS = {*_VERDICTS, *routes.KINDS} - {"vague"}
_PAIRWISE = {"adjacent", "nonadjacent", "disconnected"}


class Predication:
    """The reading of one clause."""

    def __init__(self, scene: Scene, clause: Clause) -> None:
        self.scene, self.clause = scene, clause
        self.phrases, self.wanted = clause.phrases, clause.affirms
        self.on: Sequence[Path] = ()
        self._topic_before = scene.nodes

    def read(self) -> None:
        scene, clause = self.scene, self.clause
        subject = clause.subject
        if subject and (subject.pronoun in ("we", "there") or subject.place == "answer"):
            clause.verb = clause.verb or ("exist" if subject.pronoun == "there" or ("have" in clause.auxiliaries and clause.complement and (clause.complement.dets or not clause.complement.is_headless)) else "")
            self.phrases += clause.narrowing
            clause.subject, clause.narrowing = None, Phrases()
        if not (clause.complement is None and clause.verb in ("", "lie", "pass") and not clause.is_bare) or clause.narrowing:
            self.on = setting(scene, clause.narrowing) or (setting(scene, self.phrases) if clause.verb not in ("lie", "pass", "go_on") and (clause.complement or clause.verb or clause.is_bare) else ())
        if clause.verb:
            if clause.verb not in _VERBS and any(group.names or group.is_about_paths or group.nouns for group in clause.groups):
                raise UnreadError("this verb makes no sense here")
            _VERBS.get(clause.verb, Predication._discuss)(self)
        elif clause.is_bare:
            self._mention()
        elif "have" in clause.auxiliaries and "be" not in clause.auxiliaries and not (clause.complement and clause.complement.is_headless and not clause.complement.dets):
            self._have()
        else:
            self._be(clause.complement)

    def subject(self, expected: str = "") -> Things:
        """An absent subject is the one before, or after "which" the thing last named."""
        scene, clause = self.scene, self.clause
        if clause.subject:
            on = self.on or self._owning_paths(clause.subject)
            things = refer(scene, clause.subject, clause.narrowing, expected, on)
        else:
            things = scene.last if "which" in clause.joints or not clause.joints else scene.subject
            if things.kind == "nodes" and expected == "nodes" and "which" not in clause.joints and things.quantifier == "no":
                things = topic(scene, "nodes")
            elif expected and things.kind != expected:
                things = topic(scene, expected)
            elif things.quantifier == "no" and "which" in clause.joints:
                things = things._replace(quantifier="all")
        scene.subject = things
        return things

    def _owning_paths(self, group: Group) -> Sequence[Path]:
        return refer(self.scene, group.of, Phrases()).items if group.of and group.of.is_about_paths and not group.is_about_paths else ()

    def _mention(self) -> None:
        """A clause with no verb: a heading, a name, or a description such as "blocked" or "fork at Z"."""
        scene, clause, group = self.scene, self.clause, self.clause.subject
        self.phrases += clause.narrowing
        clause.narrowing = Phrases()
        if not group:
            return
        if group.is_headless and group.adjectives:
            counted = group.dets - {"a", "only"} or group.count
            clause.subject = replace(group, adjectives=[]) if counted else None
            self._be(Group(group.line, adjectives=group.adjectives, of=group.of))
            return
        nodes.locate(scene, group, self.phrases)
        definite = bool(group.dets & {"the", "its", "this", "other", "all", "both"}) and not group.dets & {"no", "only"}
        if self._is_apposition(group):
            topical = scene.nodes
            self._describe_nodes(scene.last._replace(quantifier="all"), group)
            scene.nodes = topical
            return
        if group.is_headless or group.pronoun or group.nouns in (["node"], ["edge"], ["direction"]) and not group.names and not group.adjectives and not self.phrases:
            return
        if group.route and len(group.labels) == 1 and not group.shapes and not routes.is_known(scene, group.labels[0]):
            scene.heading = group.labels[0]
        elif group.is_about_paths and not group.shapes and not group.labels and not group.ordinal and not definite:
            self._exist(group, heading=True)
        elif group.nouns and not definite and (group.names or group.dets - {"a"} or group.count or set(group.nouns) & {*RELATIONS, "edge"}):
            self._exist(group)
        elif group.nouns and not group.names and not definite and not group.plural:
            clause.subject = None
            self._be(group)
        elif group.is_bare_names and self._spells_out():
            structure.among(scene, group, scene.last)
        elif group.place == "givens" and ("empty" in group.adjectives or "no" in group.dets):
            equal_to_givens(scene, ())
        elif not (group.nouns and not group.names and group.plural):
            scene.subject = refer(scene, group, self.phrases, on=self.on)

    def _is_apposition(self, group: Group) -> bool:
        """ "D, a child of C, ..." says what D is."""
        last = self.scene.last
        described = not group.names and not group.count and group.dets <= {"a", "the", "its", "only"} and not self.phrases
        kin = bool(set(group.nouns) & {*RELATIONS}) and not group.adjectives and bool(group.of or "its" in group.dets)
        described &= kin or (bool(set(group.nouns) & {*ROLES}) and bool(group.dets - {"a"}))
        names_before = last.kind == "nodes" and last.scope == "named" and group.plural == (len(last.items) > 1)
        return described and names_before and self.clause.joints in ((",",), ("(",))

    def _spells_out(self) -> bool:
        last = self.scene.last
        return last.kind == "nodes" and last.scope == "described" and bool(last.items) and set(self.clause.joints) <= {",", ":", "(", "namely", "so"} and bool(self.clause.joints)

    def _exist(self, group: Group | None = None, *, heading: bool = False) -> None:
        scene, clause = self.scene, self.clause
        if not (group := group or clause.complement or clause.subject):
            raise UnreadError("it is not clear what there is")
        self.phrases += clause.narrowing
        clause.narrowing = Phrases()
        group.adjectives = [*group.adjectives, *clause.result]
        if group.pronoun in ("nothing", "anything") and self.on:
            group.nouns = ["node"]
        if group.is_about_paths or (group.is_headless and (group.count or group.dets) and scene.last.kind != "nodes"):
            self._paths_exist(group, heading)
        elif group.nouns == ["edge"]:
            structure.edge(scene, group, self.phrases, self.wanted)
        elif group.place == "flow":
            self._flow(self.wanted ^ ("no" in group.dets))
        elif group.place == "givens":
            if nodes.quantifier(group) == "no" or "empty" in group.adjectives:
                equal_to_givens(scene, (), self.wanted)
            refer(scene, group, self.phrases)
        elif "component" in group.nouns:
            structure.components(scene, group, self.wanted)
        elif group.nouns or (group.names and group.adjectives):
            relation = any(noun in RELATIONS for noun in group.nouns)
            on = self.on or (() if relation or group.names else scene.ahead or scene.paths.items)
            scene.subject = scene.last = nodes.exist(scene, group, self.phrases, self.wanted, on)
        elif group.pronoun == "nothing" and group.adjectives:
            clause.subject = replace(group, adjectives=[])
            self._be(Group(group.line, adjectives=group.adjectives))
        elif not self.wanted or group.adjectives:
            raise UnreadError("it is not clear what there is")
        else:
            refer(scene, group, self.phrases)

    def _paths_exist(self, group: Group, heading: bool = False) -> None:
        scene = self.scene
        if group.shapes or group.labels or group.ordinal or group.dets & {"this", "all", "both"}:
            if not self.wanted or "no" in group.dets:
                structure.no_such_path(scene, group)
            else:
                if group.shapes and group.count and not group.dets and not heading and (group.count > 1 or not group.adjectives):
                    group.dets.add("only")
                scene.subject = refer(scene, group, self.phrases)
            return
        wanted = self.wanted ^ (nodes.quantifier(group) == "no")
        number = group.count or (1 if group.dets & {"single", "only"} and not group.plural else 0)
        at_least = "some" in group.dets or (number == 1 and not group.dets & {"single", "only"} and (bool(group.adjectives) or heading))
        other = "other" in group.dets
        family = replace(group, route=group.route or "paths", dets={"all"}, count=None, plural=True)
        things = routes.paths_of(scene, family, self.phrases)
        found = [path for path in things.items if not (other and path in scene.ledger.listed)]
        if not wanted and "blocked" not in group.adjectives and "open" in group.adjectives and not other:
            path_verdict(scene, Things("paths", found, scope="every" if things.scope != "described" or group.adjectives[:1] == ["open"] else "described"), True)
        elif not wanted or (number and not at_least):
            routes.count(scene, found, number if wanted else 0)
            scene.ledger.no_path |= not wanted
        elif not (heading and group.plural):
            scene.affirm(fact(found, f"there is {verb('such a', 'no such')} path", "paths"), standing="concluded" if "open" in group.adjectives else "doubted")
        scene.subject = scene.last = things._replace(items=found, quantifier="some" if wanted and len(found) > 1 and not group.plural else "all")
        scene.focus(scene.subject)

    def _have(self) -> None:
        scene, clause, group = self.scene, self.clause, self.clause.complement
        if group is None:
            raise UnreadError("it is not clear what is had")
        if role := self.phrases.take("as", where=lambda inner: inner.nouns):
            group = replace(role, names=group.names, dets=role.dets | group.dets, adjectives=role.adjectives + group.adjectives)
        relation = bool(set(group.nouns) & {*RELATIONS, "edge"})
        subject = self.subject("nodes" if relation and not (group.nouns == ["edge"] and scene.subject.kind == "paths") else "paths" if group.nouns or group.route else "")
        group.adjectives = [*group.adjectives, *clause.result]
        clause.result = []
        wanted = self.wanted ^ (subject.quantifier == "no")
        if group.route == "triple" and not group.shapes:
            self._on_each(subject, lambda path: self._have_triple(path, group, wanted))
        elif group.nouns == ["edge"] or group.shapes:
            self._have_edge(subject, group, wanted)
        elif subject.kind == "givens":
            self._condition_on(group, wanted)
        elif subject.kind == "nodes" and relation:
            for node in subject.items:
                scene.last = nodes.exist(scene, group, self.phrases, wanted, owners=[node]) if "common" not in group.adjectives else structure.share(scene, subject, group, wanted)
        elif group.is_headless and "middle" in group.adjectives and scene.nodes:
            nodes.describe(scene, Things("nodes", scene.nodes), group, wanted)
        elif subject.kind == "paths" and (group.nouns or group.names):
            nodes.locate(scene, group, self.phrases)
            self._on_each(subject, lambda path: nodes.exist(scene, _share_of(group, path, subject), self.phrases, wanted, [path]))
        elif subject.kind in ("graph", "this", "") or (subject.kind == "nodes" and group.names):
            self._exist(group)
        else:
            raise UnreadError("it is not clear what is had")

    def _have_triple(self, path: Path, group: Group, wanted: bool) -> Things:
        scene = self.scene
        tests, _ = routes.constraints(scene, Phrases(("through" if word == "at" else word, inner) for word, inner in self.phrases))
        found = routes.triples(scene, group, tests, [path]).items
        wanted ^= "no" in group.dets
        number = len(found) == group.count if group.count and not group.adjectives else found
        if scene.affirm(fact(number, f"{shown(path)} {HAS} {group.count or 'such a'} triple{'s' * group.plural}", "role"), wanted) and group.adjectives[:1] == ["blocked"]:
            path_verdict(scene, Things("paths", [path]), wanted)
        return Things("nodes", [stretch.nodes[1] for stretch in found], scope="described")

    def _have_edge(self, subject: Things, group: Group, wanted: bool) -> None:
        if subject.kind == "paths" and group.shapes:
            for shape in group.shapes:
                self.phrases.append(("through", replace(group, shapes=(shape,))))
            self._travel(subject)
            self.scene.last = refer(self.scene, group, Phrases())
        elif group.shapes:
            self._exist(group)
        else:
            structure.edge(self.scene, group, self.phrases, wanted, subject)

    def _on_each(self, paths: Things, say: Callable[[Path], Things]) -> None:
        scene, told = self.scene, list[str]()
        examinable(paths.items)
        if paths.quantifier in ("some", "any") and len(paths.items) > 1:
            scene.first_true(*(lambda path=path: say(path) for path in paths.items))  # type: ignore[misc]
            return
        for path in paths.items:
            scene.last = say(path)
            told += scene.last.items
        if told and scene.nodes:
            scene.nodes = list(dict.fromkeys(told))
            scene.last = scene.last._replace(items=scene.nodes)

    def _be(self, group: Group | None) -> None:
        scene, clause = self.scene, self.clause
        if group is None:
            self._be_somewhere()
            return
        if group.is_headless and group.count and "only" in group.dets and scene.ledger.listed and not (clause.subject and clause.subject.names):
            group.route, group.plural = "paths", group.count > 1
        if clause.result and not group.names:
            group.adjectives = [*group.adjectives, *clause.result]
        if clause.subject and clause.subject.place == "givens" and (group.names or group.adjectives or group.dets or group.pronoun) or (clause.subject and clause.subject.is_headless and clause.subject.adjectives == ["conditioned"]):
            self._givens_are(group)
        elif group.names or group.shapes or group.labels or (group.pronoun == "nothing" or (group.is_headless and not group.adjectives and "no" in group.dets)):
            self._identify(group)
        elif group.is_about_paths:
            self._be_paths(group)
        elif group.nouns == ["edge"]:
            structure.edge(scene, group, self.phrases, self.wanted, self.subject())
        elif group.place == "givens":
            self._be_described(Group(group.line, group.dets & {"only"}, adjectives=["conditioned"]))
        elif {"adjacent", "connected"} & set(group.adjectives) and (way := self.phrases.take("by", "through", "on", where=lambda inner: inner.is_about_paths)):
            self._joined_by(way, group)
        elif group.is_headless and set(group.adjectives) & _PAIRWISE:
            structure.pairwise(scene, clause.subject, group, self.phrases, self.wanted)
        elif set(group.adjectives) <= {"vague", "moot", "enough"} and not group.nouns:
            self._discuss()
        elif group.is_headless and set(group.adjectives) & _VERDICTS:
            self._be_blocked(group)
        else:
            self._be_described(group)

    def _joined_by(self, way: Group, group: Group) -> None:
        """ "X and Y are joined by two paths"."""
        if self.clause.subject and self.clause.subject.names:
            self.phrases.append(("from" if any(word == "to" for word, _ in self.phrases) else "between", self.clause.subject))
        way.dets |= group.dets
        way.route = way.route or "path"
        self._exist(way)

    def _givens_are(self, group: Group) -> None:
        empty = "empty" in group.adjectives or nodes.quantifier(group) == "no"
        if not (group.names or empty):
            raise UnreadError("it is not clear what the conditioning set is")
        equal_to_givens(self.scene, group.names.all if group.names else (), self.wanted)
        self.scene.subject = self.scene.last = Things("givens", sorted(self.scene.claim.given))

    def _identify(self, group: Group) -> None:
        """ "The only path is X → M → Y", "the parents of C are A and B"."""
        scene, clause = self.scene, self.clause
        description = clause.subject
        if group.is_about_paths:
            scene.subject = things = refer(scene, group, self.phrases)
            if not self.wanted:
                raise UnreadError("it is not clear what is denied")
            if description and description.labels:
                scene.ledger.labels[description.labels[0]] = tuple(things.items)
            elif description:
                routes.describe(scene, things, replace(description, route=description.route or "path"), clause.narrowing)
        elif not group.names:
            if not (description and description.nouns):
                raise UnreadError("it is not clear what there is none of")
            self._exist(replace(description, dets={"no"}))
        elif description and (description.nouns or description.adjectives) and not description.names:
            on = self.on or self._owning_paths(description)
            if description.of and description.of.names:
                scene.nodes = description.of.names.all
            things = refer(scene, group, self.phrases)
            if not things.items:
                self._exist(replace(description, dets={"no"}))
                return
            partial = clause.narrowing.take("except") or self.phrases.take("except")
            nodes.describe(scene, things, description, self.wanted, on, self._topic_before, whole=not partial)
            scene.subject = things
            if any(noun in RELATIONS for noun in description.nouns):
                scene.nodes = self._topic_before if not description.of else nodes.owners_of(scene, description)
        elif not description and scene.last.kind == "givens" and group.is_bare_names:
            equal_to_givens(scene, group.names.all, self.wanted)
        elif not self.wanted and not (group.nouns or group.adjectives):
            raise UnreadError("it is not clear what is denied")
        elif group.nouns or group.adjectives:
            self.on = self.on or (self.subject().items if description and description.is_about_paths else ())
            self._exist(group)
        elif description and description.names:
            scene.subject = refer(scene, description, clause.narrowing)
            raise UnreadError("it is not clear how these variables are related")
        else:
            scene.subject = refer(scene, group, self.phrases)

    def _be_paths(self, group: Group) -> None:
        """ "X → M → Y is an open path", "these are all the paths"."""
        scene = self.scene
        if group.count and group.plural and not group.dets - {"only"}:
            self._exist(group)
            return
        subject = self.subject("paths")
        if subject.kind == "nodes" or (subject.kind == "paths" and not subject.items and subject.scope != "every"):
            raise UnreadError("it is not clear which path this is about")
        if group.plural and group.dets & {"all", "only", "the"} and not group.adjectives:
            listed = list(scene.ledger.listed) if subject.scope != "named" or not (self.clause.subject and self.clause.subject.shapes) else subject.items
            routes.describe(scene, Things("paths", listed), replace(group, dets={"only"}), self.phrases, self.wanted)
        elif not self.wanted and not group.adjectives:
            raise UnreadError("it is not clear what is denied")
        else:
            routes.describe(scene, subject, group, self.phrases, self.wanted)

    def _be_somewhere(self) -> None:
        """ "M is on the path", "the collider is at C"."""
        scene, clause = self.scene, self.clause
        if clause.subject and clause.subject.nouns and not clause.subject.names and (names := self.phrases.take_names("at")):
            self._identify(Group(clause.line, names=names))
        elif clause.subject and clause.subject.is_about_paths:
            self._travel(self.subject())
        elif any(preposition in ("on", "in", "between") for preposition, _ in self.phrases):
            self._lie()
        elif self.wanted and not self.phrases and not (clause.subject and (clause.subject.names or "do" in clause.auxiliaries)):
            self._discuss()
        else:
            raise UnreadError("it is not clear what is said")

    def _be_described(self, group: Group) -> None:
        scene, clause = self.scene, self.clause
        nodes.locate(scene, group, self.phrases)
        words = {*group.adjectives, *group.nouns}
        fresh = not scene.nodes or (scene.subject.kind == "paths" and not ("which" in clause.joints and scene.last.kind == "nodes") and bool(clause.subject or "be" in clause.auxiliaries))
        of_paths = bool(words & _OF_PATHS - _VERDICTS and not group.nouns) or (bool(words & {*ROLES}) and fresh and bool(scene.paths.items) and not self.on)
        if group.names and not (clause.subject and clause.subject.is_about_paths):
            self._exist(group)
            return
        expected = "paths" if of_paths else "nodes"
        subject = self.subject(expected)
        if subject.kind == "paths" and group.nouns and set(group.nouns) <= {*ROLES, "node", "edge"}:
            group.adjectives = [word for word in group.adjectives if word not in routes.KINDS]
            self._on_each(subject, lambda path: nodes.exist(scene, replace(group, dets=set()), self.phrases, self.wanted, [path]))
        elif subject.kind == "paths":
            routes.describe(scene, subject, group, self.phrases, self.wanted)
        elif subject.kind == "nodes":
            self._describe_nodes(subject, group)
        else:
            raise UnreadError("it is not clear what this is said of")

    def _describe_nodes(self, subject: Things, group: Group) -> None:
        scene, clause = self.scene, self.clause
        on, last = self.on or self._owning_paths(group), scene.last
        owners = [node for node in self._topic_before if node not in subject.items]
        wanted = self.wanted ^ ("no" in group.dets)
        readings = [subject]
        if (not clause.subject and not (clause.auxiliaries and "and" in clause.joints) and not set(group.nouns) & {*RELATIONS}) or (clause.subject and clause.subject.pronoun == "it"):
            readings += [things for things in (last, Things("nodes", scene.nodes)) if things.kind == "nodes" and things.items]
        elif subject.scope == "described" and not on and scene.paths.items and clause.subject.pronoun:
            readings.append(subject._replace(items=nodes.candidates(scene, Group(clause.line), scene.paths.items, ())))
        scene.first_true(*(lambda things=things: nodes.describe(scene, things, group, wanted, on, owners, whole="the" in group.dets) for things in readings))  # type: ignore[misc]
        if clause.subject and "only" in clause.subject.dets and clause.subject.is_bare_names and wanted:
            if group.adjectives == ["conditioned"] and not on:
                scene.first_true(lambda: equal_to_givens(scene, subject.items), lambda: nodes.describe(scene, subject, replace(group, dets={"only"}), True, topic(scene, "paths").items))
            else:
                nodes.describe(scene, subject, replace(group, dets={"only"}), True, on, owners)
        if subject.scope == "named":
            scene.last = subject

    def _be_blocked(self, group: Group) -> None:
        scene, clause = self.scene, self.clause
        blocked = ("blocked" in group.adjectives) == self.wanted
        if clause.subject and clause.subject.place == "flow":
            clause.subject = None
            self.phrases.take("through", "on", where=lambda inner: inner.pronoun)
            clause.narrowing.take("between", "from"), clause.narrowing.take("to")
            self.phrases += [("at", inner) for word, inner in clause.narrowing if word in ("through", "at")]
            clause.narrowing = Phrases()
        plural_nodes = scene.last.kind == "nodes" and len(scene.last.items) > 1 and not blocked and len(scene.paths.items) == 1
        named_nodes = clause.subject and (clause.subject.pronoun == "they" or clause.subject.is_headless) and plural_nodes
        was_node = scene.subject.kind == "nodes"
        subject = self.subject("nodes" if named_nodes else "paths")
        if subject.kind == "nodes":
            if opener := self.phrases.take("by", where=lambda inner: inner.names or inner.nouns):
                refer(scene, opener, self.phrases) if blocked else self._opened_by(opener, scene.paths.items, subject.items)
            nodes.describe(scene, subject, group, self.wanted, self.on)
            return
        if subject.kind != "paths":
            raise UnreadError("it is not clear what is blocked or open")
        explicit = bool(clause.subject and clause.subject.is_about_paths)
        cause = self.phrases.take("at", "by", "through", where=lambda inner: not inner.is_about_paths)
        cause = cause or self.phrases.take("in", "on", where=lambda inner: inner.names and not inner.braced)
        if cause and (cause.names or cause.nouns) and nodes.quantifier(cause) != "no" and "open" in group.adjectives and self.wanted:
            self._opened_by(cause, subject.items)
            path_verdict(scene, subject, False, in_part=True) if not any(word.value in ("at", "in", "on", "through") for word in clause.tokens) else None
        elif cause and (cause.names or cause.nouns) and not (cause.braced and not cause.names.all):  # type: ignore[union-attr]
            blockers = refer(scene, cause, self.phrases, "nodes", subject.items if not cause.names or len(subject.items) == 1 else ())
            if len(subject.items) > 1 and not cause.names:
                blockers = blockers._replace(items=nodes.candidates(scene, cause, subject.items, ()), quantifier="some")
            blocked_by(scene, subject, blockers, blocked, as_set=cause.braced)
        else:
            local = any(word.text.lower() in ("there", "opened", "activated", "opened up") for word in clause.tokens) or bool(cause and not cause.place and not cause.pronoun.startswith(("any", "no")))
            if cause and cause.place:
                refer(scene, cause, self.phrases)
            path_verdict(scene, subject, blocked, in_part=local or (was_node and not explicit))

    def _opened_by(self, cause: Group, paths: Sequence[Path], colliders: Sequence[str] = ()) -> None:
        """ "Open at Z", or "opened by D", a descendant of a collider."""
        scene = self.scene
        for node in refer(scene, cause, self.phrases).items:
            if any(node in path.nodes for path in paths) and not colliders:
                scene.affirm(nodes.property_of(scene, node, "open", True, [path for path in paths if node in path.nodes]))
            else:
                scene.affirm(opens(scene, node, paths or scene.routes(), colliders))

    def _condition(self) -> None:
        clause = self.clause
        group = clause.complement or self.phrases.take("on", "for")
        if clause.subject and not group and not clause.subject.pronoun == "we":
            self.phrases += clause.narrowing
            group = clause.subject
        sides = self.scene.claim.left | self.scene.claim.right
        if group and group.is_bare_names and group.names and sides.issuperset(group.names.all) and any(word.text.lower() in ("knowing", "learning", "observing") for word in clause.tokens):
            # "Knowing X tells us nothing about Y."
            self.scene.heed("condition")
            self.scene.subject = refer(self.scene, group, self.phrases)
        else:
            self._condition_on(group, self.wanted)

    def _include(self) -> None:
        """ "Including P in the model", "we leave C out"."""
        group = self.clause.complement
        if group and (group.names or group.nouns):
            self.phrases.take("in", "to", "into", "from", where=lambda inner: inner.place)
            self.scene.doubtful = True
            self._condition_on(group, self.wanted == (self.clause.verb != "remove"))
        else:
            self._discuss()

    def _condition_on(self, group: Group | None, wanted: bool) -> None:
        scene, description = self.scene, Group(self.clause.line, adjectives=["conditioned"])
        if group and (group.place == "givens" or (group.names and not group.names.all)):
            equal_to_givens(scene, group.names.all if group.names else scene.claim.given, wanted)
            return
        before = scene.last
        things = refer(scene, group, self.phrases, "nodes", self.on) if group else self.subject("nodes")
        readings = [things]
        if group and group.pronoun == "it" and before.kind == "nodes" and before.items:
            readings.append(before._replace(quantifier="all"))
        scene.first_true(*(lambda things=things: nodes.describe(scene, things, description, wanted, self.on) for things in readings))  # type: ignore[misc]
        if group and "only" in group.dets and group.names and wanted:
            equal_to_givens(scene, things.items)
        scene.subject = scene.last = things._replace(quantifier="all") if group and group.names else things

    def _actor(self) -> Things:
        """Who blocks or opens. With no subject of its own, "so blocks it" need not mean the last node."""
        scene, clause = self.scene, self.clause
        if not clause.subject and (set(clause.joints) - {"and", "but"} or scene.subject.kind != "nodes" and clause.joints):
            return Things("this")
        if clause.subject and clause.subject.pronoun == "it":
            return Things("nodes", scene.nodes) if scene.nodes else Things("this")
        if clause.subject and clause.subject.pronoun in ("nothing", "nothing_else"):
            return Things("nothing", quantifier="no")
        things = self.subject("nodes" if clause.subject and (clause.subject.is_headless or clause.subject.pronoun == "they") else "")
        return things if clause.subject or things.scope == "named" else Things("this")

    def _target(self) -> Things:
        """What is blocked or opened."""
        scene, group = self.scene, self.clause.complement
        keep = scene.nodes
        if group is None or group.place in ("flow", "dependence") or group.pronoun == "anything":
            self.phrases.take("between", "from"), self.phrases.take("to", where=lambda inner: inner.names)
            through = self.phrases.take("through", where=lambda inner: inner.is_about_paths)
            return refer(scene, through, self.phrases) if through else Things("paths", self.on) if self.on else Things("here")
        if group.pronoun in ("it", "nothing"):
            return Things("here", quantifier=nodes.quantifier(group))
        things = refer(scene, group, self.phrases, "paths")
        scene.nodes = scene.nodes or keep
        return things

    def _block(self) -> None:
        scene, clause = self.scene, self.clause
        target = self._target() if clause.complement and clause.complement.is_about_paths else None
        self.on = self.on or (target.items if target and len(target.items) == 1 and target.scope == "named" else ())
        actor = self._actor()
        target, wanted = target or self._target(), self.wanted
        if instrument := self.phrases.take("at", "with", "by", where=lambda inner: inner.names or inner.nouns):
            actor = refer(scene, instrument, self.phrases)
        if actor.kind == "nodes" and target.kind == "here" and not self.on:
            nodes.describe(scene, actor, Group(clause.line, adjectives=["blocked"]), wanted ^ (target.quantifier == "no"))
        elif target.kind == "nodes" and actor.kind == "nodes" and target.scope == "described" and clause.complement:
            # "The pipe" and "both forks" may be whole paths.
            known = scene.ledger.listed if clause.complement.plural else topic(scene, "paths").items
            blocked_by(scene, Things("paths", [path for path in known if all(routes.kind_test(scene, noun)(path) for noun in clause.complement.nouns)]), actor, wanted)
        elif target.kind == "nodes":
            nodes.describe(scene, target, Group(clause.line, adjectives=["blocked"]), wanted, self.on)
        elif actor.kind == "nodes":
            paths = topic(scene, "paths") if target.kind == "here" else target
            blocked_by(scene, paths, actor, wanted, as_set=bool(clause.subject and clause.subject.braced))
        elif target.kind in ("paths", "here"):
            paths = scene.whole if actor.kind == "paths" and target.kind == "here" else topic(scene, "paths") if target.kind == "here" else target
            blocked = wanted ^ (actor.quantifier == "no")
            path_verdict(scene, paths, blocked, in_part=actor.kind == "this" or bool(clause.subject and clause.subject.pronoun == "nothing_else"))
        else:
            raise UnreadError("it is not clear what is blocked")

    def _open(self) -> None:
        scene, clause = self.scene, self.clause
        colliders = scene.nodes
        if clause.subject and not clause.complement and (clause.subject.is_about_paths or clause.subject.pronoun == "it" or clause.subject.nouns):
            self._be_blocked(Group(clause.line, adjectives=["open"]))
            return
        actor, target = self._actor(), self._target()
        wanted = self.wanted ^ (actor.quantifier == "no")
        scene.heed("open")
        paths = target.items if target.kind == "paths" else scene.ahead or scene.paths.items or scene.routes()
        if at := self.phrases.take("at", where=lambda inner: inner.names):
            target = refer(scene, at, self.phrases)
        local = self.phrases.take("at") is not None or any(word.text == "there" for word in clause.tokens)
        if actor.kind == "nodes" and actor.quantifier != "no" and (wanted or target.kind != "paths"):
            found = [opens(scene, node, paths, target.items if target.kind == "nodes" else ()) for node in actor.items]
            scene.affirm(max(found, key=lambda one: one.holds, default=nodes.NO_SUCH_NODE), wanted)
        elif actor.kind == "nodes" and target.kind == "paths" and not wanted and actor.quantifier != "no":
            scene.first_true(lambda: path_verdict(scene, target, True), lambda: [scene.affirm(opens(scene, node, paths), False) for node in actor.items])
        elif target.kind == "nodes" or not wanted:
            things = target if target.kind == "nodes" else Things("nodes", colliders) if target.kind == "here" and colliders else None
            if things:
                nodes.describe(scene, things, Group(clause.line, adjectives=["open"]), wanted, self.on)
            elif actor.kind != "nodes" or not actor.items:
                path_verdict(scene, target if target.kind == "paths" else topic(scene, "paths"), True)
        if wanted and target.kind != "nodes" and not local and (target.kind == "paths" or len(paths) == 1):
            path_verdict(scene, Things("paths", paths) if target.kind != "paths" else target, False, in_part=True)

    def _transmit(self) -> None:
        clause = self.clause
        if clause.complement and (clause.complement.is_about_paths or clause.complement.nouns):
            self._actor()
            self._exist(clause.complement)
            return
        if not (clause.complement and (clause.complement.place in ("flow", "dependence") or clause.complement.pronoun) or any(word.value == "through" for word in clause.tokens)):
            raise UnreadError("it is not clear what is let through")
        wanted = self.wanted ^ bool(clause.complement and nodes.quantifier(clause.complement) == "no")
        actor = self.subject() if clause.subject and clause.subject.is_about_paths else self._actor()
        self.phrases.take("between", "from"), self.phrases.take("to")
        if actor.kind == "nodes" and any(node in path.nodes for path in self.scene.paths.items for node in actor.items):
            nodes.describe(self.scene, actor, Group(clause.line, adjectives=["open"]), wanted, self.on)
        else:
            path_verdict(self.scene, actor if actor.kind == "paths" else topic(self.scene, "paths"), not wanted, in_part=actor.kind != "paths")

    def _flow(self, wanted: bool) -> None:
        """Whether association gets through a node, along a path, or from one side to the other."""
        scene, phrases = self.scene, self.phrases
        phrases += self.clause.narrowing
        self.clause.narrowing = Phrases()
        across = [phrases.take(word, where=lambda inner: inner.is_bare_names or inner.pronoun == "they") for word in ("between", "from", "to", "reach")]
        way = phrases.take("through", "on", "at", "by", "in", where=lambda inner: inner.place != "graph")
        things = refer(scene, way, phrases, "nodes" if way.pronoun == "it" and scene.subject.kind == "nodes" else "paths") if way else Things("paths", self.on) if self.on else None
        if things and things.kind == "nodes":
            nodes.describe(scene, things, Group(self.clause.line, adjectives=["open"]), wanted, self.on)
        elif things and things.kind == "paths":
            path_verdict(scene, things, not wanted)
        elif any(across) and not (scene.paths.items and len(scene.paths.items) == 1 and not wanted):
            answer(scene, not wanted)
        else:
            path_verdict(scene, topic(scene, "paths"), not wanted, in_part=True)

    def _pass(self) -> None:
        clause = self.clause
        subject = clause.subject
        if subject and (subject.place in ("flow", "dependence") or subject.pronoun == "nothing") or (not subject and self.scene.last.kind == "flow" and not clause.joints):
            if clause.complement:
                self.phrases.append(("to" if clause.verb == "reach" else "through", clause.complement))
            self._flow(self.wanted ^ (clause.verb == "die") ^ bool(subject and nodes.quantifier(subject) == "no"))
            self.scene.subject = Things("flow")
            return
        if clause.verb == "pass" and not (clause.complement or self.phrases) and self.scene.nodes and not (subject and subject.is_about_paths):
            nodes.describe(self.scene, self.subject("nodes"), Group(clause.line, adjectives=["open"]), self.wanted)
            return
        if clause.verb == "start" and subject and subject.adjectives == ["open"] and subject.dets & {"a", "no"} and {"must", "can"} & {*clause.auxiliaries}:
            if ("no" in subject.dets) == (clause.complement is None) and self.wanted:
                structure.set_out(self.scene, clause.complement)
                return
        if not subject and not self.scene.paths.items and clause.complement and clause.complement.place == "flow":
            self._discuss()
            return
        if not subject and clause.tokens[0].text.lower().endswith("ing") and (clause.complement or self.phrases):
            # "Going X → M, ..." takes up those paths.
            self.phrases.insert(0, ("through", clause.complement))
            self.scene.subject = refer(self.scene, Group(clause.line, {"all"}, route="paths"), self.phrases)
            return
        if clause.verb == "visit" and subject and subject.is_bare_names and clause.complement and clause.complement.is_bare_names:
            # "A touches only C."
            nodes.exist(self.scene, replace(clause.complement, nouns=["neighbour"]), self.phrases, self.wanted, owners=self.subject().items)
            return
        if clause.verb == "die":
            self._be_blocked(Group(clause.line, adjectives=["blocked"]))
            return
        if subject and subject.nouns == ["edge"] or (subject and subject.shapes and len(subject.shapes[0].nodes) == 2 and not subject.route):
            self._point()
            return
        if clause.verb in ("reach", "pass") and ((subject and subject.is_bare_names) or (not subject and any(word.value == "we" for word in clause.tokens))):
            self.phrases += [("from", subject)] if subject else []
            self._travel_oneself()
            return
        if clause.verb == "connect" and subject and subject.is_about_paths and not subject.shapes and not subject.dets & {"the", "this", "all"}:
            self.phrases.insert(0, ("from" if any(word == "to" for word, _ in self.phrases) else "between", clause.complement))
            self._exist(subject)
            return
        if clause.verb == "leave" and not (subject and subject.is_about_paths) and not (clause.complement and clause.complement.is_bare_names):
            self._give()
            return
        word = {"visit": "through", "connect": "between", "pass": "through", "arrive": "enter"}.get(clause.verb, clause.verb)
        if clause.complement:
            self.phrases.insert(0, ("from" if word == "between" and any(p == "to" for p, _ in self.phrases) else word, clause.complement))
        elif word in ("start", "end", "leave", "enter") and self.phrases and self.phrases[0][0] in ("with", "at", "by", "as", "in", "from"):
            self.phrases[0] = word, self.phrases[0][1]
        if subject and subject.is_about_paths and not subject.shapes and subject.count and not subject.dets:
            self._exist(subject)
        else:
            self._travel(self.subject("paths"))

    def _travel_oneself(self) -> None:
        """ "From X we can reach Y along two paths"."""
        self.scene.doubtful |= not self.wanted
        if self.clause.complement and self.clause.complement.names:
            self.phrases.append(("to", self.clause.complement))
        way = self.clause.complement if self.clause.complement and self.clause.complement.is_about_paths else None
        if way := way or self.phrases.take("on", "through", "by", "in", where=lambda inner: inner.is_about_paths):
            way.route = way.route or "path"
            self._exist(way)
        elif "must" in self.clause.auxiliaries or any(group.dets & {"only"} for _, group in self.phrases if group):
            self._travel(refer(self.scene, Group(self.clause.line, {"all"}, route="paths"), Phrases([(word, group) for word in ("from", "to") if (group := self.phrases.take(word))])))
        else:
            self._exist(Group(self.clause.line, route="path", dets={"a"}))

    def _travel(self, paths: Things) -> None:
        scene = self.scene
        if paths.kind != "paths":
            raise UnreadError("it is not clear which path this is about")
        via = [group for word, group in self.phrases if word in ("through", "with", "on", "to", "from", "by") and group and not group.is_about_paths]
        cases = [shape for _, group in self.phrases if group for shape in group.shapes]
        scene.doubtful |= not (self.clause.subject and self.clause.subject.is_about_paths)
        if ends := routes.ends_of(scene, self.phrases):
            routes.require(scene, paths, lambda path: {path.nodes[0], path.nodes[-1]} <= ends[0] | ends[1], "between those ends", self.wanted)
        tests, shapes = routes.constraints(scene, self.phrases)
        if tests:
            routes.require(scene, paths, lambda path: all(test(path) for test in tests), "as it is described", self.wanted)
        elif not self.wanted:
            raise UnreadError("it is not clear what is denied")
        for group in via if self.wanted and paths.quantifier != "no" else ():
            on = paths.items if not group.names or group.names.joiner != "or" else ()
            scene.last = things = refer(scene, group, Phrases(), "nodes", on)
            for node in things.items:
                scene.discuss(node, [path for path in paths.items if node in path.nodes])
        if len(cases) > 1:
            scene.cases = [[path for path in paths.items if routes.matcher(shape)(path)] for shape in cases]
        for node in (node for shape in shapes for node in shape.nodes[1:-1]):
            scene.discuss(node, paths.items)

    def _lie(self) -> None:
        scene, clause = self.scene, self.clause
        subject = self.subject("nodes")
        way = self.phrases.take("on", "in", where=lambda inner: inner.is_about_paths or inner.pronoun or inner.is_headless)
        if way is None and self.phrases.take("between"):
            way = Group(clause.line, pronoun="it")
        if way is None or subject.kind != "nodes":
            raise UnreadError("it is not clear what lies where")
        paths = refer(scene, way, self.phrases, "paths")
        wanted = self.wanted ^ (paths.quantifier == "no")
        paths = paths._replace(quantifier="all" if not wanted else paths.quantifier)
        self._on_each(paths, lambda path: (nodes.describe(scene, subject, Group(clause.line, adjectives=["middle"]), wanted, [path]), subject)[1])
        scene.nodes, scene.subject, scene.last = subject.items if wanted else scene.nodes, subject, subject

    def _meet(self) -> None:
        clause = self.clause
        role = {"converge": ["collider"], "diverge": ["fork"]}.get(clause.verb, [])
        group = replace(clause.complement, nouns=clause.complement.nouns + role) if clause.complement else Group(clause.line, nouns=role)
        if not set(group.nouns) & {*ROLES} and any(inner and inner.is_about_paths for _, inner in self.phrases) or self.on and not group.nouns:
            self._discuss()
            return
        if not set(group.nouns) & {*ROLES}:
            raise UnreadError("it is not clear how the arrows meet")
        if clause.subject and clause.subject.is_about_paths:
            self.on = self.subject().items
        if not any(word in ("at", "in", "on") for word, _ in self.phrases) and self.scene.nodes:
            group.names = group.names or Names((tuple(self.scene.nodes),))
        self._exist(group)

    def _descend(self) -> None:
        owner = self.phrases.take("from") or (self.clause.complement and (self.clause.complement.of or self.clause.complement))
        self._describe_nodes(self.subject("nodes"), Group(self.clause.line, nouns=["descendant"], of=owner))

    def _point(self) -> None:
        structure.point(self.scene, self.subject(), self.clause.complement, self.phrases, self.wanted)

    def _share(self) -> None:
        if not self.clause.complement:
            raise UnreadError("it is not clear what is shared")
        self.scene.last = structure.share(self.scene, self.subject("nodes"), self.clause.complement, self.wanted)

    def _give(self) -> None:
        """ "This gives the path...", "we find a collider at C"."""
        clause = self.clause
        if clause.subject:
            self.subject()
        if clause.complement and not clause.complement.pronoun and clause.complement.place not in ("claim", "answer"):
            self._exist(clause.complement, heading=clause.complement.count == 1)
        elif not self.wanted:
            raise UnreadError("it is not clear what is denied")

    def _discuss(self) -> None:
        """ "Consider...", "we need not check...": only the names of things are to be judged."""
        scene, clause = self.scene, self.clause
        if clause.complement and clause.complement.count and clause.complement.is_about_paths and not clause.complement.dets and clause.complement.count > 1:
            self._exist(clause.complement)
            return
        for group, phrases in ((clause.subject, clause.narrowing), (clause.complement, self.phrases), *((inner, Phrases()) for _, inner in self.phrases)):
            scene.ledger.mentioned.update(group.names.all if group and group.names else ())
            if group and (group.shapes or group.names or (group.is_about_paths and (group.labels or group.ordinal or self.wanted) and "a" not in group.dets)):
                scene.subject = refer(scene, group, phrases)
        clause.narrowing.clear()
        self.phrases.clear()

    def _go_on(self) -> None:
        structure.move(self.scene, self.clause.verb == "arrive", self.phrases, self.wanted)


def _share_of(group: Group, path: Path, paths: Things) -> Group:
    """In "each has a collider (N and M)", each path has its own."""
    own = tuple(name for name in group.names.all if name in path.nodes) if group.names and len(paths.items) > 1 else ()
    return replace(group, names=Names((own,), group.names.joiner)) if own else group


_VERBS: dict[str, Callable[[Predication], None]] = {
    "condition": Predication._condition,
    **dict.fromkeys(("keep", "add", "remove"), Predication._include),
    "block": Predication._block,
    "open": Predication._open,
    "transmit": Predication._transmit,
    "exist": Predication._exist,
    "lie": Predication._lie,
    "descend": Predication._descend,
    "point": Predication._point,
    "share": Predication._share,
    **dict.fromkeys(("pass", "visit", "avoid", "start", "end", "leave", "enter", "reach", "connect", "die"), Predication._pass),
    **dict.fromkeys(("meet", "converge", "diverge"), Predication._meet),
    **dict.fromkeys(("give", "make"), Predication._give),
    **dict.fromkeys(("discuss", "suffice", "require"), Predication._discuss),
    **dict.fromkeys(("arrive", "go_on"), Predication._go_on),
}


def read_leftovers(scene: Scene, phrases: Phrases) -> None:
    """The phrases that no predicate has used must make sense by themselves."""
    while phrases:
        preposition, group = phrases.pop(0)
        if group is None or group.place in ("graph", "claim", "answer", "distribution", "independence", "skeleton") or (group.is_headless and not group.adjectives) or group.pronoun in ("we", "this", "it", "they", "here", "there"):
            continue
        if preposition == "given" or group.place == "givens":
            denial = Clause((), (), complement=group, verb="condition", line=scene.line)
            if "empty" in group.adjectives or (group.place and "no" in group.dets):
                equal_to_givens(scene, ())
            else:
                subject, topical = scene.subject, scene.nodes
                Predication(scene, denial).read()
                scene.subject, scene.nodes = subject, topical
        elif group.is_about_paths and preposition in ("on", "through", "by", "in", "for", "with", "from"):
            scene.subject = refer(scene, group, phrases)
        elif preposition in ("at", "for", "through", "by") and (group.names or group.nouns):
            scene.subject = refer(scene, group, phrases)
        elif preposition == "as" and group.nouns and scene.nodes:
            nodes.describe(scene, Things("nodes", scene.nodes), group, True)
        elif preposition in ("from", "to", "between") and group.is_bare_names and group.names:
            beside = {node for path in scene.paths.items[:50] for node in path.nodes} | scene.claim.left | scene.claim.right
            if not beside.issuperset(group.names.all):
                raise UnreadError("it is not clear where these paths start and end")
        elif preposition == "except" and scene.last.kind in ("nodes", "") and (group.names or group.nouns):
            scene.doubtful = True
        elif preposition == "behind" and group.shapes:
            structure.hidden_cause(scene, group)
        else:
            raise UnreadError("a phrase here does not fit the rest")

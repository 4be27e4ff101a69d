"""Reads an argument by the moral graph: keep the ancestors, marry, drop directions, delete the givens."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from dagproof.core.graph import closure
from dagproof.core.names import ordered, spelled
from dagproof.grading.clauses import Clause, Group
from dagproof.grading.findings import ARE, HAS, IS, Fact, UnreadError, fact, named, verb
from dagproof.grading.formulas import Shape
from dagproof.grading.scene import Scene, Things

Pair = frozenset[str]
_PLAIN = ("from", "to", "between", "with", "through", "in", "given", "except")


def _edge(pair: Iterable[str]) -> str:
    return " — ".join(map(spelled, ordered(pair)))


class MoralGraph:
    """The construction as it should be, and how far the text has taken it."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.dag = scene, scene.graph.canonical
        self.area = self.dag.with_ancestors(scene.claim.variables)
        self.skeleton = {frozenset((parent, child)) for child in self.area for parent in self.dag.parents[child]}
        self.deleted: set[str] = set()
        self.moralised = False
        # What the text has listed, with the line on which each list ends.
        self.kept: dict[str, int] = {}
        self.married: dict[Pair, int] = {}
        self.drawn: dict[Pair, int] = {}
        self.marriage_line = 0
        self.shown_apart = self.shown_joined = False

    def couples(self, children: Iterable[str] | None = None) -> set[Pair]:
        families = (self.dag.parents[child] for child in (self.area if children is None else children))
        return {frozenset(pair) for parents in families for pair in combinations(parents, 2)}

    def is_couple(self, a: str, b: str) -> bool:
        return not self.area.isdisjoint(set(self.dag.children[a]) & set(self.dag.children[b]))

    def has_edge(self, a: str, b: str) -> bool:
        return self.deleted.isdisjoint((a, b)) and (frozenset((a, b)) in self.skeleton or self.is_couple(a, b))

    def reach(self, start: Iterable[str], avoiding: Iterable[str]) -> set[str]:
        """Through a family's own node, (child,), so that its pairs are never listed."""
        links: dict[object, list[object]] = {node: [] for node in self.dag.nodes}
        for child in self.area:
            links[child,] = list(family := (child, *self.dag.parents[child]))
            for member in family:
                links[member].append((child,))
        return closure(start, links, frozenset(avoiding)) & self.area  # type: ignore[arg-type]

    def affirm(self, found: Fact, wanted: bool = True) -> None:
        """One slip spoils every later picture, so only the first is blamed."""
        spoilt = any(finding.standing == "wrong" for finding in self.scene.findings)
        self.scene.doubtful |= bool(self.scene.graph.bidirected)
        self.scene.affirm(found, wanted, "inherited" if spoilt else "wrong")

    def keep(self, names: Iterable[str], wanted: bool = True) -> None:
        for name in names:
            why = f"it {'is' if name in self.area else 'is not'} one of {named(self.scene.claim.variables)} or an ancestor of one"
            self.affirm(fact(name in self.area, f"{spelled(name)} {IS} in the ancestral graph", "ancestors", lambda why=why: why), wanted)  # type: ignore[misc]

    def marry(self, pairs: Iterable[Pair]) -> None:
        self.moralised, self.marriage_line = True, self.scene.line
        for pair in pairs:
            why = "they have no child in common in the ancestral graph"
            self.affirm(fact(len(pair) == 2 and self.is_couple(*pair), f"{named(pair)} {ARE} to be married", "marriage", lambda why=why: why))  # type: ignore[misc]
            self.married[pair] = self.scene.line

    def unmarried(self, children: Iterable[str] | None = None) -> Fact:
        """That some parents are still to be married."""
        left = sorted(map(_edge, self.couples(children) - self.skeleton - self.married.keys()))
        return fact(left, f"there is {verb('an', 'no')} edge left to add", "marriage", lambda: ", ".join(left[:6]))

    def draw(self, shape: Shape, wanted: bool) -> None:
        steps = list(pairwise(shape.nodes))
        missing = next((step for step in steps if not self.has_edge(*step)), None)
        gone = self.deleted.intersection(missing or ())
        why = f"{named(gone)} has been deleted" if gone else f"nothing joins {named(missing)}" if missing else ""
        wording = f"the graph now {HAS} {' — '.join(map(spelled, shape.nodes))}"
        with self.scene.on_line(shape.lines[steps.index(missing)] if missing and shape.lines else 0):
            self.affirm(fact(not missing, wording, "moral_graph", lambda: why), wanted)
        if wanted:
            self.drawn.update((frozenset(step), self.scene.line) for step in steps)

    def separated(self, first: Iterable[str], second: Iterable[str], avoiding: Iterable[str]) -> Fact:
        first, second, avoiding = set(first), set(second), set(avoiding)
        apart = self.reach(first, avoiding).isdisjoint(second)
        without = f" without {named(avoiding)}" if avoiding else ""
        return fact(apart, f"{named(first)} {verb('is cut off from', 'is connected to')} {named(second)}{without}", "moral_graph")


class MoralReader:
    def __init__(self, scene: Scene) -> None:
        self._scene, self.graph = scene, MoralGraph(scene)
        # The step under way, which a bare list of names or edges continues.
        self._step = ""
        self._names: Sequence[str] = ()
        self._listing: tuple[set[Pair], frozenset[str], int] | None = None
        self._with_ancestors = False
        self._too_soon: tuple[str, int] | None = None
        self._route: Sequence[str] = ()
        self._seen: set[str] = set()

    def read(self, clause: Clause) -> bool:
        """Whether the clause is a step of the construction, which is then judged."""
        groups = clause.groups
        words = {clause.verb, *clause.result, *(w for g in groups for w in (*g.nouns, *g.adjectives, g.place))}
        shapes = [shape for group in groups for shape in group.shapes]
        names = [group.names for group in groups if group.names]
        denied = not clause.affirms ^ any(g.dets & {"no", "neither"} or g.pronoun in ("nothing", "nothing_else") for g in groups)
        wanted = not denied
        words.discard("vague")
        # Only plain steps are called wrong for certain.
        self._scene.doubtful |= any(word not in _PLAIN and group and (group.names or group.shapes) for word, group in (*clause.narrowing, *clause.phrases))
        directed = any(link != "--" for shape in shapes for link in shape.links)
        if ("which" in clause.joints and self._scene.last.kind == "givens" and not clause.verb) or any(g.said for g in groups) or words & {"independent", "dependent", "independence", "dependence", "true", "false", "hold", "fail"} or (directed and not words & {"remove", "removed"}):
            return False
        if not all(name in self.graph.dag for listed in names for name in listed.all) or any("" in shape.nodes for shape in shapes):
            raise UnreadError("it is not clear which part of the graph this is")
        self._seen.update(name for listed in (*(one.all for one in names), *(shape.nodes for shape in shapes)) for name in listed)
        self.graph.moralised |= bool(words & {"moral", "moralize", "marry", "married", "unmarried"})
        self._route = shapes[-1].nodes if shapes else self._route
        if clause.subject and clause.subject.names:
            self._names = clause.subject.names.all
        heading = clause.verb in ("discuss", "require") or (clause.is_bare and wanted and words <= {""} and any(g.route for g in groups))
        if heading and not shapes and not words & {"ancestral", "ancestor", "direction", "undirected"}:
            self._scene.subject = Things("nodes", self._names) if clause.subject and clause.subject.names else self._scene.subject
        elif clause.is_bare and self._step == "delete" and names and words <= {""} and self._scene.claim.given.issuperset(names[0].all):
            self._scene.note(f"the givens are {named(names[0].all)}")
        elif (words & {"direction", "disorient"} or words >= {"move", "edge"} or ("undirected" in words and not shapes and not any(g.is_about_paths for g in groups))) or (words >= {"remove", "edge"} and not names and not shapes and wanted):
            self._step = "edges" if not words & {"remove"} or "direction" in words else self._step
            self._scene.note("the directions are dropped" if self._step == "edges" else "the edges go too")
            self._open_listing(clause, words)
            if shapes:
                self._edges(clause, shapes, words, wanted)
        elif self._is_marriage(clause, words, shapes):
            self._marriage(clause, words, shapes, wanted)
        elif (words & {"remove", "removed"} and not (shapes and clause.verb == "remove" and not clause.complement)) or (clause.verb == "pass" and clause.subject and clause.subject.names and not clause.phrases):
            self._removal(clause, words, shapes, wanted)
        elif shapes:
            self._edges(clause, shapes, words, wanted)
        elif self._route and clause.verb in ("avoid", "visit", "pass") and (not clause.subject or clause.subject.pronoun or clause.subject.dets & {"this"}):
            self._passes(clause, wanted == (clause.verb != "avoid"))
        elif words & {"connected", "disconnected", "isolated", "separated", "separate", "connect", "reach", "component", "adjacent", "nonadjacent"} or any(g.route for g in groups) or ("edge" in words and names) or ("neighbour" in words and self.graph.moralised):
            return self._connection(clause, words, wanted)
        elif self._is_keeping(clause, words):
            self._keeping(clause, words, wanted)
        elif "edge" in words and not names and not wanted and self.graph.deleted:
            left = sorted(_edge(pair) for pair in self.graph.skeleton | self.graph.couples() if self.graph.has_edge(*pair) and not any("other" in g.dets and pair in self.graph.drawn for g in groups))
            self.graph.affirm(fact(left, f"there is {verb('an', 'no')} edge left", "moral_graph", lambda: ", ".join(left[:6])), False)
            self.graph.shown_apart = True
        elif words & {"moral", "ancestral", "graph", "edge", "skeleton"} and not names and wanted:
            self._step = "edges" if words & {"moral", "edge"} else self._step
            self._open_listing(clause, words)
            self._scene.note("a step of the construction")
        else:
            return False
        clause.phrases.clear()
        clause.narrowing.clear()
        return True

    def _passes(self, clause: Clause, wanted: bool) -> None:
        """ "This path avoids Z"."""
        names = {name for group in clause.groups if group.names for name in group.names.all} or self._scene.claim.given
        met = names.issubset(self._route) if wanted else not names.isdisjoint(self._route)
        self.graph.affirm(fact(met, f"the path {verb('passes', 'avoids')} {named(names)}", "moral_graph"), wanted)

    def _is_keeping(self, clause: Clause, words: set[str]) -> bool:
        if words & {"keep", "kept", "ancestral"} or (clause.verb == "lie" and not clause.phrases):
            return True
        if words & {"ancestor", "nonancestor"}:
            owners = [g.of for g in clause.groups if g.of and set(g.nouns) & {"ancestor", "nonancestor"}]
            return not (owners and owners[0].names and not self._scene.claim.variables <= set(owners[0].names.all) and clause.complement and (clause.complement.names or clause.subject and clause.subject.names and clause.verb == "")) or self._note_ancestors(clause)
        if any(word == "except" for word, _ in (*clause.narrowing, *clause.phrases)):
            return True
        listing = any(group.names for group in clause.groups) and (clause.is_bare or (not clause.subject and "have" in clause.auxiliaries) or clause.verb in ("leave", "give", "exist", "add") or "left" in words or not clause.complement or (clause.subject and not clause.subject.names and clause.complement.is_bare_names))
        return bool(listing and self._step in ("keep", "prune", "delete") and words <= {"", "node", "left", "leave", "give", "exist", "add", "graph", "end"})

    def _note_ancestors(self, clause: Clause) -> bool:
        """One variable's ancestors are judged as a fact about the graph, and still count as kept."""
        self._with_ancestors = True
        self._step = "keep"
        return False

    def _keeping(self, clause: Clause, words: set[str], wanted: bool) -> None:
        graph, scene = self.graph, self._scene
        listed = [name for g in clause.groups if g.names and not any(g is outer.of for outer in clause.groups) and not any(word == "for" and g is inner for word, inner in (*clause.narrowing, *clause.phrases)) for name in g.names.all]
        wanted ^= "nonancestor" in words
        if excepted := clause.narrowing.take_names("except") or clause.phrases.take_names("except"):
            listed = [node for node in scene.graph.nodes if node not in excepted.all]
            graph.keep(excepted.all, not wanted)
            self._seen.update(listed)
        scene.doubtful |= clause.is_bare and clause.joints != (":",) or (self._step == "delete" and clause.is_bare)
        if self._step == "delete" and not words & {"ancestor", "ancestral"}:
            graph.affirm(fact(graph.deleted.isdisjoint(listed) and graph.area.issuperset(listed), f"{named(listed)} {ARE} left", "moral_graph"), wanted)
            return
        self._step = "keep"
        whole = [g for g in clause.groups if not g.names and (("all" in g.dets and set(g.nouns) <= {"node"} and not g.place) or g.pronoun == "everything" or (g.place == "graph" and g is clause.complement and clause.verb in ("keep", "") and not clause.phrases and not g.of))]
        elided = not clause.subject and "be" in clause.auxiliaries
        if not listed and (elided or any(g.pronoun in ("it", "they") for g in (clause.subject, clause.complement) if g)) and scene.subject.kind == "nodes":
            listed = list(scene.subject.items)
        if listed:
            graph.keep(listed, wanted)
            scene.subject = scene.last = Things("nodes", listed)
            if wanted:
                graph.kept.update(dict.fromkeys(listed, scene.line))
                self._with_ancestors = self._with_ancestors and scene.claim.variables.issuperset(listed)
        elif wanted and any(("this" in g.dets and (g.count or "only" in g.dets)) or ("only" in g.dets and "end" in g.nouns) for g in clause.groups if g is clause.complement) and "ancestor" not in words:
            graph.kept.update(dict.fromkeys(scene.claim.variables, scene.line))
            scene.note("only the variables of the question are kept")
        elif whole and wanted and not clause.narrowing and not any(g.adjectives for g in whole):
            graph.keep(graph.dag.nodes if not scene.graph.bidirected else ())
            graph.kept.update(dict.fromkeys(graph.area, scene.line))
            self._seen |= graph.area
        elif wanted or "nonancestor" in words or not any(g.dets & {"no"} for g in clause.groups):
            self._with_ancestors |= "ancestor" in words
            scene.note("only the ancestors are kept")
        else:
            extra = graph.area - scene.claim.variables - graph.kept.keys()
            graph.affirm(fact(extra, f"there is {verb('another', 'no other')} ancestor", "ancestors", lambda: named(extra)), False)

    def _is_marriage(self, clause: Clause, words: set[str], shapes: Sequence[Shape]) -> bool:
        imperative = not clause.subject or clause.subject.pronoun == "we"
        if words & {"marry", "married", "unmarried", "moralize", "immorality"} or ("new" in words and not words & {"ancestor"}):
            return True
        if words & {"connected", "adjacent"} and ("parent" in words or not (clause.subject or clause.joints)) and clause.affirms and self._step != "delete":
            return True
        if words & {"connected", "adjacent"} and any(token.text in ("get", "gets", "become", "becomes") or token.value == "must" for token in clause.tokens) and not self.graph.deleted:
            return True
        if clause.verb == "add" or (clause.verb == "connect" and imperative and not any(g.route for g in clause.groups) and self._step != "delete"):
            return bool(shapes) or "edge" in words or clause.verb == "connect" or (self._step != "keep" or self.graph.moralised) and "ancestor" not in words
        if self._step in ("keep", "prune", "marry", "") and (words & {"collider", "coparent"} or words & {"share", "common"} or (words & {"parent"} and any(g.count or g.dets & {"some", "other"} for g in clause.groups))):
            return not any(group.names for group in clause.groups) and not (clause.subject and clause.subject.pronoun)
        if self._step == "marry" and not clause.subject and not clause.joints and clause.complement and clause.complement.is_bare_names and not clause.verb:
            return True
        return self._step == "marry" and {len(shape.nodes) for shape in shapes} == {2} and (clause.is_bare or clause.verb in ("give", "discuss")) and not words & {"moral", "left", "graph"} and not any(g.plural and "the" in g.dets for g in clause.groups) and len(shapes) <= len(self.graph.couples())

    def _marriage(self, clause: Clause, words: set[str], shapes: Sequence[Shape], wanted: bool) -> None:
        graph, scene, self._step = self.graph, self._scene, "marry"
        groups = clause.groups
        children = next((g.of.names.all for g in groups if "parent" in g.nouns and g.of and g.of.names), None)
        named_ = [name for g in groups if g.names and g.names.all != children and not any(w in ("at", "for", "through", "by", "on") and g is inner for w, inner in clause.phrases) for name in g.names.all]
        pronoun = any(g.pronoun == "they" for g in groups) or (not clause.subject and not clause.complement and bool({"be", "must"} & {*clause.auxiliaries}))
        if not named_ and not shapes and pronoun and len(self._names) > 1:
            named_ = list(self._names)
        pairs = [frozenset(step) for shape in shapes for step in pairwise(shape.nodes)] or [frozenset(pair) for pair in combinations(dict.fromkeys(named_), 2)]
        if len(named_) > 3 and not shapes and not all(graph.is_couple(*pair) for pair in pairs):
            pairs = [frozenset(named_[place : place + 2]) for place in range(0, len(named_), 2)]
        graph.marry(())
        if pairs and "unmarried" in words:
            for pair in pairs:
                graph.affirm(fact(pair not in graph.skeleton, f"{named(pair)} {ARE} unmarried", "marriage"), wanted)
        elif pairs and wanted:
            graph.marry(pairs)
            scene.subject = scene.last = Things("nodes", ordered(pairs[-1]))
            scene.nodes = self._names = scene.last.items
        elif pairs:
            for pair in pairs:
                graph.affirm(fact(pair in graph.couples() - graph.skeleton, f"{named(pair)} {ARE} to be married", "marriage"), False)
        elif not wanted:
            children = children or (named_ or None) or (scene.nodes if "because" not in clause.joints and scene.subject.kind == "nodes" and len(scene.nodes) == 1 and clause.joints else None)
            graph.affirm(graph.unmarried(children and graph.area.intersection(children)), False)
            graph.married.setdefault(frozenset(), scene.line)
        elif children:
            graph.keep(children)
            graph.marry(graph.couples(graph.area.intersection(children)))
            scene.note(f"the parents of {named(children)} are married")
            self._names = graph.dag.parents[children[0]]
            scene.last = Things("nodes", [parent for child in children for parent in graph.dag.parents[child]], scope="described")
        else:
            scene.note("the parents are married")
        if wanted and any("only" in g.dets for g in groups) and pairs:
            graph.affirm(graph.unmarried(), False)

    def _removal(self, clause: Clause, words: set[str], shapes: Sequence[Shape], wanted: bool) -> None:
        graph, scene = self.graph, self._scene
        self.close_listing()
        given = scene.claim.given
        removed = [name for group in (clause.subject, clause.complement) if group and group.names for name in group.names.all]
        refers_back = any(g.pronoun in ("it", "they") for g in clause.groups) or not (clause.complement and clause.complement is not None and not clause.complement.is_headless or clause.subject)
        refers_back &= not any(g.pronoun in ("nothing", "nothing_else") for g in clause.groups) and "which" in clause.joints or any(g.pronoun in ("it", "they") for g in clause.groups) or "be" in clause.auxiliaries and not clause.subject
        if not removed and not shapes and refers_back and scene.subject.kind == "nodes":
            removed = list(scene.subject.items)
        for shape in shapes:
            gone = not (graph.area - given).issuperset(shape.nodes)
            graph.affirm(fact(gone, f"{_edge(shape.nodes)} {IS} removed", "moral_graph"), wanted)
        for name in removed:
            if name in given and (graph.moralised or graph.married or self._step not in ("", "keep", "prune")):
                graph.affirm(fact(True, f"{spelled(name)} {IS} deleted", "moral_graph", lambda: "it is a given"), wanted)
                graph.deleted.add(name)
            elif name in given and wanted:
                scene.note(f"{spelled(name)} is deleted")
                self._too_soon = self._too_soon or (name, scene.line)
                graph.deleted.add(name)
            else:
                graph.keep([name], not wanted)
        of_givens = bool(words & {"givens", "conditioned"}) or (graph.moralised and self._step not in ("", "keep") and not words & {"ancestor", "nonancestor"})
        if not removed and not shapes and not wanted and "edge" in words:
            scene.note("the edge stays")
        elif not removed and not shapes and not wanted:
            left = given if of_givens else set(graph.dag.nodes) - graph.area
            graph.affirm(fact(left, f"there is {verb('something', 'nothing')} to remove", "moral_graph", lambda: named(left)), False)
        elif not removed and of_givens and not shapes:
            graph.deleted |= given
            scene.note("the givens are deleted")
            scene.last = Things("givens", ordered(given), scope="described")
        elif not removed and not shapes:
            scene.note("what is not an ancestor is removed")
        if removed:
            scene.subject = scene.last = Things("nodes", removed)
        self._step = "delete" if graph.deleted or (of_givens and not removed) else "prune" if not removed else "keep"

    def _open_listing(self, clause: Clause, words: set[str]) -> None:
        plural = any("edge" in g.nouns and g.plural for g in (clause.subject,) if g) or (clause.subject and clause.subject.place in ("moral", "skeleton") and clause.verb in ("", "give") and not (clause.complement and clause.complement.nouns and not clause.complement.plural))
        if not self._listing and (plural or clause.verb == "leave" or any("only" in g.dets and not g.route for g in clause.groups)):
            self._listing = set(), frozenset(self.graph.deleted), self._scene.line

    def close_listing(self) -> None:
        """A list that claims to be of all the edges must not leave one out."""
        graph, listing, self._listing = self.graph, self._listing, None
        if listing and listing[0]:
            listed, deleted, line = listing
            missing = sorted(_edge(pair) for pair in (graph.skeleton | {p for p in graph.married if p}) - listed if deleted.isdisjoint(pair))
            self._scene.doubtful |= len(listed) < 2 or listed <= graph.married.keys() or listed.isdisjoint(graph.married) and all(frozenset(m.split(" — ")) in graph.married for m in missing)
            with self._scene.on_line(line):
                graph.affirm(fact(not missing, f"these {ARE} all the edges", "moral_graph", lambda: f"there is also {', '.join(missing[:6])}"))

    def _edges(self, clause: Clause, shapes: Sequence[Shape], words: set[str], wanted: bool) -> None:
        graph, scene = self.graph, self._scene
        left, right, given = scene.claim
        self._open_listing(clause, words)
        for shape in shapes:
            joins = {shape.nodes[0], shape.nodes[-1]} & left and {shape.nodes[0], shape.nodes[-1]} & right
            if joins and len(shape.nodes) == 2 and any(g.route for g in clause.groups) and not graph.has_edge(*shape.nodes) and (not wanted or any(g.plural or "all" in g.dets for g in clause.groups)):
                self._connection(clause, words, wanted)
                return
            if clause.verb in ("meet", "visit", "avoid") or ("have" in clause.auxiliaries and clause.subject and clause.subject.shapes):
                graph.draw(shape, True)
                self._passes(clause, wanted == (clause.verb != "avoid"))
                graph.shown_joined |= bool(joins) and given.isdisjoint(shape.nodes)
                continue
            scene.doubtful |= not wanted and len(shape.nodes) > 2
            if words & {"blocked", "block", "removed"} or clause.verb == "pass":
                deleted, graph.deleted = graph.deleted, set()
                graph.draw(shape, True)
                graph.deleted = deleted
                through = [name for g in clause.groups if g.names for name in g.names.all]
                graph.affirm(fact(set(through) <= set(shape.nodes) and (clause.verb == "pass" or not given.isdisjoint(shape.nodes)), f"it {verb('passes', 'does not pass')} a given", "moral_graph"), wanted)
                continue
            if joins and (words & {"open", "avoid"} or clause.verb == "connect" and graph.deleted):
                graph.deleted |= given
            graph.draw(shape, wanted)
            graph.shown_joined |= bool(joins) and wanted and given.isdisjoint(shape.nodes)
            if self._listing and wanted:
                self._listing = self._listing[0] | set(map(frozenset, pairwise(shape.nodes))), self._listing[1], scene.line
        self._step = self._step if self._step == "delete" else "edges"

    def _connection(self, clause: Clause, words: set[str], wanted: bool) -> bool:
        graph, scene = self.graph, self._scene
        left, right, given = scene.claim
        self.close_listing()
        scene.last = next((Things("nodes", g.names.all) for g in (clause.complement, clause.subject) if g and g.names), scene.last)
        self._step = "edges" if self._step == "marry" and any(g.route for g in clause.groups) else self._step
        phrases = [*clause.narrowing, *clause.phrases]
        barrier = [name for word, g in phrases if word in ("through", "by", "given", "avoid", "without") and g and g.names for name in g.names.all]
        if any(word in ("through", "by", "given", "avoid") and g and (g.place == "givens" or "conditioned" in g.adjectives) for word, g in phrases):
            barrier = list(given)
        named_ = [g for g in clause.groups if g.names and not any(g is inner and word in ("through", "by", "given", "avoid", "without") for word, inner in phrases)]
        acts = clause.verb in ("separate", "block") and clause.subject and clause.subject.names
        if acts or (clause.verb in ("visit", "avoid") and clause.complement and clause.complement.names):
            barrier = list((actor := named_.pop(0 if acts else named_.index(clause.complement))).names.all)  # type: ignore[union-attr, arg-type]
        parts = [part for g in named_ for part in (g.names.parts if len(named_) == 1 else [g.names.all])]  # type: ignore[union-attr]
        if not clause.subject and len(parts) < 2 and scene.subject.kind == "nodes" and words & {"isolated", "connected", "disconnected"} and "so" not in clause.joints:
            parts.insert(0, tuple(scene.subject.items))
        avoiding = graph.deleted | set(barrier)
        if "isolated" in words or ("neighbour" in words or "edge" in words) and len(parts) == 1 and not wanted:
            alone = [name for part in parts for name in part] if parts else self._names
            for name in alone:
                others = graph.reach([name], avoiding) - set(alone if len(parts) == 1 else [name])
                scene.doubtful |= not graph.deleted and bool(given)
                graph.affirm(fact(not others, f"{spelled(name)} {IS} isolated", "moral_graph", lambda others=others: f"it is connected to {named(others)}"), wanted == ("isolated" in words))  # type: ignore[misc]
                graph.shown_apart |= name in left | right
        elif ("component" in words and (parts or not words & {"connected", "disconnected"})) or ("neighbour" in words and len(parts) > 1) or any("only" in g.dets and not g.route for g in clause.groups) and len(parts) == 2:
            self._components(clause, words, parts, avoiding)
        elif words & {"adjacent", "nonadjacent", "edge"} and not any(g.route for g in clause.groups) and not words & {"connected"} or (not graph.moralised or self._step == "marry") and "connected" in words and not any(g.route for g in clause.groups) and len(parts) == 2:
            pair = [name for part in parts for name in part] if parts else list(self._names) if len(self._names) == 2 else [*left, *right]
            if len(pair) != 2:
                raise UnreadError("it is not clear which two variables these are")
            wanted ^= "nonadjacent" in words
            scene.doubtful |= not parts
            joined = graph.has_edge(*pair) if wanted or self._step in ("edges", "delete") else frozenset(pair) in graph.skeleton
            graph.affirm(fact(joined, f"{named(pair)} {ARE} joined by an edge", "moral_graph"), wanted)
            graph.shown_joined |= wanted and bool(left & {*pair} and right & {*pair})
            self._names = pair
        else:
            if len(parts) == 1 and set(parts[0]) <= left | right:
                parts = [parts[0], tuple(right if set(parts[0]) <= left else left)] if not set(parts[0]) >= left | right else []
            if len(parts) > 2 and {name for part in parts for name in part} == left | right:
                parts = []
            if len(parts) not in (0, 2):
                raise UnreadError("it is not clear what is connected to what")
            first, second = parts or (left, right)
            every = any("all" in g.dets and g.route for g in clause.groups) or any("only" in g.dets and g.route for g in clause.groups)
            apart = bool(words & {"disconnected", "separated", "separate", "blocked", "block"}) or (every and bool(barrier) and clause.verb != "avoid")
            if barrier and not apart and clause.verb != "avoid" and any(word in ("through", "by") for word, _ in phrases):
                graph.affirm(fact(all(name in graph.reach(first, graph.deleted) for name in barrier), f"{named(first)} {IS} connected to {named(barrier)}", "moral_graph"), True)
                avoiding = graph.deleted
            elif not barrier and not graph.deleted and (apart == wanted or words & {"separated", "open", "left"}):
                avoiding = set(given)
            found = graph.separated(first, second, avoiding)
            is_claim = {frozenset(first), frozenset(second)} == {left, right} and avoiding == given
            if is_claim and words & {"separated"} and barrier and not graph.deleted and not any(g.place == "moral" for g in clause.groups):
                scene.affirm(found, apart == wanted, "concluded")
            else:
                graph.affirm(found, apart == wanted)
            if is_claim or (apart == wanted and avoiding <= given):
                graph.shown_apart |= apart == wanted
                graph.shown_joined |= apart != wanted
                scene.answers += [apart == wanted] * is_claim
        clause.phrases.clear()
        clause.narrowing.clear()
        return True

    def _components(self, clause: Clause, words: set[str], parts: list[tuple[str, ...]], avoiding: set[str]) -> None:
        graph = self.graph
        if "component" in words and not (clause.subject and clause.subject.names and clause.complement and clause.complement.names or any(g.of and g.of.names for g in clause.groups)):
            sets = parts
        else:
            sets = [tuple(name for part in parts for name in part)]
        if "neighbour" in words:
            owner = next(g.of.names.all for g in clause.groups if g.of and g.of.names) if any(g.of and g.of.names for g in clause.groups) else parts[0]
            near = {other for other in graph.area if other not in owner and any(graph.has_edge(node, other) for node in owner)}
            listed = set(sets[0]) - set(owner)
            graph.affirm(fact(listed == near or (listed < near and not any("only" in g.dets for g in clause.groups)), f"the neighbours of {named(owner)} {ARE} {named(listed)}", "moral_graph"))
            return
        for members in sets:
            seeds = parts[0] if "component" not in words else members[:1]
            reached = graph.reach(seeds, avoiding)
            near = {*seeds, *(other for other in graph.area if any(graph.has_edge(node, other) for node in seeds))}
            holds = reached == set(members) or ("component" not in words and near == set(members))
            graph.affirm(fact(holds, f"{named(members)} {verb('make', 'do not make')} up a component", "moral_graph", lambda reached=reached: f"it is {named(reached)}"))  # type: ignore[misc]
        self._step = "components"
        graph.shown_apart |= bool(sets)

    def finish(self, separated: bool) -> None:
        """Judge the lists, now that nothing more can be added to them."""
        graph, scene = self.graph, self._scene
        self.close_listing()
        scene.doubtful = False
        if self._too_soon and graph.couples([self._too_soon[0]]) - graph.skeleton - graph.married.keys() - graph.drawn.keys():
            name, scene.line = self._too_soon
            scene.affirm(fact(False, f"{spelled(name)} {verb('may', 'may not')} be deleted yet", "marriage", lambda: "its parents must be married first"), standing="wrong" if graph.married else "doubted")
        if graph.kept and not self._with_ancestors:
            scene.line = max(graph.kept.values())
            missing = graph.area - self._seen - scene.claim.variables - set(scene.graph.hidden_causes)
            scene.affirm(fact(not missing, f"these {ARE} all the ancestors", "ancestors", lambda: f"{named(missing)} must be kept too"))
        if separated and (graph.married or graph.drawn):
            scene.line = graph.marriage_line or max(graph.drawn.values())
            graph.married.update(graph.drawn)
            if not any(not pair or graph.is_couple(*pair) and pair not in graph.drawn for pair in graph.married):
                graph.married.update((pair, 0) for pair in graph.couples() if not scene.claim.given.isdisjoint(pair))
            scene.affirm(graph.unmarried(), False)

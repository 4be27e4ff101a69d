"""Reads an argument by the moral graph: tells which step a clause is, and whether the steps suffice."""

from collections.abc import Sequence
from dataclasses import replace

from dagproof.core.graph import Graph
from dagproof.core.names import spelled
from dagproof.grading.findings import ARE, Gap, UnreadError, fact, named, verb
from dagproof.grading.moral import connection, construction, edges, marriage
from dagproof.grading.moral.graph import MoralGraph
from dagproof.grading.moral.wording import Wording
from dagproof.grading.paths import families, nodes, verbs
from dagproof.grading.paths.reference import refer
from dagproof.grading.scene import Scene, Things
from dagproof.grading.syntax.clauses import Clause, Group
from dagproof.grading.syntax.tokens import Token

_CONCLUDING = ("independent", "dependent", "independence", "dependence", "true", "false", "hold", "fail")
_GEOMETRY = {
    "neighbour",
    "edge",
    "node",
    "adjacent",
    "isolated",
    "moral",
    "graph",
    "left",
    "middle",
    "givens",
}
_GEOMETRY |= {"conditioned", "lie", "pass", "visit", "avoid", "reach", "connect", "exist", "start", "end"}
_PLAIN = ("from", "to", "between", "with", "through", "in", "given", "except")


class MoralReader:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._graph = scene, MoralGraph(scene)
        self._only_awaits = False

    def look_ahead(self, tokens: Sequence[Token]) -> None:
        """ "It still joins them after Z is removed" speaks of the graph without the givens."""
        meanings, self._only_awaits = [token.value for token in tokens], False
        removal = next((place for place, word in enumerate(meanings) if word in ("remove", "removed")), 0)
        leads = {token.text.lower() for token in tokens[max(removal - 6, 1) : removal]}
        afterwards = leads & {"after", "once", "when"} or "exist" in meanings[:removal]
        earlier_step = any(
            word in ("marry", "married", "moralize", "add", "so") for word in meanings[1:removal]
        )
        if self._graph.moralised and afterwards and not earlier_step:
            self._graph.deleted |= self._scene.claim.given

    def read(self, clause: Clause) -> bool:
        """Whether the clause is a step of this kind of argument, which is then judged."""
        for phrases in (clause.narrowing, clause.phrases):
            # "In it" is in the graph so far.
            phrases.take(
                "in",
                where=lambda group: (
                    group.pronoun == "it" and not (clause.says("be") and not clause.complement)
                ),
            )
        if clause.verb == "lie" and clause.subject.names and (sides := clause.phrases.take_names("between")):
            # "Z lies between X and Y."
            clause.verb, clause.complement = "separate", Group(clause.line, names=sides)
            self._scene.doubtful = True
        if clause.verb == "add" and clause.subject.has_role and clause.subject.shapes and clause.complement:
            # "A → C ← B adds the edge A - B."
            refer(self._scene, clause.subject, clause.narrowing)
            clause.subject = Group()
        scene, said = self._scene, Wording(clause)
        # In "the only edge that is added is A - B", the list comes a clause later.
        said.only |= self._only_awaits and bool(said.shapes or said.names) and not said.subject
        self._only_awaits = (
            (said.only or self._only_awaits)
            and not (said.shapes or said.names)
            and not {"so", ";"} & set(clause.joints)
        )
        is_geometry = said.words <= _GEOMETRY and (said.names or said.of_paths) and not said.is_directed
        counts_paths = any(group.route and group.count > 1 and not group.shapes for group in said.groups)
        is_geometry = is_geometry or (counts_paths and said.words == {"connected"})
        if is_geometry and (counts_paths or scene.pick(False, True)):
            was = clause.spells("was", "were", "had", "went", "passed")
            self._read_off_the_picture(clause, self._graph.picture(before_deletion=was))
            self._graph.shown_apart |= said.of_paths and bool(scene.claim.given.intersection(said.names))
        elif not self._read_step(clause, said):
            return False
        # Pronouns may point back at what a step has named.
        if listed := [group.names.all for group in said.groups if group.names.all]:
            scene.history += said.names
            if not said.has("marry", "married"):
                scene.nodes = said.subject.names.all or listed[0]
                scene.last = Things("nodes", listed[-1]) if scene.last.scope == "named" else scene.last
        return True

    def _read_off_the_picture(self, clause: Clause, picture: Graph) -> None:
        """What is said of neighbours and paths is read as in any proof, but of the undirected graph."""
        scene, graph = self._scene, self._graph
        graph.names = clause.subject.names.all or graph.names
        with scene.picturing(picture):
            scene.doubtful = True
            verbs.read(scene, clause)

    def _read_step(self, clause: Clause, said: Wording) -> bool:
        scene, graph = self._scene, self._graph
        directed = said.is_directed and not said.has("remove", "removed")
        of_what_is_kept = said.subject.place == "ancestral" or self._lists_kept(clause)
        lists_arrows = (
            said.has("edge") and (of_what_is_kept or graph.stage == "keep") and not said.subject.names
        )
        if directed and said.wanted and lists_arrows:
            for shape in said.shapes:
                graph.keep(families.written(scene, shape).nodes)
            clause.pool_phrases().clear()
            return True
        if directed and said.wanted and of_what_is_kept:
            graph.keep([node for shape in said.shapes for node in shape.nodes if node in graph.dag])
            graph.lists_all = True
        names_the_givens = "which" in clause.joints and scene.last.kind == "givens" and not clause.verb
        of_kin = clause.is_aside and not said.has("ancestor", "nonancestor", "neighbour")
        if (
            directed
            or names_the_givens
            or of_kin
            or said.has(*_CONCLUDING)
            or any(group.said for group in said.groups)
        ):
            return False
        names = {*said.names, *(node for shape in said.shapes for node in shape.nodes)}
        if not all(name in graph.dag for name in names):
            raise UnreadError("it is not clear which part of the graph this is")
        if (
            said.verb == "remove"
            and said.complement.nouns == ["edge"]
            and said.complement.count > len(said.shapes) + 1
        ):
            raise UnreadError("it is not clear which edges these are")
        # Only plain steps are called wrong for certain.
        scene.doubtful |= any(
            word not in _PLAIN
            and (group.names or group.shapes)
            and not (word == "for" and said.has("ancestral"))
            for word, group in said.phrases
        )
        graph.seen |= names
        if "which" in clause.joints and scene.last.kind == "nodes" and len(scene.last.items) > 1:
            graph.names = scene.last.items
        graph.moralised |= said.has("moral", "moralize", "marry", "married", "unmarried")
        graph.names, graph.route = (
            (said.complement if said.verb == "leave" or said.subject.owners else said.subject).names.all
            or graph.names,
            said.shapes[-1].nodes if said.shapes else graph.route,
        )
        if taken := self._is_aside(said) or self._step(said):
            for group in said.groups:
                if group.relation in ("parent", "child") and group.names and group.owners:
                    nodes.describe(
                        scene, Things("nodes", group.names.all), replace(group, adjectives=[]), True
                    )
            clause.pool_phrases().clear()
        return taken

    @property
    def ancestral(self) -> Graph:
        dag, area = self._graph.dag, self._graph.area
        return Graph(dag.nodes, [edge for edge in dag.edges if edge[1] in area])

    def _lists_kept(self, clause: Clause) -> bool:
        return clause.is_bare and clause.joints == (":",) and self._graph.stage == "keep"

    def _is_aside(self, said: Wording) -> bool:
        """Headings, talk about the proof, and the dropping of directions, which cannot go wrong."""
        scene, graph, bare = self._scene, self._graph, said.clause.is_bare and not said.words
        heading = (
            said.verb == "discuss"
            or (said.clause.spells("separate", "condition") and len(said.clause.tokens) == 1)
            or (said.words in ({"relevant"}, {"moot"}) and not said.subject)
            or (said.verb == "require" and len(said.names) < 3)
            or (bare and said.wanted and said.of_paths)
        )
        unnamed_edges = said.words >= {"remove", "edge"} and said.wanted and not (said.names or said.shapes)
        undirects = said.words >= {"move", "edge"} or (
            said.has("undirected") and not (said.shapes or said.of_paths)
        )
        if heading and not (said.shapes or said.has("ancestral", "ancestor", "direction", "undirected")):
            scene.subject = Things("nodes", graph.names) if said.subject.names else scene.subject
        elif bare and graph.stage == "delete" and said.names and scene.claim.given.issuperset(said.names):
            scene.note(f"the givens are {named(said.names)}")
        elif unnamed_edges and not said.has("direction"):
            scene.note("the edges go too")
        elif undirects or said.has("direction", "disorient"):
            if said.verb == "keep" and said.wanted and said.complement.nouns == ["direction"]:
                raise UnreadError("the moral graph has no directions")
            scene.note("the directions are dropped")
            graph.stage = "edges"
            edges.draw(graph, said)
        else:
            return False
        return True

    def _step(self, said: Wording) -> bool:
        graph = self._graph
        if edges.is_of_the_last_edge(graph, said):
            edges.survives(graph, said)
        elif marriage.is_marriage(graph, said):
            marriage.marry(graph, said)
        elif construction.is_removal(said):
            construction.remove(graph, said)
        elif edges.is_of_every_edge(graph, said):
            edges.all_touch(graph, said)
        elif said.shapes:
            edges.draw(graph, said)
        elif edges.is_of_a_route(graph, said):
            edges.passes(graph, said)
        elif (
            said.has(*connection.WORDS)
            or said.of_paths
            or (
                said.has("edge")
                and (
                    (said.names and not (said.clause.spells("among") and not said.wanted))
                    or ("which" in said.clause.joints and not said.wanted)
                )
            )
            or (said.has("neighbour") and graph.moralised)
        ):
            connection.connection(graph, said)
        elif construction.is_keeping(graph, said):
            construction.keep(graph, said)
        elif said.has("edge") and not said.wanted:
            self._scene.doubtful |= not (graph.deleted and said.clause.says("no", "any"))
            edges.no_edges(graph, said)
        elif said.has("moral", "ancestral", "graph", "edge", "skeleton") and said.wanted and not said.names:
            graph.stage = "edges" if said.has("moral", "edge") else graph.stage
            edges.note_listing(graph, said)
            edges.count_edges(graph, said)
            is_skeleton = said.subject.place == "moral" and said.complement.place == "skeleton"
            if is_skeleton and not (said.verb or edges.adds_edges(graph, said)):
                graph.affirm(graph.unmarried().unless_misread(), False)
                graph.marry(())
            self._scene.note("a step of the construction")
        else:
            return False
        return True

    def conclude(self) -> None:
        """Judge the lists, now that nothing more can be added to them."""
        scene, graph, claim = self._scene, self._graph, self._scene.claim
        graph.close_listing()
        # What was not understood may have been the rest of a list.
        scene.doubtful = any(finding.standing == "unread" for finding in scene.findings)
        if graph.too_soon and graph.unmarried(graph.too_soon[:1]).holds:
            name, scene.line = graph.too_soon
            found = fact(
                False,
                f"{spelled(name)} {verb('may', 'may not')} be deleted yet",
                "marriage",
                "its parents must be married first",
            )
            scene.affirm(found, standing="wrong" if graph.married_line else "doubted")
        if len(graph.kept) > (not graph.lists_all) and not graph.with_ancestors:
            scene.line, missing = (
                graph.kept_line,
                graph.area
                - (graph.kept if graph.lists_ancestral else graph.seen)
                - claim.variables
                - scene.graph.hidden_causes.keys(),
            )
            found = fact(
                not missing,
                f"these {ARE} all the ancestors",
                "ancestors",
                f"{named(missing)} must be kept too",
            )
            # A list of nothing but non-ancestors may be a list of what goes.
            sure = graph.lists_all and graph.kept & graph.area and (graph.moralised or graph.lists_ancestral)
            scene.affirm(found, standing="wrong" if sure else "doubted")
        # To show a connection, the one marriage that makes it is enough.
        if (True in scene.answers or scene.negated is False) and (graph.married_line or graph.drawn):
            scene.line = graph.marriage_line or graph.drawn_line
            if not (graph.married_line or graph.drew_early):
                # The graph may have been drawn only after the givens went.
                graph.married.update(pair for pair in graph.to_marry if pair & claim.given)
            scene.affirm(graph.unmarried(), False)

    def gap(self, negated: bool) -> Gap | None:
        scene, graph = self._scene, self._graph
        if not (negated or graph.moralised) and graph.unmarried().holds:
            return Gap("The proof does not marry the parents in the ancestral graph.", "marriage")
        particular = graph.seen - scene.claim.variables and (graph.shown_apart or graph.shown_joined)
        if not (graph.kept or graph.married_line or graph.drawn or (particular and graph.moralised)):
            return Gap(
                "The proof does not say what the moral graph is.",
                sure=not (graph.shown_apart or graph.shown_joined or graph.deleted),
            )
        left, right, given = scene.claim
        uses_givens = graph.deleted or not given or given & scene.ledger.mentioned
        adjacent = any(pair & left and pair & right for pair in graph.married | graph.drawn)
        built = ((graph.drawn or graph.married_line) and uses_givens) or (negated and adjacent)
        if (graph.shown_joined if negated else graph.shown_apart) or (built and scene.answers):
            return None
        return Gap(
            "The proof does not say whether the two sides are connected once the givens are deleted.",
            sure=not scene.answers,
        )

"""A clause as the moral reader sees it. This language is small, so which words occur says nearly all."""

from dagproof.grading.syntax.clauses import Clause, Group


class Wording:
    def __init__(self, clause: Clause) -> None:
        self.clause, self.groups, self.names = clause, clause.groups, clause.names
        self.subject, self.complement, self.verb = clause.subject, clause.complement, clause.verb
        self.phrases = [*clause.narrowing, *clause.phrases]
        self.shapes = [shape for group in self.groups for shape in group.shapes]
        self.words = {clause.verb, *clause.result}.union(
            *({*group.words, group.place} for group in self.groups)
        ) - {"", "vague"}
        if "unconditioned" in self.words and clause.spells("alone"):
            self.words.add("isolated")
        settings = [id(group) for _, group in self.phrases if group.place == "givens"]
        settings += [id(group) for group in self.groups if group.pronoun and group.text.endswith("set")]
        self.wanted = clause.affirms ^ any(
            group.is_denial for group in self.groups if id(group) not in settings
        )
        # "It does not affect the edge" says that the edge stays.
        self.wanted |= (clause.spells("affect") or clause.verb == "matter") and not clause.affirms
        if (
            self.subject.is_about_nodes
            and not self.subject.relation
            and "edge" not in self.words
            and not self.shapes
            and self.words & {"relevant", "moot", "matter"}
        ):
            # To be needed is to be kept.
            self.wanted = clause.affirms != ("moot" in self.words)
            self.words = self.words - {"relevant", "moot", "matter"} | {"kept"}
        self.is_directed = any(link != "--" for shape in self.shapes for link in shape.links)
        self.of_paths = any(group.route for group in self.groups)
        self.only = any(
            "only" in group.dets and not (group.route or group.relation == "child") for group in self.groups
        )

    def has(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)

    def named_groups(self, *but_after: str) -> list[Group]:
        """The groups with names in them, but for those after these prepositions."""
        left_out = [id(group) for word, group in self.phrases if word in but_after]
        left_out += [
            id(group.of) for group in self.groups if group.names and group.relation in ("parent", "child")
        ]
        return [group for group in self.groups if group.names and id(group) not in left_out]

    def owners(self, *nouns: str) -> tuple[str, ...]:
        return next(
            (group.owners for group in self.groups if group.owners and set(nouns) & set(group.nouns)), ()
        )

    @property
    def refers_back(self) -> bool:
        elided = not self.subject and (
            "be" in self.clause.auxiliaries or ("which" in self.clause.joints and not self.complement)
        )
        return elided or self.subject.pronoun in ("it", "they") or self.complement.pronoun in ("it", "they")

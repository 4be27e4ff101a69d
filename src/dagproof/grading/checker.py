"""Checks one proof: reads it, asks whether it covers the claim, and words the report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from dagproof.core.errors import LimitError
from dagproof.core.kernel.separation import Reach
from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.grading import coverage
from dagproof.grading.coverage import Gap
from dagproof.grading.findings import Finding, UnreadError, shown
from dagproof.grading.layout import Sentence, sentences
from dagproof.grading.reader import Reader
from dagproof.grading.report import Line, Report, Status, Verdict
from dagproof.grading.scene import Scene
from dagproof.grading.tokens import Tagger, Token
from dagproof.grading.vocabulary import Vocabulary, load_vocabulary
from dagproof.questions.independence import independent
from dagproof.rulebook import table

MAX_PROOF_CHARACTERS = 200_000
MAX_READINGS_SHOWN = 12

_STATUSES: tuple[Status, ...] = ("wrong", "unread", "inherited", "ok")


def check_proof(
    theory: Theory,
    statement: Statement,
    negated: bool | None,
    text: str,
    *,
    first_line: int = 1,
    hints: bool = False,
    vocabulary: Vocabulary | None = None,
) -> Report:
    """Judge `text` as a proof of the statement or, if `negated`, that the statement is not guaranteed.

    With `negated` None, the claim is whichever answer the text itself gives. With `hints`, the feedback
    points at each error and does not say what is true instead.
    """
    if len(text) > MAX_PROOF_CHARACTERS:
        raise LimitError(f"the proof is longer than {MAX_PROOF_CHARACTERS:,} characters")
    statement.check_disjoint()
    text = text.replace("\r\n", "\n")
    scene, reader = _read(theory, theory.under_selection(statement), negated, text, first_line, vocabulary or load_vocabulary())
    if negated is None and scene.answers:
        negated = not scene.answers[-1]
    gap = _gap(scene, reader, negated) if negated is not None else Gap("The text does not say whether they are independent.")
    findings = [*scene.findings, *coverage.late_findings(scene)]
    holds = None if negated is None else _holds(scene, statement, proved=gap is None and all(f.standing == "ok" for f in findings), negated=negated)
    findings = _blamed(findings, holds)
    if holds is False and not any(finding.standing == "wrong" for finding in findings):
        gap = Gap(f"The claim is false. {gap.remark if gap else ''}".strip(), gap.mistake if gap else "conclusion")
    verdict = _verdict(findings, gap)
    verdict = "invalid" if holds is False and verdict == "review" else verdict
    erred = sorted((f for f in findings if f.standing == "wrong"), key=lambda finding: finding.line)
    blames_conclusion = all(finding.mistake in ("conclusion", "paths") for finding in erred)
    gap = gap if gap and blames_conclusion and (erred or gap.sure or verdict == "review") and (holds is False or not any(f.standing == "unread" for f in findings)) else None
    mistakes = [*([gap.mistake] if gap and gap.sure else []), *(finding.mistake for finding in erred)]
    return Report(
        "" if negated is None else str(statement).replace(" _||_ ", " not _||_ " if negated else " _||_ ", 1),
        holds,
        verdict,
        tuple(_lines(text, first_line, findings, hints)),
        (table("mistakes")[gap.mistake]["hint"] if hints and gap.sure else gap.remark) if gap else "",
        tuple(dict.fromkeys(table("mistakes")[key]["name"] for key in mistakes)),
    )


def _read(theory: Theory, claim: Statement, negated: bool | None, text: str, first_line: int, vocabulary: Vocabulary) -> tuple[Scene, Reader]:
    hidden = theory.graph.hidden_causes
    variables = [*theory.variables, *sorted(claim.variables), *hidden]
    found = list(sentences(text, first_line, Tagger(variables, vocabulary, [rule.name for rule in theory.user_rules])))
    tokens = [token for sentence in found for token in sentence.tokens]
    deriving = theory.has_assumptions or not theory.graph or _cites_axioms(found)
    if theory.has_assumptions and theory.graph and not _cites_axioms(found) and any(token.tag in ("LINK", "ROUTE") for token in tokens):
        deriving = False
    scene = Scene(theory, claim, negated, deriving=deriving)
    if any(token.tag == "VAR" and token.value in hidden for token in tokens):
        scene = Scene(theory._replace(graph=theory.graph.canonical), claim, negated, deriving=deriving)
        scene.theory = theory
    reader = Reader(scene, moral=bool(theory.graph) and not deriving and _moralises(tokens))
    for sentence in found:
        reader.read(sentence)
    if reader.derivation:
        try:
            reader.derivation.conclude()
        except UnreadError as error:
            scene.findings.append(Finding(scene.line, "unread", feedback=f"This could not be read: {error}."))
    if reader.moral:
        reader.moral.finish(separated=True in scene.answers or negated is False)
    return scene, reader


def _cites_axioms(found: Sequence[Sentence]) -> bool:
    """A proof by paths may mention symmetry or the Markov property too, and is none the less by paths."""
    rules = {token.value for sentence in found for token in sentence.tokens if token.tag == "RULE"}
    of_paths = any(token.means("ADJ", "blocked", "open") or token.means("VERB", "block", "marry", "moralize") for s in found for token in s.tokens)
    return bool(rules - {"symmetry", "markov"} if of_paths else rules)


def _moralises(tokens: Sequence[Token]) -> bool:
    senses = {(token.tag, token.value) for token in tokens}
    named = {("PLACE", "moral"), ("PLACE", "ancestral"), ("VERB", "marry"), ("VERB", "moralize"), ("ADJ", "married"), ("ADJ", "unmarried")}
    return bool(senses & named) or (bool(senses & {("VERB", "remove"), ("ADJ", "removed"), ("VERB", "keep")}) and ("NOUN", "collider") not in senses and not senses & {("ADJ", "blocked"), ("ADJ", "open"), ("VERB", "block")})


def _gap(scene: Scene, reader: Reader, negated: bool) -> Gap | None:
    """A proof may try more than one kind of argument, and one that succeeds is enough."""
    if scene.claim.trivial and not negated:
        return None
    gaps: list[Gap | None] = []
    if derivation := reader.derivation:
        proved = derivation.proves_claim and not negated and (derivation.argued or scene.claim in scene.theory.premises)
        gaps.append(None if proved else Gap(f"The steps do not arrive at {shown(scene.claim)}.", sure=not (negated or derivation.sketched)))
    if moral := reader.moral and reader.moral.graph:
        if moral.unmarried().holds and not moral.moralised and not negated:
            gaps.append(Gap("The proof does not marry the parents in the ancestral graph.", "marriage"))
        elif not (moral.kept or moral.married or moral.drawn):
            gaps.append(Gap("The proof does not say what the moral graph is.", sure=not (moral.shown_apart or moral.shown_joined or moral.deleted)))
        else:
            done = moral.shown_joined if negated else moral.shown_apart
            done |= bool(moral.drawn or moral.married) and bool(moral.deleted or not scene.claim.given) and bool(scene.answers)
            gaps.append(None if done else Gap("The proof does not say whether the two sides are connected once the givens are deleted.", sure=not scene.answers))
    if scene.graph and scene.claim.variables <= set(scene.graph.nodes):
        gaps.append(coverage.connection_gap(scene) if negated else coverage.separation_gap(scene))
        if negated and scene.theory.has_assumptions:
            gaps[-1] = gaps[-1] or Gap("An open path does not settle the question when there are assumptions too.", sure=False)
    if None in gaps and scene.strays and not scene.answers and not scene.deriving:
        (statement, _), line, _ = scene.strays[-1]
        return Gap(f"The proof concludes on line {line} about {shown(statement)}, which is not the claim.", "conclusion", sure=False)
    return None if None in gaps else gaps[0]


def _holds(scene: Scene, statement: Statement, *, proved: bool, negated: bool) -> bool | None:
    if scene.graph and not scene.theory.has_assumptions and not statement.trivial:
        return isinstance(scene.evidence, Reach) != negated
    return True if proved else _decided(scene.theory, statement, negated)


@lru_cache(maxsize=256)
def _decided(theory: Theory, statement: Statement, negated: bool) -> bool | None:
    """A whole class proves the same claim, and deciding it from assumptions takes a search."""
    return independent(theory, statement, negated=negated).value


def _blamed(findings: list[Finding], holds: bool | None) -> list[Finding]:
    """Settles the findings that were left open. A false claim has an error somewhere, so doubts then count."""
    first = min((finding.line for finding in findings if finding.standing == "wrong"), default=None)
    if holds is False and first is None:
        findings = [f._replace(standing="wrong") if f.standing == "doubted" and f.mistake != "conclusion" else f._replace(standing="concluded") if f.standing == "doubted" else f for f in findings]
    erred = any(finding.standing == "wrong" for finding in findings)
    settled = {"doubted": "unread", "concluded": "inherited" if erred else "wrong"}
    return [finding._replace(standing=settled.get(finding.standing, finding.standing)) for finding in findings]  # type: ignore[arg-type]


def _verdict(findings: Sequence[Finding], gap: Gap | None) -> Verdict:
    standings = {finding.standing for finding in findings}
    if "wrong" in standings:
        return "invalid"
    if standings - {"ok"} or (gap and not gap.sure):
        return "review"
    return "incomplete" if gap else "valid"


def _lines(text: str, first_line: int, findings: Sequence[Finding], hints: bool) -> Iterator[Line]:
    by_line = defaultdict(list)
    for finding in findings:
        by_line[finding.line].append(finding)
    for number, line in enumerate(text.split("\n"), first_line):
        if not line.strip():
            continue
        found = by_line[number]
        status = next((status for status in _STATUSES if any(f.standing == status for f in found)), "ignored")
        readings = list(dict.fromkeys(finding.reading for finding in found if finding.reading))
        if len(readings) > MAX_READINGS_SHOWN:
            readings[MAX_READINGS_SHOWN:] = [f"and {len(readings) - MAX_READINGS_SHOWN:,} more"]
        faults = [finding for finding in found if finding.standing == status != "ok"][:2]
        yield Line(number, line, "; ".join(readings), status, " ".join(dict.fromkeys(_feedback(f, hints) for f in faults)))


def _feedback(finding: Finding, hints: bool) -> str:
    if finding.standing == "inherited":
        return "This rests on an error elsewhere."
    if not finding.mistake:
        return finding.feedback
    mistake = table("mistakes")[finding.mistake]
    doubt = "If it was read rightly: " * (finding.standing == "unread")
    return doubt + (mistake["hint"] if hints else f"{finding.feedback} {mistake.get('lesson', '')}".strip())

"""Independence by the axioms, by algebra, and from assumptions."""

from dagproof.answer import Answer
from dagproof.core.kernel.derivation import Derivation, check_derivation
from dagproof.core.kernel.separation import MoralCut
from dagproof.core.statement import Statement
from dagproof.core.theory import Theory
from dagproof.engine.axioms.markov import from_markov
from dagproof.engine.moral import decide_moral
from dagproof.explain.derivation import derivation_proof
from dagproof.explain.document import Paragraph, Text
from dagproof.explain.phrases import say
from dagproof.questions.independence import by_paths
from dagproof.rulebook import inference_rules


def by_axioms(theory: Theory, statement: Statement) -> Answer[bool | None]:
    graph = theory.required_graph()
    cut = decide_moral(graph, statement)
    if isinstance(cut, MoralCut):
        question = say("Does {} follow from the local Markov statements?", statement)
        return _derived(question, theory, statement, from_markov(graph, cut))
    remark = say("The axioms derive only what is d-separated, so an open path rules out a derivation.")
    return by_paths(graph, statement, theory.selected).prefaced([Paragraph(remark)])


def _derived(question: Text, theory: Theory, statement: Statement, lines: Derivation) -> Answer[bool | None]:
    check_derivation(inference_rules(theory), theory, [statement], lines)
    return Answer(
        question,
        True,
        lambda: derivation_proof(theory, statement, lines),
        lambda: {
            "derivation": [
                {**line.statement.data(), "rule": line.reason, "from": list(line.cited)} for line in lines
            ]
        },
    )

"""dagproof answers questions about causal DAGs with checked, step-by-step proofs."""

from dagproof.answer import Answer
from dagproof.core.errors import CycleError, DagproofError, LimitError, ParseError, UnknownNameError
from dagproof.model import Model

__version__ = "0.1.0"
__all__ = ["Answer", "CycleError", "DagproofError", "LimitError", "Model", "ParseError", "UnknownNameError"]

"""Reads and judges hand-written proofs.

text -> syntax/ -> clauses -> paths/, moral/ or axioms/ -> findings -> gaps -> report
"""

from dagproof.grading.checker import check_proof
from dagproof.grading.proof_files import check_file, check_source
from dagproof.grading.report import Line, Report
from dagproof.grading.vocabulary import Vocabulary, load_vocabulary

__all__ = ["Line", "Report", "Vocabulary", "check_file", "check_proof", "check_source", "load_vocabulary"]

"""Arguments by the axioms."""

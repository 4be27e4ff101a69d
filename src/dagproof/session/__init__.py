"""Runs programs: statements edit a model, and questions are passed to `dagproof.questions`."""

"""Arguments by paths."""

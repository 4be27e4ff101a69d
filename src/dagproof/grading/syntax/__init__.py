"""From text to clauses. Nothing here judges."""

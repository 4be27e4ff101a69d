"""Searches for what an effect may not be conditioned on, and for its instruments."""

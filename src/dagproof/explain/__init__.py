"""Checked evidence to a format-neutral document."""

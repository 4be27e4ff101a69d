"""Text to syntax trees, with errors that point at their place."""

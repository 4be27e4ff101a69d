"""One module for each `dagproof` command, imported only when that command runs."""

"""Times dagproof beside its peers, in one run, with the answers compared."""

"""Graphs, statements, rules and the kernel: standard library only, no search and no I/O."""

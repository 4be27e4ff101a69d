"""Graphs, statements, rules and the kernel: all the code that is trusted. Standard library only, and no I/O."""

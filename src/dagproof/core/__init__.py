"""The trusted code: graphs, statements, rules and the kernel. Standard library only, and no I/O."""

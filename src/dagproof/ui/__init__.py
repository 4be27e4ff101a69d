"""The command line, the REPL, the lab and the notebook magic: the only code that prints."""

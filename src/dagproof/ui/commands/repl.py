"""`dagproof repl`: the interactive session."""

import sys
from pathlib import Path

import click


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def repl(file: Path | None = None) -> None:
    """Build a model and ask about it, line by line. FILE is a model to start from."""
    from dagproof.ui.repl.conversation import Conversation

    conversation = Conversation()
    if file:
        conversation.load(file)
    if sys.stdin.isatty():
        from dagproof.ui.repl.prompt import converse

        converse(conversation)
    else:
        conversation.read_all(sys.stdin.buffer)
        sys.exit(2 if conversation.had_error else 0)

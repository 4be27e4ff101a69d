"""The `dagproof` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from dagproof import __version__
from dagproof.core.errors import DagproofError
from dagproof.ui.terminal import show_error

# Each is a function of that name in the module of that name, in dagproof.ui.commands.
COMMANDS = ("repl", "ask", "solve", "check", "generate", "simulate", "lab")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"dagproof.ui.commands.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DagproofError as error:
            show_error(error)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="dagproof")
@click.pass_context
def main(context: click.Context) -> None:
    """Answer questions about causal DAGs with checked, step-by-step proofs.

    With no command, start the REPL.

    \b
    Example:
      dagproof ask 'X -> M -> Y; X _||_ Y | M?'
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        from dagproof.ui.commands.repl import repl

        context.invoke(repl)

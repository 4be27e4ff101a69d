"""`dagproof lab`: the clickable page."""

import signal
import sys
from pathlib import Path

import click

from dagproof.core.errors import DagproofError, LimitError
from dagproof.session.session import Session

_FIRST_MODEL = """\
# Edit these arrows.
Z -> X -> M -> Y
Z -> W -> Y
X -> C <- Y
C -> D
"""


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free port.")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def lab(file: Path | None, port: int, no_browser: bool) -> None:
    """Open a page on which to click variables in and out of a conditioning set.

    It starts from the model in FILE, of any format that `load` reads, and never changes that file.
    Only this computer can reach it.
    """
    import webbrowser

    from dagproof.ui.lab.server import MAX_REQUEST_BYTES, serving

    model = _model_in(file) if file else _FIRST_MODEL
    # A request carries the model, as JSON, and a proof besides.
    if len(model.encode()) > (most := MAX_REQUEST_BYTES // 2):
        raise LimitError(f"the lab takes a model of up to {most // 1000} kB", f"use: dagproof repl {file}")
    with serving(model, port) as (server, address):
        # So that the worker is stopped too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"The lab is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if sys.stdout.isatty() and not no_browser:
            webbrowser.open(address)
        server.run()


def _model_in(file: Path) -> str:
    """As text that loads no file, since the page may not."""
    from dagproof.formats.writers import language

    session = Session()
    session.load(file)
    theory, models, _ = session.state
    theory = theory if theory.variables else next(iter(models.values()), theory)
    if theory.user_rules:
        raise DagproofError("the lab reads no files, so it cannot use `rules`", f"use: dagproof repl {file}")
    return language(theory, file.parent)

import os
import signal
from importlib.util import find_spec
from pathlib import Path

import click

from crosscheck.cli import options
from crosscheck.errors import SettingsError

_EXTRA = ("moto", "flask", "flask_cors", "antlr4", "jsonpath_ng")


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port on 127.0.0.1, or 0 for any free one.",
)
@options.evidence
@options.search
@options.engine
def command(port: int, evidence: Path | None, search: str | None, engine: str | None) -> None:
    """Serve the web page and the API on this machine."""
    if not all(map(find_spec, _EXTRA)):
        raise SettingsError(
            "Serving needs the `serve` extra. In a clone of Crosscheck, run: pip install '.[serve]'"
        )
    from crosscheck.cli.console import out, showing_progress
    from crosscheck.stack.server import listen, prepare, serve

    # The handlers read their settings from the environment, as they do on Lambda.
    chosen = {"EVIDENCE": evidence, "SEARCH": search, "ENGINE": engine}
    os.environ.update({f"CROSSCHECK_{name}": str(given) for name, given in chosen.items() if given})
    os.environ.pop("CROSSCHECK_TABLE", None)
    with listen(port) as listener:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with showing_progress() as show:
            show("Preparing the evidence")
            prepare()
        serve(listener, lambda url: out.print(f"Crosscheck is at {url} (Ctrl-C stops it)"))
    # Every run has its ending. An ordinary exit would still wait for each model call under way.
    os._exit(0)

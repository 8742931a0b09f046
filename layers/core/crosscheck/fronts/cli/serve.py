import os
import signal
from importlib.util import find_spec

import click

from crosscheck.errors import SettingsError
from crosscheck.fronts.cli import options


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
def command(port: int, evidence: options.Evidence, search: str | None, engine: str | None) -> None:
    """Serve the web page and the API on this machine."""
    if not find_spec("werkzeug"):
        raise SettingsError(
            "Serving needs the `serve` extra. In a clone of Crosscheck, run: pip install '.[serve]'"
        )
    from crosscheck.fronts.cli.console import out, showing_progress
    from crosscheck.fronts.serve.server import listen, prepare, serve
    from crosscheck.fronts.wiring import chosen_settings

    chosen = chosen_settings(evidence=evidence, search=search, engine=engine)
    settings = chosen.model_copy(update={"table": None})  # The store is always the local one.
    with listen(port) as listener:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with showing_progress() as show:
            show("Preparing the evidence")
            prepare(settings)
        serve(
            settings, listener, lambda url: out.print(f"Crosscheck is at {url} (Ctrl-C stops it)")
        )
    # Every run has its ending. An ordinary exit would still wait for each model call under way.
    os._exit(0)

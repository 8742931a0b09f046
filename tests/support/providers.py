"""Services wired as the product wires them, to the stand-in providers."""

import socket

from crosscheck import wiring
from crosscheck.runs.ledger import new_run, open_run
from crosscheck.settings import Settings


def wired(store, *environments, **variables):
    """Later variables win. A lower-case name `x` stands for CROSSCHECK_X."""
    given = {"CROSSCHECK_WIKIPEDIA_URL": closed_port()}
    for environment in (*environments, named(variables)):
        given |= environment
    settings = Settings.model_validate(given, by_name=False)
    return wiring.build_services(settings, store, open_run(store, new_run("check", "a test")))


def named(variables):
    return {
        name if name.isupper() else f"CROSSCHECK_{name.upper()}": value and str(value)
        for name, value in variables.items()
    }


def closed_port():
    """The URL of a port that we held a moment ago, and on which nothing listens."""
    with socket.create_server(("127.0.0.1", 0)) as held:
        return f"http://127.0.0.1:{held.getsockname()[1]}"

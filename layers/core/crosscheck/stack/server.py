"""The whole service on loopback: the gateway, the state machine and the SQLite store."""

import os
import socket
from collections.abc import Callable
from contextlib import closing

from werkzeug.serving import make_server
from werkzeug.wrappers import Request

from crosscheck.aws.environment import current_store
from crosscheck.errors import SettingsError
from crosscheck.runs.ledger import new_run
from crosscheck.settings import Settings
from crosscheck.stack.flights import Flights
from crosscheck.stack.gateway import Gateway
from crosscheck.stack.moto import moto_stack
from crosscheck.stack.moto_server import QuietRequests
from crosscheck.wiring import build_services, prepare_evidence

HOST = "127.0.0.1"


class _Requests(QuietRequests):
    # Seconds of silence, after which a stalled client no longer holds up the others.
    timeout = 10


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise SettingsError(
            f"Port {port} cannot be used: {cause}. Choose another with --port, or 0 for any."
        ) from error


def prepare() -> None:
    """Refuse a bad setting or bad evidence now, and not in every run."""
    settings = Settings.from_environment()
    prepare_evidence(settings)
    build_services(settings, current_store(), new_run("check", "never opened"))


def serve(listener: socket.socket, ready: Callable[[str], None]) -> None:
    """Answer until Ctrl-C, and then end the runs in flight as failed."""
    port = listener.getsockname()[1]
    with moto_stack(), closing(Flights(Settings.from_environment(), current_store())) as flights:
        flights.fail_abandoned()
        application = Request.application(Gateway(port, flights).answer)
        server = make_server(
            HOST, port, application, threaded=True, request_handler=_Requests, fd=listener.fileno()
        )
        ready(f"http://{HOST}:{port}/")
        server.serve_forever()

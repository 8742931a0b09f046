"""moto as a WSGI application, with what it lacks: Lambda, and atomic writes."""

import json
import logging
import re
import threading
from collections.abc import Iterable
from importlib import import_module
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.core.utils import utcnow
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.stepfunctions.parser.models import stepfunctions_parser_backends
from werkzeug.serving import WSGIRequestHandler
from werkzeug.wrappers import Request, Response

from crosscheck.adapters.aws.clients import EMULATOR_REGION
from crosscheck.errors import CrosscheckError

# Stages share this process's cores and memory, so the rest wait their turn.
CONCURRENT_INVOCATIONS = 8
_INVOKE = re.compile(r"/2015-03-31/functions/[^/]+-([a-z]+)/invocations")
_log = logging.getLogger(__name__)
# moto logs pages of its parse tree for each error that a state retries or catches.
logging.getLogger("moto.stepfunctions").setLevel(logging.CRITICAL)


class QuietRequests(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A run makes hundreds of requests."""


class Emulator:
    def __init__(self) -> None:
        self._moto = DomainDispatcherApplication(create_backend_app)
        self._turn = threading.Lock()
        self._invocations = threading.Semaphore(CONCURRENT_INVOCATIONS)
        self._closed = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        if invoked := _INVOKE.fullmatch(request.path):
            return self._invoke(invoked[1], json.loads(request.data))(environ, start_response)
        target = request.headers.get("X-Amz-Target")
        if target is None:
            return self._moto(environ, start_response)  # type: ignore[no-any-return]
        # Without turns, two conditional writes or two starts of one execution can both win.
        with self._turn:
            return list(self._moto(environ, start_response))

    def close(self) -> None:
        """Begin no more stages. A run that is cut off stays as it is in the store."""
        self._closed = True
        for machine in self._machines():
            for execution in machine.executions:
                if execution.status == "RUNNING" and execution.exec_worker.env:
                    execution.stop(utcnow(), error=None, cause=None)
        self._machines().clear()

    def _invoke(self, function: str, event: object) -> Response:
        """Answer as Lambda does, so that Retry and Catch see the name of the exception."""
        with self._invocations:
            if self._closed:
                return Response(status=503)
            try:
                answer = import_module(f"crosscheck.fronts.handlers.{function}").handler(
                    event, None
                )
            except Exception as error:
                if not isinstance(error, CrosscheckError):
                    _log.exception("The %s function failed.", function)
                raised = {"errorType": type(error).__name__, "errorMessage": str(error)}
                return Response(json.dumps(raised), headers={"X-Amz-Function-Error": "Unhandled"})
        return Response(json.dumps(answer))

    def _machines(self) -> list[Any]:
        backend = stepfunctions_parser_backends[DEFAULT_ACCOUNT_ID][EMULATOR_REGION]
        return backend.state_machines

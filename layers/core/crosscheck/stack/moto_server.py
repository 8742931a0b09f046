"""moto as a WSGI application, with what it lacks: a guard, Lambda, atomic writes and forgetting."""

import json
import logging
import re
import threading
from collections.abc import Iterable
from datetime import timedelta
from importlib import import_module
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from moto.core.model_instances import reset_model_data
from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.core.utils import utcnow
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.models import s3_backends
from moto.stepfunctions.parser.models import stepfunctions_parser_backends
from moto.stepfunctions.parser.utils import TMP_THREADS
from werkzeug.serving import WSGIRequestHandler
from werkzeug.wrappers import Request, Response

from crosscheck.aws.clients import EMULATOR_REGION
from crosscheck.errors import CrosscheckError

# Stages share this process's cores and memory, so the rest wait their turn.
CONCURRENT_INVOCATIONS = 8
# The store has each run's outcome. Ended executions are kept only to be inspected.
KEPT_EXECUTIONS = 10
# What the bucket's lifecycle rule does on AWS, and sooner, since moto's bucket is in memory.
KEPT_OBJECTS = timedelta(minutes=30)
_PASSING = ("incoming/", "outgoing/")

_INVOKE = re.compile(r"/2015-03-31/functions/[^/]+-([a-z]+)/invocations")
_log = logging.getLogger(__name__)
# moto logs pages of its parse tree for each error that a state retries or catches.
logging.getLogger("moto.stepfunctions").setLevel(logging.CRITICAL)


class QuietRequests(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A run makes hundreds of requests, and their paths hold the key."""


class Emulator:
    """Answers only requests that carry `key`, which a page in the user's browser cannot guess.

    Our clients sign with it, and it is part of the name of the bucket and of each function.
    """

    def __init__(self, key: str, bucket: str) -> None:
        self._key = key
        self._bucket = bucket
        self._moto = DomainDispatcherApplication(create_backend_app)
        self._turn = threading.Lock()
        self._invocations = threading.Semaphore(CONCURRENT_INVOCATIONS)
        self._closed = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        if self._key not in request.path + request.headers.get("Authorization", ""):
            return Response(status=403)(environ, start_response)
        if invoked := _INVOKE.fullmatch(request.path):
            return self._invoke(invoked[1], json.loads(request.data))(environ, start_response)
        target = request.headers.get("X-Amz-Target")
        if target is None:
            return self._moto(environ, start_response)  # type: ignore[no-any-return]
        # Without turns, two conditional writes or two starts of one execution can both win.
        with self._turn:
            if target.endswith(".StartExecution"):
                self._forget()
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
                answer = import_module(f"crosscheck.handlers.{function}").handler(event, None)
            except Exception as error:
                if not isinstance(error, CrosscheckError):
                    _log.exception("The %s function failed.", function)
                raised = {"errorType": type(error).__name__, "errorMessage": str(error)}
                return Response(json.dumps(raised), headers={"X-Amz-Function-Error": "Unhandled"})
        return Response(json.dumps(answer))

    def _forget(self) -> None:
        """moto keeps every execution, thread and object that it ever made."""
        for machine in self._machines():
            ended = [past for past in machine.executions if past.status != "RUNNING"]
            for execution in ended[:-KEPT_EXECUTIONS]:
                machine.executions.remove(execution)
        TMP_THREADS.clear()
        reset_model_data()
        s3 = s3_backends[DEFAULT_ACCOUNT_ID]["aws"]
        for name, held in list(s3.get_bucket(self._bucket).keys.items()):
            if name.startswith(_PASSING) and held.last_modified < utcnow() - KEPT_OBJECTS:
                s3.delete_object(self._bucket, name)

    def _machines(self) -> list[Any]:
        backend = stepfunctions_parser_backends[DEFAULT_ACCOUNT_ID][EMULATOR_REGION]
        return backend.state_machines

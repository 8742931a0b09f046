"""Writes a run's events through the Powertools Logger, and keeps the lines in the store."""

import logging
import threading
import time
import uuid
from collections.abc import Callable
from contextvars import ContextVar

from aws_lambda_powertools import Logger

from crosscheck.runtime.model import RunKind
from crosscheck.runtime.store import Store
from crosscheck.runtime.trace import Event

_destination: ContextVar[Callable[[str], None]] = ContextVar("destination")


class _ToDestination(logging.Handler):
    """Loggers are global and runs are not, so each call says where its line goes."""

    def emit(self, record: logging.LogRecord) -> None:
        _destination.get()(self.format(record))


_logger = Logger(service="crosscheck.trace", logger_handler=_ToDestination(), utc=True)
# The trace is a contract: no log level may thin it, and no other handler should repeat it.
logging.getLogger(_logger.name).setLevel(logging.INFO)
logging.getLogger(_logger.name).propagate = False


class TraceWriter:
    """`echo` gets each line as it is written: stdout on Lambda, a file for `--trace`."""

    def __init__(
        self,
        store: Store,
        run_id: str,
        echo: Callable[[str], None] | None = None,
        *,
        kind: RunKind | None = None,
    ) -> None:
        self._store = store
        self._run_id = run_id
        self._kind = kind
        self._echo = echo
        self._unstored: list[str] = []
        self._flushing = threading.Lock()

    def emit(self, event: Event) -> None:
        _destination.set(self._keep)
        # Nested under `fields`, since the Logger rejects or drops a top-level `message`.
        fields = event.model_dump(mode="json")
        _logger.info(
            event.event, event=event.event, run_id=self._run_id, run_kind=self._kind, fields=fields
        )

    def flush(self) -> None:
        with self._flushing:
            if lines := self._unstored[:]:
                name = f"{time.time_ns():020}-{uuid.uuid4().hex[:8]}"
                self._store.put(f"trace/{self._run_id}", name, "\n".join(lines))
                del self._unstored[: len(lines)]

    def _keep(self, line: str) -> None:
        self._unstored.append(line)
        if self._echo:
            self._echo(line)


def stored_trace(store: Store, run_id: str) -> list[str]:
    """A run's lines, in the order they were written."""
    return [line for part in store.bodies(f"trace/{run_id}") for line in part.split("\n")]

"""Room in the budget for the calls in flight."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from crosscheck.errors import BudgetError
from crosscheck.runtime.budget import Meter, Usage


class Reservations:
    """A call reserves far more than it is likely to use. So one that does not fit waits for those
    in flight to settle, and is refused only if it does not fit then."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._in_flight = 0
        self._settled = threading.Condition()

    @contextmanager
    def holding(self, estimate: Usage) -> Iterator[None]:
        """The caller settles before it leaves."""
        with self._settled:
            while not self._reserved(estimate):
                self._settled.wait()
            self._in_flight += 1
        try:
            yield
        finally:
            with self._settled:
                self._in_flight -= 1
                self._settled.notify_all()

    def _reserved(self, estimate: Usage) -> bool:
        try:
            self._meter.reserve(estimate)
        except BudgetError:
            if not self._in_flight:
                raise
            return False
        return True

"""Which failures are worth another attempt, and when."""

import random
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time
from typing import TypeVar

from crosscheck.adapters.outbound.failure import CallError
from crosscheck.errors import FailureKind
from crosscheck.runtime.concurrency import pause, seconds_left

T = TypeVar("T")

# Attempts in all. Any other kind is permanent. A timeout or a bad reply may be billed, so those
# get one more try only. A quota is counted by the minute, and six waits from a second outlast one.
ATTEMPTS: dict[FailureKind, int] = {
    "rate_limit": 7,
    "unavailable": 3,
    "timeout": 2,
    "invalid_json": 2,
    "schema": 2,
}
# Rate limits are counted by the minute. A server that asks for longer has run out for now.
LONGEST_WAIT_SECONDS = 60

_slots: dict[tuple[str, int], threading.Semaphore] = {}


def with_retries(attempt: Callable[[int], T], first_wait: float) -> T:
    """Call `attempt` with 1, 2, ... until it succeeds or its failure is final."""
    number = 1
    while True:
        try:
            return attempt(number)
        except CallError as error:
            asked = error.retry_after or 0
            backoff = first_wait * 2 ** (number - 1) * random.uniform(1, 1.25)
            wait = max(min(backoff, LONGEST_WAIT_SECONDS), asked)
            too_long = wait > min(LONGEST_WAIT_SECONDS, seconds_left())
            if too_long or number >= ATTEMPTS.get(error.kind, 1):
                raise
            pause(wait)
        number += 1


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The wait that a response asks for. The names in `headers` are in lower case."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, OverflowError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time()
    return None


def slots(service: str, limit: int) -> threading.Semaphore:
    """Bounds the calls in flight to a service, over all the runs of this process."""
    return _slots.setdefault((service, limit), threading.Semaphore(limit))

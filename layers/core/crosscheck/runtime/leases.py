"""Holding a lease for as long as some work takes."""

import random
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from crosscheck.errors import StoreError
from crosscheck.runtime.concurrency import pause
from crosscheck.runtime.store import Store

POLL_SECONDS = 0.3


@contextmanager
def holding(store: Store, name: str, seconds: float) -> Iterator[bool]:
    """Yields whether the lease was taken. It lapses within `seconds` of this process's death.

    A renewal or release that fails is let go: the lease then runs out by itself.
    """
    holder = uuid.uuid4().hex
    if not store.lease(name, holder, seconds):
        yield False
        return
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(seconds / 3):
            with suppress(StoreError):
                store.lease(name, holder, seconds)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield True
    finally:
        finished.set()
        renewer.join()
        with suppress(StoreError):
            store.release(name, holder)


@contextmanager
def holding_one_of(store: Store, name: str, places: int, seconds: float) -> Iterator[None]:
    """Wait for one of several leases, which bounds some work across processes."""
    while True:
        for place in random.sample(range(places), places):
            with holding(store, f"{name}/{place}", seconds) as held:
                if held:
                    yield
                    return
        pause(random.uniform(0, POLL_SECONDS))

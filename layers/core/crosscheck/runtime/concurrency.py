"""Work on several threads, which Ctrl-C stops and a time limit bounds."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")

POLL_SECONDS = 0.1

# Python interrupts only the main thread. This tells the threads that work for it.
_interrupted: ContextVar[threading.Event | None] = ContextVar("interrupted", default=None)
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def each(work: Callable[[A], B], items: Iterable[A], at_once: int) -> list[B]:
    """Do independent work concurrently. The first error cancels what has not begun."""
    interrupted = _interrupted.get() or threading.Event()

    def one(item: A) -> B:
        _interrupted.set(interrupted)
        stop_if_interrupted()
        return work(item)

    pool = ThreadPoolExecutor(at_once)
    try:
        futures = [pool.submit(copy_context().run, one, item) for item in items]
        return [future.result() for future in futures]
    except KeyboardInterrupt:
        interrupted.set()
        raise
    finally:
        pool.shutdown(wait=not interrupted.is_set(), cancel_futures=True)


@contextmanager
def interrupted_by(event: threading.Event) -> Iterator[None]:
    """Let another thread stop this work, as Ctrl-C would."""
    token = _interrupted.set(event)
    try:
        yield
    finally:
        _interrupted.reset(token)


def interruptibly(call: Callable[[], B]) -> B:
    """Wait for a call that blocks on the network, unless the caller is interrupted.

    Python exits only when its pools are idle, and a model may take minutes to answer.
    """
    if _interrupted.get() is None:
        return call()
    future: Future[B] = Future()

    def fulfil() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(fulfil,), daemon=True).start()
    while not wait([future], POLL_SECONDS).done:
        stop_if_interrupted()
    return future.result()


def stop_if_interrupted() -> None:
    """Raise `KeyboardInterrupt` in a thread whose caller was interrupted."""
    if (interrupted := _interrupted.get()) and interrupted.is_set():
        raise KeyboardInterrupt


def pause(seconds: float) -> None:
    """Sleep, unless the caller is interrupted."""
    (_interrupted.get() or threading.Event()).wait(seconds)
    stop_if_interrupted()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    return _deadline.get() - time.monotonic()

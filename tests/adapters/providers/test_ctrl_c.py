"""Ctrl-C while calls wait for their turn."""

import signal
import threading

import pytest

from tests.support.made_up import ARTICLE


@pytest.fixture(autouse=True)
def _ctrl_c_is_heard():
    """A test run that was started in the background ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_the_calls_that_were_waiting_for_their_turn(connect, models):
    services, waiting = connect(concurrency=2), []

    def two_calls(_):
        waiting.append(threading.current_thread())
        services.each(services.analyst.analyse, [ARTICLE] * 2)

    def interrupt(reply):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        interrupted.wait(60)
        return reply

    interrupted = threading.Event()
    models.fail(lambda reply: interrupted.wait(60) and reply)
    models.fail(interrupt)
    with pytest.raises(KeyboardInterrupt):
        services.each(two_calls, range(4))
    interrupted.set()
    for thread in waiting:
        thread.join()
    assert models.count() == 2

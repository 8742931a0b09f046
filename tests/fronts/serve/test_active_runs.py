import threading

from crosscheck.adapters.settings import Settings
from crosscheck.factcheck.article.opening import open_article_run
from crosscheck.fronts.serve.active_runs import ActiveRuns
from crosscheck.runtime.ledger import RUNS, load_ending
from tests.support.made_up import ARTICLE
from tests.support.model_server import ModelServer


def test_a_run_that_timed_out_stops_calling(store, monkeypatch):
    released = threading.Event()
    with ModelServer() as models:
        for name, value in models.environment().items():
            monkeypatch.setenv(name, value)
        models.fail(lambda reply: released.wait(60) and reply, times=None)
        run = open_article_run(store, "check", ARTICLE, timeout_seconds=1)
        ActiveRuns(Settings.from_environment(), store)._execute(run)
        released.set()
    assert load_ending(store, run.run_id).error.type == "Timeout"
    assert {call.task for call in models.calls} <= {"analyse"}


def test_a_damaged_run_that_was_left_in_flight_does_not_stop_the_next_server(store, home):
    store.put(RUNS, "left", "{")
    (home / "in-flight").mkdir()
    (marker := home / "in-flight" / "left.lock").touch()
    ActiveRuns(Settings.from_environment(), store).fail_abandoned()
    assert not marker.exists()

"""What the store port promises, of SQLite and of DynamoDB with S3 alike."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from crosscheck.adapters.settings import Settings
from crosscheck.errors import InputError
from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.factcheck.analysis.stage import analyze_run
from crosscheck.factcheck.article.opening import open_article_run
from crosscheck.factcheck.article.text import article_from_text
from crosscheck.fronts.wiring import build_services
from crosscheck.fronts.wiring.checks import check_services
from tests.support.model_server import ModelServer
from tests.support.stack import empty_dynamo_store

# Past DynamoDB's 400 KB in bytes, though not in characters.
LARGE = "é" * 250_000


@pytest.fixture(params=["sqlite", "dynamo"])
def store(request, store):
    if request.param == "sqlite":
        return store
    return empty_dynamo_store(request.getfixturevalue("stack"))[0]


@pytest.fixture
def skip_ahead(monkeypatch):
    now = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now() + seconds)


def at_once(work, count):
    gate = threading.Barrier(count)

    def when_all_are_ready(number):
        gate.wait()
        return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(when_all_are_ready, range(count)))


@pytest.mark.parametrize("body", ["", "plain", "line\nbreak \x00 '\" 🙂", LARGE], ids=len)
def test_a_body_comes_back_as_it_was_put(store, body):
    store.put("folder", "name", body)
    assert store.get("folder", "name") == body
    assert store.bodies("folder") == store.page("folder", 5).bodies == (body,)


def test_what_was_never_put_is_absent(store):
    store.put("a/b", "c", "body")
    assert store.get("a", "b/c") is None
    assert store.get("a/b", "") is None
    assert store.bodies("a") == ()
    assert (store.page("a", 5).bodies, store.page("a", 5).cursor) == ((), None)


def test_put_overwrites_large_with_small_and_back(store):
    for body in (LARGE, "small", LARGE + "!"):
        store.put("folder", "name", body)
        assert store.bodies("folder") == (body,)


@pytest.mark.parametrize("first", ["first", LARGE + "1"], ids=len)
@pytest.mark.parametrize("second", ["second", LARGE + "2"], ids=len)
def test_the_first_create_stands(store, first, second):
    assert store.create("folder", "name", first) == first
    assert store.create("folder", "name", second) == first
    assert store.get("folder", "name") == first


def test_simultaneous_creates_all_learn_the_one_winner(store):
    told = at_once(lambda number: store.create("folder", "name", f"body {number}"), 20)
    assert set(told) == {store.get("folder", "name")}


def test_an_expired_body_is_gone_and_its_name_is_free(store, skip_ahead):
    store.put("folder", "brief", "old", keep_seconds=60)
    store.put("folder", "kept", "kept")
    assert store.create("folder", "brief", "early") == "old"
    skip_ahead(61)
    assert store.get("folder", "brief") is None
    assert store.bodies("folder") == store.page("folder", 1).bodies == ("kept",)
    assert store.page("folder", 1).cursor is None
    assert store.create("folder", "brief", "new") == "new"
    skip_ahead(10_000_000)
    assert store.get("folder", "brief") == "new"


def test_bodies_come_in_order_of_name_however_many_there_are(store):
    names = [f"{number:03}" for number in range(40)] + ["B", "a", "é"]
    # Together, more than the megabyte that DynamoDB returns at a time.
    for name in reversed(names):
        store.put("folder", name, name.ljust(30_000))
    assert [body.strip() for body in store.bodies("folder")] == names


def test_pages_run_newest_first_and_are_not_shifted_by_new_entries(store):
    for name in "cadbef":
        store.create("folder", name, name)
    first = store.page("folder", 3)
    store.create("folder", "g", "g")
    second = store.page("folder", 3, first.cursor)
    assert (first.bodies, second.bodies, second.cursor) == (("f", "e", "b"), ("d", "a", "c"), None)


@pytest.mark.parametrize("cursor", ["", "nonsense", "-1", "9" * 5000, "1 OR 1=1"], ids=len)
def test_a_foreign_cursor_is_refused(store, cursor):
    with pytest.raises(InputError, match="cursor"):
        store.page("folder", 5, cursor)


def test_a_lease_has_one_holder_until_it_is_released(store):
    assert store.lease("job", "first", 60)
    store.release("job", "second")
    assert not store.lease("job", "second", 60)
    assert store.lease("other job", "second", 60)
    store.release("job", "first")
    assert store.lease("job", "second", 60)


def test_a_lease_expires_and_its_old_holder_cannot_renew_or_release_it(store, skip_ahead):
    assert store.lease("job", "slow", 60)
    skip_ahead(61)
    assert store.lease("job", "next", 60)
    store.release("job", "slow")
    assert not store.lease("job", "slow", 60)


def test_renewing_a_lease_extends_it(store, skip_ahead):
    assert store.lease("job", "first", 60)
    skip_ahead(50)
    assert store.lease("job", "first", 60)
    skip_ahead(100)
    assert not store.lease("job", "second", 60)


def test_of_simultaneous_takers_one_gets_the_lease(store):
    assert sum(at_once(lambda number: store.lease("job", f"holder {number}", 60), 20)) == 1


def test_counters_add_up_and_are_all_returned(store):
    assert store.add("usage", {}) == {}
    assert store.add("usage", {"calls": 2, "pk": 10**15}) == {"calls": 2, "pk": 10**15}
    assert store.add("usage", {"calls": -1}) == store.add("usage", {}) == {"calls": 1, "pk": 10**15}
    assert store.add("other", {}) == {}


def test_simultaneous_additions_each_see_their_own_total(store):
    totals = at_once(lambda _: store.add("usage", {"calls": 1})["calls"], 20)
    assert sorted(totals) == list(range(1, 21))


def test_a_hundred_simultaneous_requests_for_one_url_store_one_record_and_generate_once(
    store, monkeypatch
):
    article = article_from_text("The made-up harbour of Port Elwin opened a second quay in 2031.")
    with ModelServer(latency=0.5) as models:
        for name, value in models.environment("openai").items():
            monkeypatch.setenv(name, value)
        settings = Settings.from_environment()
        runs = [open_article_run(store, "analysis", article) for _ in range(100)]
        filings = at_once(
            lambda n: analyze_run(
                check_services(settings, build_services(settings, store, runs[n]))
            ),
            100,
        )
    assert models.count() == 1
    assert len(store.bodies(ANALYSES)) == 1
    assert len({filing.analysis.model_dump_json() for filing in filings}) == 1
    assert sum(not filing.reused for filing in filings) == 1


def test_deleting_takes_an_entry_or_a_folder_and_leaves_the_same_body_elsewhere(store):
    large = "x" * 40_000
    for folder, name in [("a", "1"), ("a", "2"), ("b", "1")]:
        store.put(folder, name, large)
    store.add("a", {"calls": 1})
    store.delete("a", "1")
    assert (store.page("a", 5).names, store.add("a", {})) == (("2",), {"calls": 1})
    store.delete("a")
    assert (store.bodies("a"), store.add("a", {}), store.get("b", "1")) == ((), {}, large)

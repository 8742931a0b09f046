import threading
import time

import pytest

from crosscheck.errors import BusyError, EngineError
from crosscheck.factcheck.analysis import filing
from crosscheck.factcheck.analysis.filing import ANALYSES, filed_analysis, get_or_generate
from crosscheck.factcheck.analysis.stage import analyze_run
from crosscheck.factcheck.article.text import article_from_text
from crosscheck.factcheck.article.urls import url_hash
from tests.support.scripted import ScriptedEngine, analysis
from tests.support.services import make_services
from tests.support.site import STORY

ARTICLE = article_from_text(STORY)
KEY = url_hash(ARTICLE.url)
TRUE = "The ferry carried 4,100 passengers."
INVENTED = "It belongs to Northgate Shipping."


def analyse(store, *answers):
    engine = ScriptedEngine(analyse=answers)
    services = make_services(store, engine=engine, kind="analysis", article=ARTICLE)
    return analyze_run(services), engine.calls


def test_the_first_analysis_is_filed_and_reused_without_a_call(store):
    first, _ = analyse(store, analysis(TRUE))
    second, calls = analyse(store)
    assert (first.reused, second.reused, calls) == (False, True, [])
    assert second.analysis == first.analysis
    assert first.analysis.warnings is None


def test_an_invented_name_is_asked_about_once_more(store):
    result, calls = analyse(store, analysis(f"{TRUE} {INVENTED}"), analysis(TRUE))
    assert calls[1][2] == ["Northgate Shipping"]
    assert (result.analysis.summary, result.analysis.warnings) == (TRUE, None)


def test_an_invention_that_stays_is_dropped_with_a_warning(store):
    rows = ("It makes 75,000 trips.", "second sailing"), ("The ferry is good.", "second sailing")
    stubborn = analysis(f"{TRUE} {INVENTED}", *rows)
    filed = analyse(store, stubborn, stubborn)[0].analysis
    assert (filed.summary, filed.biases) == (TRUE, ("The ferry is good.",))
    assert "Northgate Shipping" in filed.warnings[0]
    assert "75,000" in filed.warnings[1]


def test_an_unmatched_quote_or_year_is_only_a_warning(store):
    answer = analysis("The ferry sailed in 2019.", ("The ferry is good.", "a glorious ferry"))
    result, calls = analyse(store, answer)
    assert (len(calls), result.analysis.summary) == (1, answer.summary)
    year, quote = result.analysis.warnings
    assert "2019" in year
    assert "a glorious ferry" in quote


@pytest.mark.parametrize("answers", [[EngineError("Down.")], [analysis(INVENTED)] * 2])
def test_a_failure_files_nothing_and_frees_the_lease(store, answers):
    with pytest.raises(EngineError):
        analyse(store, *answers)
    assert filed_analysis(store, KEY) is None
    assert store.lease(f"{ANALYSES}/{KEY}", "next", 1)


@pytest.fixture
def record(store):
    return analyse(store, analysis(TRUE))[0].analysis


def test_the_lease_of_a_holder_who_died_expires(store, record):
    store.lease(f"{ANALYSES}/other", "dead", 0.3)
    assert not get_or_generate(store, "other", lambda: record).reused


def test_a_slow_holder_cannot_overwrite_the_winner(store, record):
    def overtaken():
        store.create(ANALYSES, "other", record.model_dump_json())
        return record.model_copy(update={"summary": "Late."})

    result = get_or_generate(store, "other", overtaken)
    assert result.reused
    assert result.analysis == filed_analysis(store, "other") == record


def test_a_live_holder_keeps_the_lease_past_its_term(store, record, monkeypatch):
    monkeypatch.setattr(filing, "LEASE_SECONDS", 1.5)
    monkeypatch.setattr(filing, "WAIT_SECONDS", 0)
    begun, done = threading.Event(), threading.Event()

    def slowly():
        begun.set()
        done.wait()
        return record

    holder = threading.Thread(target=get_or_generate, args=(store, "other", slowly))
    holder.start()
    begun.wait()
    time.sleep(1.7)
    try:
        with pytest.raises(BusyError):
            get_or_generate(store, "other", lambda: record)
    finally:
        done.set()
        holder.join()

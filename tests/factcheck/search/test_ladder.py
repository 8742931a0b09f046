import threading

import pytest

from crosscheck.errors import BudgetError, SearchError, StoreError
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.search.stage import search_batch
from tests.support.services import traced
from tests.support.verdicts import (
    BRIDGE,
    INDEPENDENT,
    WIRE,
    ScriptedEngine,
    ScriptedEvidence,
    claim,
    label,
    result_of,
    run_claims,
    sources,
)

ARTICLE = Article(url="https://gazette.example/bridge", text=WIRE)


def passes(services):
    return [(e["pass_id"], *e["reason_codes"]) for e in traced(services, "search.escalation")]


def test_the_search_stops_as_soon_as_there_is_enough(store):
    services, _ = run_claims(store, [claim()], sources(*INDEPENDENT))
    assert passes(services) == [("A", "enough")]
    assert services.meter.usage().search_calls == 1


def test_with_no_results_it_climbs_to_a_deep_search_of_any_domain(store):
    evidence = ScriptedEvidence([])
    services, findings = run_claims(store, [claim()], evidence)
    assert [(r.depth, r.max_results, r.any_domain) for r in evidence.requests] == [
        ("basic", 3, False),
        ("basic", 6, False),
        ("advanced", 6, False),
        ("advanced", 6, True),
    ]
    assert passes(services) == [(pass_id, "no_results") for pass_id in "ABCD"]
    (summary,) = traced(services, "search.summary")
    assert summary["passes_executed"] == summary["tavily_calls"] == 4
    assert summary["domains_relaxed"]
    assert findings.claims[0].verdict == "insufficient"


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        (sources(*INDEPENDENT, relevance=0.1, prefix="weak"), "low_relevance"),
        (sources(WIRE, WIRE, prefix="wire"), "too_few_sources"),
        (sources("Bridge is a card game.", prefix="other"), "off_topic"),
    ],
)
def test_what_a_pass_lacked_calls_for_the_next(store, first, reason):
    answers = iter([first, sources(*INDEPENDENT)])
    services, _ = run_claims(store, [claim()], lambda request: next(answers))
    assert passes(services) == [("A", reason), ("B", "enough")]


def test_off_topic_results_are_never_audited(store):
    services, findings = run_claims(store, [claim()], sources("Bridge is a card game."))
    assert {event["decision"] for event in traced(services, "search.sanity")} == {"off_topic"}
    assert (findings.claims[0].verdict, findings.claims[0].evidence) == ("mismatch", ())


def test_a_claim_with_no_word_to_search_for_reaches_no_source(store):
    evidence = ScriptedEvidence(sources(WIRE))
    services, _ = run_claims(store, [claim("It is what it is.")], evidence)
    assert evidence.requests == []
    assert len(traced(services, "search.query.empty_blocked")) == 1


def test_an_opinion_is_not_searched(store):
    services, findings = run_claims(store, [claim(checkable=False)], sources(WIRE))
    assert traced(services, "search.summary")[0]["tavily_calls"] == 0
    assert findings.claims[0].verdict == "unverifiable"


@pytest.mark.parametrize(
    ("error", "unchecked", "calls"),
    [(SearchError("Down."), "search_failed", 2), (BudgetError("Spent."), "budget", 1)],
)
def test_a_failed_search_is_an_error_for_that_claim_alone(store, error, unchecked, calls):
    def answer(request):
        if "Tolls" in request.claim:
            raise error
        return sources(*INDEPENDENT)

    services, findings = run_claims(store, [claim("Tolls doubled.", "c0"), claim()], answer)
    failed, fine = findings.claims
    assert (failed.verdict, failed.unchecked) == ("error", unchecked)
    assert failed.G.status == "PIPELINE_ERROR"
    assert str(error) in failed.explanation
    assert fine.verdict == "supported"
    assert passes(services) == [("A", "enough")]
    assert services.meter.usage().search_calls == calls


def test_a_store_failure_stops_the_stage(store):
    def answer(request):
        raise StoreError("Full.")

    with pytest.raises(StoreError):
        run_claims(store, [claim()], answer)


def test_the_claims_of_a_batch_are_searched_at_once(store):
    together = threading.Barrier(4, timeout=20)

    def answer(request):
        together.wait()
        return sources(*INDEPENDENT)

    _, findings = run_claims(store, [claim(claim_id=f"c{n}") for n in range(4)], answer)
    assert [result.verdict for result in findings.claims] == ["supported"] * 4


def test_searching_a_batch_again_calls_no_source(store):
    services, _ = run_claims(store, [claim()], sources(*INDEPENDENT))
    search_batch(services, 0)
    assert len(services.evidence.requests) == 1


@pytest.mark.parametrize(
    "copy",
    [
        WIRE,
        f"Relief for hauliers\n{WIRE.upper()}",
        WIRE.partition(". ")[0],
        WIRE.replace("Monday", "Monday morning").replace("an hour", "sixty minutes") + " More." * 9,
    ],
    ids=["whole", "re-headlined", "trimmed", "edited"],
)
def test_an_articles_own_copies_support_none_of_its_claims(store, copy):
    result = result_of(store, sources(copy), ScriptedEngine(), article=ARTICLE)
    assert (result.verdict, result.evidence) == ("insufficient", ())
    assert "copy" in result.explanation


def test_another_version_at_the_articles_own_address_is_no_evidence(store):
    updated = sources(INDEPENDENT[0])[0].model_copy(update={"url": ARTICLE.url})
    assert result_of(store, [updated], article=ARTICLE).verdict == "insufficient"


def test_a_source_that_shares_only_a_phrase_or_a_quotation_with_the_article_counts(store):
    said = '"We have waited two long winters for this day and we are glad to see the end of it."'
    article = ARTICLE.model_copy(update={"text": f"{WIRE} {said}"})
    report = f"{BRIDGE} {INDEPENDENT[2]} A haulier spoke for many: {said}"
    assert result_of(store, sources(report), article=article).verdict == "supported"


def test_copies_do_not_crowd_out_real_evidence(store):
    found = sources(*[WIRE] * 12, prefix="copy") + sources(INDEPENDENT[0])
    result = result_of(store, found, article=ARTICLE)
    assert [evidence.source_id for evidence in result.evidence] == ["s1"]


def test_a_failed_search_is_not_traced_as_off_topic(store):
    def answer(request):
        raise SearchError("Down.")

    services, _ = run_claims(store, [claim()], answer)
    assert traced(services, "search.summary")[0]["sanity_final"] != "off_topic"


def test_passages_of_one_document_are_one_source_and_each_keeps_its_place(store):
    pages = [
        source.model_copy(update={"url": "file:///a.pdf", "document": "a", "place": f"page {n}"})
        for n, source in enumerate(sources(*INDEPENDENT), 1)
    ]
    engine = ScriptedEngine(lambda case: [label(s, quote=INDEPENDENT[1]) for s in case.sources])
    services, findings = run_claims(store, [claim()], pages, engine)
    assert passes(services)[0] == ("A", "too_few_sources")
    assert findings.claims[0].explanation == "Supported by one source."
    assert findings.claims[0].evidence[0].place == "page 2"

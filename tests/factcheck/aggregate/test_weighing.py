import pytest

from crosscheck.factcheck.aggregate.clusters import cluster_ids
from crosscheck.factcheck.aggregate.weighing import weigh_run
from crosscheck.factcheck.coverage.batches import Plan
from tests.support.services import make_services, traced
from tests.support.verdicts import (
    INDEPENDENT,
    WIRE,
    ScriptedEngine,
    claim,
    label,
    result_of,
    run_claims,
    sources,
)


def voting(*stances, claim_labels=None, **fields):
    return ScriptedEngine(
        lambda case: [label(s, v, **fields) for s, v in zip(case.sources, stances, strict=False)],
        **claim_labels or {},
    )


def test_three_reheadlined_copies_form_one_cluster_and_count_once(store):
    copies = sources(
        f"Bridge back in use\n{WIRE}",
        f"Relief for hauliers\n{WIRE.rpartition(' Engineers')[0]}",
        f"Detour ends at last\n{WIRE.replace('Monday', 'Monday morning')} Tolls are unchanged.",
    )
    services, findings = run_claims(store, [claim()], copies)
    (result,) = findings.claims
    assert [evidence.cluster_id for evidence in result.evidence] == ["k1"] * 3
    assert result.G == result_of(store, sources(WIRE)).G
    assert "count once" in result.explanation
    (event,) = traced(services, "rgba.cluster.done")
    assert (event["cluster_count"], event["max_cluster_size"]) == (1, 3)


def test_reports_that_quote_the_same_words_stay_independent():
    said = "“We have waited two long winters for this day and we are glad to see the end of it.”"
    assert len(set(cluster_ids(sources(*(f"{t} {said}" for t in INDEPENDENT))).values())) == 3


@pytest.mark.parametrize(("url", "clusters"), [("https://one.example/a", 1), ("an archive", 3)])
def test_passages_of_one_document_form_one_cluster(url, clusters):
    passages = [source.model_copy(update={"url": url}) for source in sources(*INDEPENDENT)]
    assert len(set(cluster_ids(passages).values())) == clusters


def test_a_copy_of_two_texts_joins_them():
    first, second = WIRE.split(". ", 1)
    assert set(cluster_ids(sources(first, second, WIRE)).values()) == {"k1"}


@pytest.mark.parametrize(
    ("engine", "verdict", "status"),
    [
        (voting("support"), "supported", "OK"),
        (voting("refute", "unclear"), "refuted", "OK"),
        (voting("support", "refute"), "conflicting", "CONFLICTING_EVIDENCE"),
        (voting("unclear", "unrelated"), "insufficient", "INSUFFICIENT_EVIDENCE"),
        (voting("unrelated", "unrelated"), "mismatch", "EVIDENCE_MISMATCH"),
        (voting("support", confidence=0.4), "insufficient", "INSUFFICIENT_EVIDENCE"),
        (voting(*["support"] * 3, directness="hearsay"), "insufficient", "INSUFFICIENT_EVIDENCE"),
        (voting(*["support"] * 3, specificity="partial"), "insufficient", "INSUFFICIENT_EVIDENCE"),
        (
            voting("support", claim_labels={"predicate_type": "prediction"}),
            "unverifiable",
            "UNVERIFIABLE_BY_NATURE",
        ),
    ],
)
def test_the_labels_decide_the_verdict_and_its_status(store, engine, verdict, status):
    _, findings = run_claims(store, [claim()], sources(*INDEPENDENT), engine)
    (result,) = findings.claims
    assert (result.verdict, result.G.status, findings.rgba.R.status) == (verdict, status, status)


def test_groundedness_and_auditability_grow_with_independent_sources(store):
    one, two = (result_of(store, sources(*INDEPENDENT[:count])) for count in (1, 2))
    refuted = result_of(store, sources(WIRE), voting("refute"))
    assert refuted.G.value < 0.5 < one.G.value < two.G.value
    assert (one.G.value, one.A.value, two.A.value) == (0.821, 0.75, 0.875)


def test_honesty_falls_with_overreach_and_with_framing(store):
    def honesty(**labels):
        return result_of(store, sources(WIRE), voting("support", claim_labels=labels)).B.value

    assert honesty() == 1
    assert honesty(assertion_strength="absolute") == 0.821
    assert honesty(honesty_facets=("loaded_language",)) == 0.85


def test_risk_grows_with_harm_and_with_doubt(store):
    def risk(stance, *facets):
        engine = voting(stance, claim_labels={"risk_facets": facets})
        return run_claims(store, [claim()], sources(WIRE), engine)[1].rgba.R.value

    assert risk("support") < risk("refute") < risk("refute", "money") < risk("refute", "health")


def test_the_trace_names_each_contributor_with_its_sign(store):
    services, _ = run_claims(store, [claim()], sources(*INDEPENDENT), voting("support", "refute"))
    (event,) = traced(services, "rgba.aggregate.claim")
    assert (event["support_mass"], event["refute_mass"], event["conflict"]) == (0.9, 0.9, 1)
    assert event["top_contributors"] == [
        {"source_id": "s1", "cluster_id": "k1", "delta": 0.9},
        {"source_id": "s2", "cluster_id": "k2", "delta": -0.9},
    ]


@pytest.mark.parametrize(
    ("complete", "status"), [(True, "UNVERIFIABLE_BY_NATURE"), (False, "PIPELINE_ERROR")]
)
def test_a_run_with_no_batch_has_unknown_metrics_and_a_reason(store, complete, status):
    services = make_services(store, plan=Plan(batches=(), complete=complete))
    for _, metric in weigh_run(services).rgba:
        assert (metric.status, metric.value, len(metric.reasons)) == (status, None, 1)
    assert traced(services, "rgba.aggregate.run")[0]["claims_count"] == 0

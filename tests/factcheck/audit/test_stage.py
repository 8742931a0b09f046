import pytest

from crosscheck.errors import BudgetError, EngineError, SettingsError
from crosscheck.factcheck.audit.stage import audit_batch
from crosscheck.runtime.ledger import load_progress
from tests.support.services import traced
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


def labelling(stance="support", **fields):
    return ScriptedEngine(lambda case: [label(s, stance, **fields) for s in case.sources])


def failing(error):
    def fail(case):
        raise error

    return ScriptedEngine(fail)


@pytest.mark.parametrize(
    "invention", [{"source_id": "made-up"}, {"quote": "The bridge is open."}, {"quote": ""}]
)
def test_an_invented_source_or_quote_is_dropped(store, invention):
    result = result_of(store, sources(WIRE), labelling(**invention))
    assert (result.verdict, result.evidence) == ("insufficient", ())


def test_a_quote_is_reported_as_its_source_spells_it(store):
    text = "The Varn bridge’s deck\nreopened to lorries."
    result = result_of(store, sources(text), labelling(quote="bridge's deck reopened"))
    assert result.evidence[0].quote == "bridge’s deck\nreopened"


def test_a_source_labelled_twice_counts_once(store):
    engine = ScriptedEngine(lambda case: [label(case.sources[0])] * 2)
    assert len(result_of(store, sources(WIRE), engine).evidence) == 1


@pytest.mark.parametrize(
    ("evidence", "stance", "verdict"),
    [
        ("The Varn bridge cost $1,200 million.", "support", "supported"),
        ("The Varn bridge cost $1,200 million.", "refute", "insufficient"),
        ("The Varn bridge cost $3 billion.", "support", "insufficient"),
        ("The Varn bridge cost $3 billion.", "refute", "refuted"),
        ("The Varn bridge cost a fortune.", "support", "insufficient"),
        ("The Varn bridge never cost $1.2 billion.", "refute", "refuted"),
    ],
)
def test_code_has_the_last_word_on_numbers(store, evidence, stance, verdict):
    text = "The Varn bridge cost $1.2 billion."
    assert result_of(store, sources(evidence), labelling(stance), text).verdict == verdict


@pytest.mark.parametrize(
    ("error", "unchecked"), [(EngineError("Down."), "audit_failed"), (BudgetError("No."), "budget")]
)
def test_a_failed_call_is_never_a_verdict(store, error, unchecked):
    result = result_of(store, sources(WIRE), failing(error))
    assert (result.verdict, result.unchecked) == ("error", unchecked)
    assert {metric.status for metric in (result.G, result.B, result.A)} == {"PIPELINE_ERROR"}


def test_a_claim_that_the_engine_left_out_fails_alone(store):
    engine = ScriptedEngine(lambda case: [] if case.claim.claim_id == "c1" else None)
    _, findings = run_claims(store, [claim(), claim(claim_id="c2")], sources(WIRE), engine)
    assert [result.unchecked for result in findings.claims] == [None, "audit_failed"]


def test_a_wrong_setting_stops_the_stage(store):
    with pytest.raises(SettingsError):
        result_of(store, sources(WIRE), failing(SettingsError("No key.")))


def test_a_batch_costs_one_call_however_often_it_is_run(store):
    claims = [claim(claim_id=f"c{n}") for n in range(6)]
    services, _ = run_claims(store, claims, sources(*INDEPENDENT))
    audit_batch(services, 0)
    assert services.auditor.calls == 2
    progress = load_progress(store, services.run.run_id)
    assert (progress.stage, progress.done, progress.total) == ("audit", 2, 2)
    audited = traced(services, "rgba.audit.evidence.done")
    assert [event["stance_distribution"]["support"] for event in audited] == [3] * 6

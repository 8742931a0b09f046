from concurrent.futures import ThreadPoolExecutor

import pytest

from crosscheck.errors import BudgetError, CrosscheckError, NotFoundError
from crosscheck.runtime.budget import Meter, Usage
from crosscheck.runtime.ledger import end_run, new_run, open_run, run_state
from crosscheck.runtime.model import Caps, Failure


def test_the_first_ending_stands(store):
    run = open_run(store, new_run("check", "a test"))
    assert run_state(store, run.run_id).status == "running"
    end_run(store, run.run_id, "complete")
    end_run(store, run.run_id, "failed", error=Failure(type="Timeout", message="Late."))
    assert run_state(store, run.run_id).status == "complete"


def test_a_run_past_its_timeout_has_failed(store):
    run = open_run(store, new_run("check", "a test", timeout_seconds=0))
    state = run_state(store, run.run_id)
    assert (state.status, state.error.type) == ("failed", "Timeout")


def test_an_unknown_run_is_not_found(store):
    with pytest.raises(NotFoundError):
        run_state(store, "nothing")


def test_a_foreign_errors_message_is_not_stored():
    assert "sk-secret" not in Failure.of(ValueError("sk-secret")).message


def test_concurrent_calls_cannot_pass_a_cap(store):
    meter = Meter(store, "run", (Caps(), Caps(model_calls=5)))
    with ThreadPoolExecutor(8) as pool:
        calls = [pool.submit(meter.reserve, Usage(model_calls=1)) for _ in range(30)]
    refused = [call.exception() for call in calls if call.exception()]
    assert (len(refused), meter.usage().model_calls) == (25, 5)
    assert "CROSSCHECK_MAX_MODEL_CALLS" in str(refused[0])


def test_settling_frees_what_an_estimate_held(store):
    meter = Meter(store, "run", (Caps(cost_usd=0.01),))
    estimate = Usage(cost_usd=0.008)
    meter.reserve(estimate)
    with pytest.raises(BudgetError):
        meter.reserve(estimate)
    meter.settle(estimate, Usage(cost_usd=0.001))
    meter.reserve(estimate)
    assert meter.usage().cost_usd == pytest.approx(0.009)


def test_a_run_that_was_told_as_failed_never_turns_complete(store):
    run = open_run(store, new_run("check", "a test", timeout_seconds=0))
    assert run_state(store, run.run_id).status == "failed"
    with pytest.raises(CrosscheckError, match="did not end within"):
        end_run(store, run.run_id, "complete")
    assert run_state(store, run.run_id).status == "failed"

"""Work that is beyond a model's limits is split, and none of it is lost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.adapters.providers.job import middle, tokens
from crosscheck.errors import EngineError
from crosscheck.factcheck.coverage.accounting import account
from crosscheck.factcheck.coverage.anchors import find_anchors
from tests.support.made_up import ARTICLE, PAIRS, case
from tests.support.model_replies import block
from tests.support.model_server import instructions_of, prompt_of

LINES = [f"Pump {100 + n} of the old works was cleaned by the night shift." for n in range(150)]
ENDING = "The whole affair was shameful."
LONG = ARTICLE.model_copy(update={"text": "\n".join([*LINES, ENDING])})


def lines_sent(models):
    parts = (block(prompt_of(call), "ARTICLE") for call in models.calls)
    return [line for part in parts for line in part.splitlines()]


def test_a_long_article_is_analysed_whole_within_the_context(connect, models, model_file):
    result = connect(model_file=model_file(context_tokens=4096)).analyst.analyse(LONG).value
    assert {*LINES, ENDING} <= set(lines_sent(models))
    assert result.bias_claim_quote == (ENDING,)
    assert result.summary.count(".") == 4
    for call in models.calls:
        assert tokens(instructions_of(call) + prompt_of(call)) + call.body["max_tokens"] <= 4096


@pytest.mark.parametrize("limit", [{"context_tokens": 4096}, {"output_tokens": 2000}])
def test_the_claims_of_a_long_article_cover_every_anchor(connect, models, model_file, limit):
    anchors = find_anchors(LONG.text)
    extraction = (
        connect(model_file=model_file(**limit)).extractor.extract_claims(LONG, anchors).value
    )
    assert models.count() > 1
    assert sorted(lines_sent(models)) == [*LINES, ENDING]
    assert [claim.text for claim in extraction.claims] == [*LINES, ENDING]
    assert {a.status for a in account(LONG, anchors, extraction).anchors} == {"covered"}


def test_a_repair_sends_only_the_parts_that_have_gaps(connect, models, model_file):
    engine = connect(model_file=model_file(context_tokens=2500)).extractor
    (claim,) = engine.fill_gaps(LONG, find_anchors(LONG.text)[-1:], []).value.claims
    assert (claim.text, models.count()) == (LINES[-1], 1)


# A reply that is cut off is first given more room.
@pytest.mark.parametrize(("fault", "times"), [("truncation", 2), ("context", 1)])
def test_what_is_too_long_is_asked_in_halves(connect, models, provider, fault, times):
    article = ARTICLE.model_copy(update={"text": "\n".join(LINES[:20])})
    models.fail(fault, times=times)
    claims = connect(provider).extractor.extract_claims(article, []).value.claims
    assert ([claim.text for claim in claims], models.count()) == (LINES[:20], times + 2)


def test_a_model_that_never_stops_writing_fails_after_a_few_calls(connect, models):
    models.fail("truncation", times=None)
    with pytest.raises(EngineError, match="cut off"):
        connect().analyst.analyse(LONG)
    assert models.count() == 2 * 5


def test_a_claim_with_more_evidence_than_fits_has_all_of_it_labelled(connect, models, model_file):
    heavy = case("a", LINES[0], *(" ".join(LINES[n : n + 30]) for n in range(6)))
    engine = connect(model_file=model_file(context_tokens=3000)).auditor
    first, second = engine.audit([heavy, case("b", LINES[1])]).value
    assert [label.source_id for label in first.evidence] == [f"a/{n}" for n in range(6)]
    assert (second.claim_id, models.count() > 2) == ("b", True)


def test_many_pairs_are_judged_in_order_across_calls(connect, models, model_file):
    judged = connect(model_file=model_file(output_tokens=500)).judge.judge_pairs(PAIRS * 6).value
    assert [found.relation for found in judged] == ["equal", "unrelated"] * 6
    assert models.count() > 1


def test_a_context_too_small_for_any_part_is_refused_before_a_call(connect, models, model_file):
    with pytest.raises(EngineError, match="CROSSCHECK_MODEL_FILE"):
        connect(model_file=model_file(context_tokens=512)).analyst.analyse(LONG)
    assert models.count() == 0


@given(st.text("ab .\n。", min_size=8, max_size=20), st.integers(100, 300), st.integers(1, 60))
def test_a_cut_leaves_two_real_halves_and_spares_an_anchor(pattern, start, length):
    text = pattern * 50
    cut = middle(text, [(start, start + length)])
    assert len(text) // 4 <= cut <= len(text) * 3 // 4
    assert not start < cut < start + length

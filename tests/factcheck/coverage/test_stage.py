import pytest

from crosscheck.factcheck.article.text import article_from_text
from crosscheck.factcheck.coverage.model import ClaimDraft, Coverage, Extraction, Skip
from crosscheck.factcheck.coverage.stage import cover_run
from tests.support.scripted import ScriptedEngine
from tests.support.services import make_services, traced

FERRY = "The Marrow ferry carried 4,100 passengers."
FARE = "A ticket costs $12."
ARTICLE = article_from_text(f"{FERRY} {FARE} Dogs travel free.")
FERRY_CLAIM = ClaimDraft(text=FERRY, passage=FERRY, anchor_ids=["n1"], entities=["Marrow"])
FARE_CLAIM = ClaimDraft(text=FARE, passage=FARE, anchor_ids=["n2"])


def cover(store, first, *repairs, article=ARTICLE):
    engine = ScriptedEngine(extract_claims=[Extraction(claims=first)], fill_gaps=repairs)
    services = make_services(store, engine=engine, article=article)
    plan = cover_run(services)
    assert cover_run(services) == plan, "a second run must ask the engine nothing"
    return plan, services.files.require("coverage", Coverage), services


def test_claims_come_in_reading_order_and_one_with_no_anchor_counts(store):
    dogs = ClaimDraft(text="Dogs travel free.", passage="Dogs travel free.")
    plan, coverage, services = cover(store, [dogs, FARE_CLAIM, FERRY_CLAIM])
    assert [ARTICLE.text[c.start : c.end] for c in coverage.claims] == [FERRY, FARE, dogs.text]
    assert [anchor.claim_ids for anchor in coverage.anchors] == [("c1",), ("c2",)]
    assert (plan.batches, traced(services, "claims.coverage.gapfill")) == ((0,), [])


@pytest.mark.parametrize(
    "cheat",
    [
        ClaimDraft(text="A ticket is cheap.", passage=FARE, anchor_ids=["n2"]),
        ClaimDraft(text="A ticket costs $120.", passage=FARE, anchor_ids=["n2"]),
        ClaimDraft(text=FARE, passage="Dogs travel free.", anchor_ids=["n2"]),
        ClaimDraft(text=FARE, passage="A ticket is priced at $12.", anchor_ids=["n2", "n9"]),
    ],
    ids=["no number", "another number", "another passage", "an invented passage"],
)
def test_a_citation_that_does_not_hold_its_anchor_leaves_a_gap_that_stops_the_run(store, cheat):
    plan, _, services = cover(store, [FERRY_CLAIM, cheat], Extraction())
    assert (plan.complete, plan.batches) == (False, ())
    (stop,) = traced(services, "claims.coverage.incomplete_terminal")
    assert stop["missing_anchor_ids"] == ["n2"]


def test_the_repair_adds_and_cannot_take_away(store):
    skips = [Skip(anchor_id=name, reason="boilerplate") for name in ("n1", "n2")]
    plan, coverage, services = cover(store, [FERRY_CLAIM], Extraction(skips=skips))
    assert plan.complete
    assert [anchor.status for anchor in coverage.anchors] == ["covered", "skipped"]
    assert traced(services, "claims.coverage.gapfill")[0]["added_items_count"] == 1


def test_a_claim_made_twice_is_checked_once_and_covers_both_anchors(store):
    twice = [FARE_CLAIM.model_copy(update={"anchor_ids": (name,)}) for name in ("n1", "n2")]
    _, coverage, _ = cover(store, twice, article=article_from_text(f"{FARE} Really. {FARE}"))
    assert [claim.anchor_ids for claim in coverage.claims] == [("n1", "n2")]


@pytest.mark.parametrize(
    ("named", "source"), [(0, "neighborhood_pool"), (1, "document_pool"), (None, "none")]
)
def test_a_bare_claim_inherits_entities(store, named, source):
    drafts = [
        draft.model_copy(update={"entities": ("Marrow",) * (place == named)})
        for place, draft in enumerate([FERRY_CLAIM, FARE_CLAIM])
    ]
    _, coverage, services = cover(store, drafts)
    assert traced(services, "claims.context.anchored")[0]["source"] == source
    inherited = [name for claim in coverage.claims for name in claim.context_entities]
    assert inherited == ([] if named is None else ["Marrow"])

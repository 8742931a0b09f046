"""An engine's claims, held against their made-up passages."""

import pytest

from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.coverage.accounting import account
from crosscheck.factcheck.coverage.anchors import find_anchors
from crosscheck.factcheck.coverage.model import ClaimDraft, Coverage, Extraction, Skip


def cover(passage, claim, language="en"):
    article = Article(url="urn:test", text=f"{passage}\nIt was 2019.", language=language)
    anchors = find_anchors(passage, language)
    draft = ClaimDraft(text=claim, passage=passage, anchor_ids=[a.anchor_id for a in anchors])
    return account(article, anchors, Extraction(claims=[draft]))


@pytest.mark.parametrize(
    ("passage", "claim", "language"),
    [
        ("The port bought 3 tugs.", "The port did not buy 3 tugs.", "en"),
        ("The port hired 30 pilots.", "The port never hired 30 pilots.", "en"),
        ("The port didn't hire 30 pilots.", "The port hired 30 pilots.", "en"),
        ("The port did not buy 30 tugs.", "The port bought 30 tugs.", "en"),
        ("The port hired 30 pilots.", "It is false that the port hired 30 pilots.", "en"),
        ("The port hired 30 pilots for $2m.", "The port hired 30 pilots for $5m.", "en"),
        ("The port hired 30 pilots in 2021.", "The port hired 30 pilots in 2019.", "en"),
        ("“We shall sell the old ferry,” she said.", "“We shall keep the old ferry.”", "en"),
        ("Le port a acheté 3 grues.", "Le port n'a pas acheté 3 grues.", "fr"),
        ("Der Hafen kauft 3 Kräne.", "Der Hafen kauft die 3 Kräne nicht.", "de"),
    ],
)
def test_a_claim_that_distorts_its_passage_is_rejected_and_leaves_a_gap(passage, claim, language):
    coverage = cover(passage, claim, language)
    assert (coverage.claims, coverage.complete) == ((), False)
    assert claim in coverage.warnings[0]


@pytest.mark.parametrize(
    ("passage", "claim"),
    [
        ("The port, which did not comment, hired 30 pilots.", "The port hired 30 pilots."),
        ("The port hired 30 pilots but did not train the pilots.", "The port hired 30 pilots."),
        ("The port refused to hire 30 pilots.", "The port would not hire 30 pilots."),
        ("The port not only hired 30 pilots but paid them.", "The port hired 30 pilots."),
        ("The port hired 30 pilots that year.", "The port hired 30 pilots in 2019."),
        ("It didn't hire 30 pilots.", "The port did not hire 30 pilots."),
    ],
)
def test_a_faithful_rewording_stands(passage, claim):
    coverage = cover(passage, claim)
    assert ([c.text for c in coverage.claims], coverage.warnings) == ([claim], ())


def test_a_rejected_claim_with_no_anchor_gives_way_to_its_passage():
    coverage = cover("Dogs travel free.", "Dogs do not travel free.")
    assert [claim.text for claim in coverage.claims] == ["Dogs travel free."]


def test_skipping_every_anchor_earns_a_warning():
    article = Article(url="urn:test", text="The port hired 30 pilots in 2019.")
    anchors = find_anchors(article.text)
    skips = [Skip(anchor_id=anchor.anchor_id, reason="not_a_fact") for anchor in anchors]
    [warning] = account(article, anchors, Extraction(skips=skips)).warnings
    assert "skipped every" in warning


def test_coverage_stored_in_format_1_opens():
    assert Coverage.model_validate_json('{"anchors": [], "claims": []}').warnings == ()

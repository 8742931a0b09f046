"""The report of a fusion, built from the judged pairs and the auditor's decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from crosscheck.fusion.batches import Call, MatchPlan
from crosscheck.fusion.checklist import Checklist, Item
from crosscheck.fusion.contract import FusionResult, Summary
from crosscheck.fusion.merging import fuse_items, fused_entry, lone_entry
from crosscheck.fusion.pairs import Decision, Judgement, Pair
from crosscheck.fusion.report import Entry, FusionReport, ReviewPair
from crosscheck.fusion.tiers import Outcome, sort_into_tiers
from crosscheck.runtime.budget import Usage

_TIERS = ("fuse", "review", "apart")


def build_report(
    doc1: Checklist,
    doc2: Checklist,
    decisions: Sequence[Decision],
    plan: MatchPlan,
    pairs: Sequence[Pair],
    calls: Sequence[Call],
    run_id: str,
    usage: Usage,
) -> FusionReport:
    judgements = [judgement for call in calls for judgement in call.judgements]
    decided = list(zip(plan.decided, decisions, strict=True))
    outcomes = sort_into_tiers(doc1, doc2, decided, list(zip(pairs, judgements, strict=True)))
    by_item: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in sorted(outcomes, key=_rank):
        by_item[outcome.pair.doc1.id].append(outcome)
    results = [_result(item, by_item[item.id]) for item in doc1.items]
    offered = (each for item in doc1.items for each in by_item[item.id] if each.tier == "review")
    return FusionReport(
        fusion_results=tuple(results),
        summary=_summary(results, len(doc2.items)),
        review=tuple(map(_review_pair, offered)),
        checklist=tuple(_entries(doc1, doc2, results, by_item)),
        doc1=doc1,
        doc2=doc2,
        decisions=tuple(decisions),
        engines=tuple(dict.fromkeys(call.engine for call in calls if call.engine)),
        notes=(*doc1.warnings, *doc2.warnings, *plan.notes, *_unjudged_notes(judgements)),
        run_id=run_id,
        usage=usage,
    )


def _rank(outcome: Outcome) -> tuple[int, float]:
    return _TIERS.index(outcome.tier), -outcome.pair.match_score


def _result(item: Item, outcomes: Sequence[Outcome]) -> FusionResult:
    """The item's fusion, or else its best pair."""
    if not outcomes:
        return FusionResult(
            doc1_item_id=item.id,
            doc2_item_id=None,
            match_score=0,
            fusable=False,
            confidence=100,
            reason="No matching item found in doc2",
            fused_item=None,
        )
    best = outcomes[0]
    fusable = best.tier == "fuse"
    return FusionResult(
        doc1_item_id=item.id,
        doc2_item_id=best.pair.doc2.id,
        match_score=best.pair.match_score,
        fusable=fusable,
        confidence=best.confidence,
        reason=best.reason,
        fused_item=fuse_items(item, best.pair.doc2, best.question) if fusable else None,
    )


def _summary(results: Sequence[FusionResult], doc2_items: int) -> Summary:
    fused = sum(result.fusable for result in results)
    return Summary(
        total_doc1_items=len(results),
        total_doc2_items=doc2_items,
        fusable_pairs=fused,
        unfusable_pairs=len(results) - fused,
        unmatched_doc1_items=len(results) - fused,
        unmatched_doc2_items=doc2_items - fused,
        average_confidence=round(fmean(result.confidence for result in results), 1),
    )


def _review_pair(outcome: Outcome) -> ReviewPair:
    return ReviewPair(
        doc1_item_id=outcome.pair.doc1.id,
        doc2_item_id=outcome.pair.doc2.id,
        match_score=outcome.pair.match_score,
        relation=outcome.relation or "intersects",
        reason=outcome.reason,
    )


def _entries(
    doc1: Checklist,
    doc2: Checklist,
    results: Sequence[FusionResult],
    by_item: dict[str, list[Outcome]],
) -> Iterator[Entry]:
    """Doc1 in its order, then what is left of doc2 in its order."""
    for item, result in zip(doc1.items, results, strict=True):
        if result.fused_item:
            yield fused_entry(result.fused_item, by_item[item.id][0].decided_by)
        else:
            yield lone_entry(item, "doc1")
    fused = {result.doc2_item_id for result in results if result.fusable}
    yield from (lone_entry(item, "doc2") for item in doc2.items if item.id not in fused)


def _unjudged_notes(judgements: Sequence[Judgement]) -> Iterator[str]:
    reasons = Counter(judgement.reason for judgement in judgements if judgement.relation is None)
    for reason, count in reasons.items():
        yield f"{count:,} of {len(judgements):,} pairs went to review with no judgement. {reason}"

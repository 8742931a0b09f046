"""Works out which events a run's path required, and reports what is missing or inconsistent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from crosscheck.factcheck.trace import events as ev
from crosscheck.factcheck.trace.lines import Log, parse_log
from crosscheck.runtime.trace import CallFailed, Event, FallbackUsed, MissingInstructions

E = TypeVar("E", bound=Event)

_PROVIDER = (MissingInstructions, CallFailed, FallbackUsed)
_DEPTHS = {"A": "basic", "B": "basic", "C": "advanced"}


def breaches(lines: Iterable[str]) -> list[str]:
    """Empty when every run in the log is trace-compliant."""
    return breaches_of(parse_log(lines))


def breaches_of(log: Log) -> list[str]:
    return log.faults + [
        f"run {run_id}: {breach}"
        for run_id, events in log.runs.items()
        for breach in _run(events, log.kinds[run_id])
    ]


def _run(events: Sequence[Event], kind: object) -> Iterator[str]:
    yield from _providers(events)
    if kind not in ("check", "verify") and all(isinstance(e, _PROVIDER) for e in events):
        return  # An analysis or a fusion has no events of its own.
    yield from _missing(events, ev.RunAggregated)
    ending = _last(events, ev.RunAggregated)
    claims = defaultdict(list)
    for event in events:
        if (claim_id := getattr(event, "claim_id", None)) is not None:
            claims[claim_id].append(event)
    if ending and ev.RunAggregated.RUN_FAILED in ending.global_reasons:
        yield from _stages_that_ran(events, kind, claims)
        return
    if kind == "check" or any(event.event.startswith("claims.") for event in events):
        yield from _coverage(_since_last(events, ev.AnchorsFound), len(claims), whole=True)
    if ending and ending.claims_count != len(claims):
        yield f"{ending.event} counts {ending.claims_count} claims, and {len(claims)} are traced"
    for claim_id, own in claims.items():
        yield from (f"claim {claim_id}: {breach}" for breach in _claim(own))


def _stages_that_ran(
    events: Sequence[Event], kind: object, claims: Mapping[str, Sequence[Event]]
) -> Iterator[str]:
    """A failed run owes nothing past the point that it reached, and everything before it."""
    coverage = _since_last(events, ev.AnchorsFound)
    if _last(coverage, ev.CoverageFinal) or (kind == "check" and claims):
        yield from _coverage(coverage, len(claims), whole=False)
    for claim_id, own in claims.items():
        if _last(own, ev.ClaimAggregated):
            found = list(_claim(own))
        else:
            found = list(_search(own)) if _last(own, ev.ClaimAudited) else _searched_so_far(own)
        if _last(own, ev.EvidenceAudited):
            found += _missing(own, ev.ClaimAudited)
        yield from (f"claim {claim_id}: {breach}" for breach in dict.fromkeys(found))


def _searched_so_far(events: Sequence[Event]) -> list[str]:
    ended = _last(_since_last(events, ev.QueryVariants), ev.SearchSummary)
    return list(_search(events)) if ended else []


def _providers(events: Sequence[Event]) -> Iterator[str]:
    failed = set()
    for event in events:
        if isinstance(event, CallFailed):
            failed.add(event.task_name)
        elif isinstance(event, FallbackUsed) and event.task_name not in failed:
            yield f"{event.event} for {event.task_name} follows no {CallFailed.event}"


def _coverage(events: Sequence[Event], traced_claims: int, whole: bool) -> Iterator[str]:
    yield from _missing(events, ev.AnchorsFound, ev.GapsFound, ev.CoverageFinal)
    found, gaps = _last(events, ev.AnchorsFound), _last(events, ev.GapsFound)
    final, repairs = _last(events, ev.CoverageFinal), _every(events, ev.GapsFilled)
    if not (found and gaps and final):
        return
    if Counter(anchor.kind for anchor in found.anchors) != Counter(dict(found.counts)):
        yield f"{found.event}: the counts are not those of the anchors"
    totals = {
        gaps.total_count,
        gaps.covered_count + gaps.skipped_count + len(gaps.missing_anchor_ids),
        final.total_anchors,
        final.covered_anchors + final.skipped_anchors + final.missing_anchors,
    }
    if totals != {len(found.anchors)}:
        yield f"covered, skipped and missing do not add up to the {len(found.anchors)} anchors"
    if gaps.missing_anchor_ids:
        yield from _missing(events, ev.GapsFilled)
    if len(repairs) > bool(gaps.missing_anchor_ids):
        yield f"{ev.GapsFilled.event} is owed once at most, and only for gaps (I3)"
    if final.missing_anchors:
        yield from _missing(events, ev.CoverageIncomplete)
    if final.missing_anchors or _last(events, ev.CoverageIncomplete):
        if traced_claims:
            yield "claims were worked on although coverage was incomplete (I3)"
    elif whole and final.claims_emitted != traced_claims:
        yield f"{final.event} emits {final.claims_emitted} claims, and {traced_claims} are traced"


def _claim(events: Sequence[Event]) -> Iterator[str]:
    yield from _search(events)
    yield from _missing(events, ev.Clustered, ev.ClaimAggregated)
    result = _last(events, ev.ClaimAggregated)
    status = result and result.G_status
    if status != "PIPELINE_ERROR":
        yield from _missing(events, ev.ClaimAudited, ev.EvidenceAudited)
    unsearched = status in ("UNVERIFIABLE_BY_NATURE", "PIPELINE_ERROR")
    if not (unsearched or _was_searched(events) or _last(events, ev.EmptyQueryBlocked)):
        yield from _missing(events, ev.QueryVariants)
    audit = _last(events, ev.EvidenceAudited)
    if audit and sum(dict(audit.stance_distribution).values()) != audit.evidence_count:
        yield f"{audit.event}: the stances do not add up to evidence_count"


def _search(events: Sequence[Event]) -> Iterator[str]:
    yield from _missing(events, ev.SearchSummary)
    if _was_searched(events):
        yield from _missing(events, ev.QueryVariants)
    queries = _last(events, ev.QueryVariants)
    if queries and queries.included_context_entities_count:
        yield from _missing(events, ev.ContextAnchored)
    if summary := _last(events, ev.SearchSummary):
        yield from _ladder(_since_last(events, ev.QueryVariants), summary)


def _was_searched(events: Sequence[Event]) -> bool:
    return any(summary.passes_executed for summary in _every(events, ev.SearchSummary)[-1:])


def _ladder(events: Sequence[Event], summary: ev.SearchSummary) -> Iterator[str]:
    passes = _every(events, ev.SearchPass)
    order = [search.pass_id for search in passes]
    if len(order) != summary.passes_executed:
        yield f"{summary.passes_executed} passes ran, and {len(order)} have {ev.SearchPass.event}"
    elif order != sorted(set(order)) or order[:1] not in ([], ["A"]):
        yield f"the passes {', '.join(order)} do not climb from A (I10)"
    gated = {gate.pass_id for gate in _every(events, ev.SearchSanity)}
    for search in passes:
        depth = search.params.search_depth
        if search.pass_id not in gated:
            yield f"missing {ev.SearchSanity.event} for pass {search.pass_id}"
        if depth != _DEPTHS.get(search.pass_id, depth):
            yield f"pass {search.pass_id} may not have {depth} depth (I10)"


def _missing(events: Sequence[Event], *required: type[Event]) -> Iterator[str]:
    return (f"missing {kind.event}" for kind in required if not _every(events, kind))


def _every(events: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _last(events: Sequence[Event], kind: type[E]) -> E | None:
    return next(reversed(_every(events, kind)), None)


def _since_last(events: Sequence[Event], opening: type[Event]) -> Sequence[Event]:
    """A stage that was retried traces its opening event again. Its last attempt is judged."""
    starts = [place for place, event in enumerate(events) if isinstance(event, opening)]
    return events[max(starts, default=0) :]

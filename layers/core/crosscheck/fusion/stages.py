"""The stages of a fusion: match, decide each batch, assemble. Each can be run twice."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from crosscheck.errors import BudgetError, EngineError, InputError, LimitError
from crosscheck.fusion.assembly import build_report
from crosscheck.fusion.batches import (
    PAIRS_PER_BATCH,
    PAIRS_PER_CALL,
    Call,
    DecidedBatch,
    MatchPlan,
    PairBatch,
    split_evenly,
)
from crosscheck.fusion.checklist import MAX_ITEMS, Checklist
from crosscheck.fusion.decisions import Decisions, checked_decisions, revised
from crosscheck.fusion.pairs import Decision, Judgement, Pair
from crosscheck.fusion.ports import FusionServices, PairJudge
from crosscheck.fusion.report import FusionReport
from crosscheck.runtime.folder import Folder, run_folder
from crosscheck.runtime.ledger import (
    end_run,
    failed_on_error,
    load_run,
    new_run,
    note_batch_done,
    note_progress,
    open_run,
)
from crosscheck.runtime.model import Run
from crosscheck.runtime.store import Store

# The provider is up, and its reply is of no use.
_UNREADABLE = ("invalid_json", "schema", "truncation", "refusal")


def open_fusion(
    store: Store,
    doc1: Checklist,
    doc2: Checklist,
    decisions: Sequence[Decision] = (),
    *,
    run_id: str | None = None,
    timeout_seconds: int | None = None,
) -> Run:
    """Check the input and store it. Nothing is stored if it is refused."""
    _check(doc1)
    _check(doc2)
    checked = checked_decisions(doc1, doc2, decisions)
    subject = f"{doc1.name} and {doc2.name}"
    run = new_run("fusion", subject, run_id=run_id, timeout_seconds=timeout_seconds)
    return open_run(store, run, doc1=doc1, doc2=doc2, decisions=checked)


def reopen_fusion(
    store: Store,
    earlier_run_id: str,
    decisions: Sequence[Decision],
    *,
    run_id: str | None = None,
    timeout_seconds: int | None = None,
) -> Run:
    """A new run on an earlier one's checklists. Its decisions stand unless these replace them."""
    if load_run(store, earlier_run_id).kind != "fusion":
        raise InputError(f"The run {earlier_run_id!r} is not a fusion.")
    doc1, doc2, earlier = _inputs(run_folder(store, earlier_run_id))
    return open_fusion(
        store,
        doc1,
        doc2,
        revised(earlier, decisions),
        run_id=run_id,
        timeout_seconds=timeout_seconds,
    )


def run_fusion(services: FusionServices) -> FusionReport:
    """Run the state machine's checklist branch as calls in one process."""
    with failed_on_error(services.store, services.run):
        services.each(partial(decide, services), match(services))
        return assemble(services)


def match(services: FusionServices) -> tuple[int, ...]:
    """Find the candidate pairs, and return the numbers of their batches."""
    plan = services.once("plan", MatchPlan, partial(_plan, services))
    return tuple(range(plan.batches))


def decide(services: FusionServices, batch: int) -> None:
    services.once(f"decided-{batch}", DecidedBatch, partial(_decide, services, batch))
    note_batch_done(services.store, services.run.run_id, batch)


def assemble(services: FusionServices) -> FusionReport:
    """Build the report and end the run with it."""
    files, run_id = services.files, services.run.run_id
    plan = files.require("plan", MatchPlan)
    note_progress(services.store, run_id, "assemble", plan.batches)
    numbers = range(plan.batches)
    pairs = [pair for n in numbers for pair in files.require(f"batch-{n}", PairBatch).pairs]
    calls = [call for n in numbers for call in files.require(f"decided-{n}", DecidedBatch).calls]
    if calls and all(call.outage for call in calls):
        raise EngineError(f"The engine answered no call. {calls[0].outage}")
    report = build_report(*_inputs(files), plan, pairs, calls, run_id, services.meter.usage())
    end_run(services.store, run_id, "complete", report)
    return report


def _check(checklist: Checklist) -> None:
    name, count = checklist.name, len(checklist.items)
    if not count:
        raise InputError(f"{name} has no items.")
    if count > MAX_ITEMS:
        raise LimitError(f"{name} has {count:,} items, and the limit is {MAX_ITEMS:,}.")
    [(item_id, uses)] = Counter(item.id for item in checklist.items).most_common(1)
    if uses > 1:
        raise InputError(f"{name} has {uses} items with the id {item_id!r}.")
    for item in checklist.items:
        if not item.question.strip():
            raise InputError(f"{name} has no question for the item {item.id!r}.")


def _inputs(files: Folder) -> tuple[Checklist, Checklist, tuple[Decision, ...]]:
    doc1, doc2 = files.require("doc1", Checklist), files.require("doc2", Checklist)
    return doc1, doc2, files.require("decisions", Decisions).decisions


def _plan(services: FusionServices) -> MatchPlan:
    from crosscheck.fusion.matching import find_matches

    note_progress(services.store, services.run.run_id, "match")
    matches = find_matches(*_inputs(services.files), services.embedder)
    batches = split_evenly(matches.candidates, PAIRS_PER_BATCH)
    for number, batch in enumerate(batches):
        services.files.put(f"batch-{number}", PairBatch(pairs=tuple(batch)))
    note_progress(services.store, services.run.run_id, "decide", len(batches))
    return MatchPlan(batches=len(batches), decided=matches.decided, notes=matches.notes)


def _decide(services: FusionServices, batch: int) -> DecidedBatch:
    pairs = services.files.require(f"batch-{batch}", PairBatch).pairs
    parts = split_evenly(pairs, PAIRS_PER_CALL)
    return DecidedBatch(calls=tuple(_call(services.judge, part) for part in parts))


def _call(judge: PairJudge, pairs: Sequence[Pair]) -> Call:
    """A call that fails judges nothing, and says why for each of its pairs."""
    try:
        answer = judge.judge_pairs(pairs)
    except BudgetError as error:
        return _unjudged(pairs, f"The budget ran out before the engine was asked. {error}")
    except EngineError as error:
        if error.kind in _UNREADABLE:
            return _unjudged(pairs, f"The engine's reply could not be parsed. {error}")
        return _unjudged(pairs, f"The call to the engine failed. {error}", outage=str(error))
    if len(answer.value) != len(pairs):
        return _unjudged(pairs, "The engine's reply could not be parsed: it miscounts the pairs.")
    return Call(judgements=tuple(map(_explained, answer.value)), engine=answer.engine)


def _unjudged(pairs: Sequence[Pair], reason: str, outage: str | None = None) -> Call:
    judgement = Judgement(relation=None, confidence=0, reason=reason)
    return Call(judgements=(judgement,) * len(pairs), outage=outage)


def _explained(judgement: Judgement) -> Judgement:
    if judgement.relation is None:
        reason = "The engine's reply on this pair could not be parsed."
        return Judgement(relation=None, confidence=0, reason=reason)
    reason = judgement.reason.strip() or "The engine gave no reason."
    return judgement.model_copy(update={"reason": reason})

"""Removes old runs from a store. Analyses, withdrawals and signed-off checks stay."""

from collections.abc import Iterator

from crosscheck.errors import DamagedError
from crosscheck.factcheck.editor.rulings import RULINGS, sign_off_of
from crosscheck.record import Record
from crosscheck.runtime.folder import Folder
from crosscheck.runtime.ledger import RUNS, now_ms, run_state
from crosscheck.runtime.model import Run
from crosscheck.runtime.store import Store

DAY_MS = 86_400_000
PAGE_SIZE = 200
# Each has a folder or counters under a run's id.
_PARTS = ("trace", "done", "usage", "calls", RULINGS, "run")
# A run that is half removed has lost its ending, and would pass for one that is running.
_BEGUN = "pruning"


class Pruned(Record):
    removed: int
    signed_off: int
    """Old enough, and kept."""
    damaged: tuple[str, ...]


def prune(store: Store, days: float, *, signed_off: bool = False) -> Pruned:
    """Remove the ended runs that started more than `days` ago."""
    removed, kept, damaged = 0, 0, list[str]()
    for run in _runs_before(store, now_ms() - days * DAY_MS, damaged):
        if store.get(_BEGUN, run.run_id) != str(run.started):
            if _is_running(store, run):
                continue
            if not signed_off and _may_be_signed_off(store, run, damaged):
                kept += 1
                continue
        _remove(store, run)
        removed += 1
    return Pruned(removed=removed, signed_off=kept, damaged=tuple(damaged))


def _remove(store: Store, run: Run) -> None:
    """In an order that lets the next prune finish, if this one is cut off."""
    store.put(_BEGUN, run.run_id, str(run.started))
    for part in _PARTS:
        store.delete(f"{part}/{run.run_id}")
    store.delete("launched", run.run_id)
    store.delete(RUNS, run.run_id)
    store.delete(_BEGUN, run.run_id)


def _runs_before(store: Store, moment: float, damaged: list[str]) -> Iterator[Run]:
    cursor = None
    while True:
        page = Folder(store, RUNS).page(Run, PAGE_SIZE, cursor)
        damaged += page.damaged
        yield from (run for run in page.records if run.started < moment)
        if (cursor := page.cursor) is None:
            return


def _may_be_signed_off(store: Store, run: Run, damaged: list[str]) -> bool:
    try:
        return sign_off_of(store, run.run_id) is not None
    except DamagedError as error:
        damaged.append(str(error))
        return True


def _is_running(store: Store, run: Run) -> bool:
    try:
        return run_state(store, run.run_id).status == "running"
    except DamagedError:
        return False

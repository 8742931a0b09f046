"""Stored runs as people see them: with the editor's work and any later withdrawal."""

from dataclasses import dataclass
from typing import TypeVar

from pydantic import ValidationError

from crosscheck.errors import DamagedError
from crosscheck.factcheck.aggregate.report import Report
from crosscheck.factcheck.analysis.contract import Filing
from crosscheck.factcheck.analysis.withdrawals import withdrawal_of
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.article.offer import SentFile
from crosscheck.factcheck.editor.rulings import editor_work, sign_off_of
from crosscheck.runtime.folder import Folder, run_folder
from crosscheck.runtime.ledger import RUNS, run_state
from crosscheck.runtime.model import Run, RunKind, RunState
from crosscheck.runtime.store import Store

R = TypeVar("R", Report, Filing)


@dataclass(frozen=True)
class RunRow:
    run_id: str
    kind: RunKind
    started: int
    subject: str
    title: str
    status: str
    """In words."""


@dataclass(frozen=True)
class RunRows:
    items: tuple[RunRow, ...]
    damaged: tuple[str, ...]
    """A sentence on each record that could not be read."""
    cursor: str | None


def shown_report(store: Store, state: RunState) -> Report:
    return completed(store, _stored(state, Report))


def completed(store: Store, report: Report) -> Report:
    """Add what was recorded beside a report after it was written."""
    later = report.analysis and withdrawal_of(store, report.analysis)
    editor = editor_work(store, report)
    return report.model_copy(update={"withdrawal": later or report.withdrawal, "editor": editor})


def shown_filing(store: Store, state: RunState) -> Filing:
    filing = _stored(state, Filing)
    later = withdrawal_of(store, filing.analysis)
    return filing.model_copy(update={"withdrawal": later or filing.withdrawal})


def keep_word_draft(store: Store, run_id: str, draft: bytes) -> None:
    """Keep a draft that is a Word file, so that its comments can be written into it later."""
    if draft.startswith(b"PK"):
        run_folder(store, run_id).create("word-draft", SentFile(name="draft.docx", data=draft))


def word_file(store: Store, report: Report) -> bytes:
    from crosscheck.adapters.writers.word.document import commented_draft

    kept = run_folder(store, report.run_id).get("word-draft", SentFile)
    return commented_draft(report, kept.data if kept else None)


def run_rows(store: Store, limit: int, cursor: str | None = None) -> RunRows:
    """Return a page of runs, newest first. A damaged one is named, and hides no other."""
    runs = Folder(store, RUNS).page(Run, limit, cursor or None)
    rows, damaged = [], list(runs.damaged)
    for run in runs.records:
        try:
            if run.kind != "reading":  # A preview of a file, which nobody comes back to.
                rows.append(_row(store, run))
        except DamagedError as error:
            damaged.append(str(error))
    return RunRows(tuple(rows), tuple(damaged), runs.cursor)


def _stored(state: RunState, model: type[R]) -> R:
    try:
        return model.model_validate(state.report)
    except ValidationError:
        raise DamagedError(f"The stored report of the run {state.run_id} is damaged.") from None


def _row(store: Store, run: Run) -> RunRow:
    from crosscheck.adapters.writers.wording import STATUSES, headline

    article = run_folder(store, run.run_id).get("article", Article)
    status = STATUSES[run_state(store, run.run_id).status]
    return RunRow(
        run_id=run.run_id,
        kind=run.kind,
        started=run.started,
        subject=run.subject,
        title=headline(article) if article else run.subject,
        status="Signed off" if sign_off_of(store, run.run_id) else status,
    )

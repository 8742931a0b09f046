"""A batch whose runs execute in this process."""

from collections.abc import Sequence
from pathlib import Path

from crosscheck import wiring
from crosscheck.batches.batch import Batch
from crosscheck.batches.summary import BatchLimits, BatchSummary
from crosscheck.inprocess.check import ABANDONED_SECONDS
from crosscheck.inprocess.pipeline import run_analysis, run_check
from crosscheck.readers.articles import is_url
from crosscheck.readers.feeds import fetch_feed, read_feed
from crosscheck.runs.model import Run
from crosscheck.settings import Settings


def run_batch(feeds: Sequence[str], limits: BatchLimits, settings: Settings) -> BatchSummary:
    if limits.kind == "check":
        wiring.prepare_evidence(settings)
    store = wiring.build_store(settings)

    def execute(run: Run) -> object:
        services = wiring.build_services(settings, store, run)
        return run_check(services) if run.kind == "check" else run_analysis(services)

    return Batch(store, limits, _read, execute, ABANDONED_SECONDS).run(feeds)


def _read(feed: str) -> list[str]:
    return fetch_feed(feed) if is_url(feed) else read_feed(Path(feed))

"""Runs a batch over the configured feeds."""

import time

from pydantic import ConfigDict

from crosscheck.adapters.aws.launcher import start_execution
from crosscheck.adapters.aws.settings import AwsSettings
from crosscheck.factcheck.batches.batch import Batch
from crosscheck.factcheck.batches.summary import BatchLimits
from crosscheck.fronts.handlers.environment import current_store
from crosscheck.runtime.environment import EnvironmentSettings
from crosscheck.runtime.ledger import load_ending
from crosscheck.runtime.model import Run

# The function may run for 900 seconds, and must leave its summary before then.
START_WITHIN_SECONDS = 600
WAIT_WITHIN_SECONDS = 840
POLL_SECONDS = 1


class ScheduleSettings(AwsSettings):
    feeds: str = ""
    """Addresses, separated by commas or spaces."""


class ScheduleLimits(BatchLimits, EnvironmentSettings):
    """The last base's configuration wins, and it must ignore the rest of the environment."""

    model_config = ConfigDict(alias_generator=lambda name: f"CROSSCHECK_BATCH_{name.upper()}")


def handler(_event: object, _context: object) -> dict[str, object]:
    from crosscheck.adapters.readers.feeds import fetch_feed

    store, began = current_store(), time.monotonic()

    def execute(run: Run) -> None:
        """Waiting here is what holds the batch to its limits on concurrency and spend."""
        start_execution(run, store)
        while not load_ending(store, run.run_id) and time.monotonic() < began + WAIT_WITHIN_SECONDS:
            time.sleep(POLL_SECONDS)

    settings, limits = ScheduleSettings.from_environment(), ScheduleLimits.from_environment()
    timeout = settings.run_timeout_seconds
    batch = Batch(store, limits, fetch_feed, execute, timeout, began + START_WITHIN_SECONDS)
    summary = batch.run(settings.feeds.replace(",", " ").split())
    return {"batch_id": summary.batch_id, "runs": len(summary.articles)}

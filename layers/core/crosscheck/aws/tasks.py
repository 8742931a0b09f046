"""What every task of the state machine shares: its event, and the services for its run."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field

from crosscheck import errors
from crosscheck.aws.environment import current_store, settings_with_keys
from crosscheck.aws.settings import AwsSettings
from crosscheck.aws.telemetry import Telemetry
from crosscheck.errors import CrosscheckError
from crosscheck.record import Record
from crosscheck.runs.budget import Meter
from crosscheck.runs.ledger import load_ending, load_run, run_state
from crosscheck.runs.model import RUN_ID, Failure
from crosscheck.runs.services import Services
from crosscheck.wiring import build_services


class Task(Record):
    run_id: str = Field(pattern=RUN_ID)


class BatchTask(Task):
    batch: int = Field(ge=0)


@contextmanager
def services_for(task: Task) -> Iterator[Services]:
    store = current_store()
    telemetry = Telemetry(AwsSettings.from_environment())
    run = load_run(store, task.run_id)
    services = build_services(settings_with_keys(), store, run, telemetry.trace)
    try:
        yield services
    finally:
        services.trace.flush()


@contextmanager
def stage_services(task: Task) -> Iterator[Services]:
    """Once clients are told that a run has failed or timed out, nothing more is spent on it."""
    if failure := run_state(current_store(), task.run_id).error:
        raise CrosscheckError(failure.message)
    try:
        with services_for(task) as services:
            yield services
    except CrosscheckError as error:
        # Only its name reaches Retry and Catch, which know no adapter's own subclass.
        failure = Failure.of(error)
        raise getattr(errors, failure.type)(failure.message) from error


def count_ending(task: Task) -> None:
    """Publish the outcome and the spending of a run, if it has ended."""
    store = current_store()
    if ending := load_ending(store, task.run_id):
        usage = Meter(store, task.run_id).usage()
        Telemetry(AwsSettings.from_environment()).run_ended(ending, usage)

"""Ends a run: with its report, or as failed when the state machine caught an error."""

import logging

from crosscheck.errors import StoreError
from crosscheck.factcheck.aggregate.stage import aggregate_run, fail_run
from crosscheck.fronts.handlers.environment import current_store
from crosscheck.fronts.handlers.task_errors import TaskError
from crosscheck.fronts.handlers.tasks import RunTask, count_ending, services_for, stage_services
from crosscheck.fronts.wiring.checks import check_services
from crosscheck.runtime.ledger import end_run, run_state

_log = logging.getLogger(__name__)


class _EndTask(RunTask):
    caught: TaskError | None = None


def handler(event: object, _context: object) -> dict[str, object]:
    task = _EndTask.model_validate(event)
    if task.caught:
        _fail(task, task.caught)
    else:
        with stage_services(task, check_services) as services:
            aggregate_run(services)
    count_ending(task)
    return {"run_id": task.run_id}


def _fail(task: RunTask, caught: TaskError) -> None:
    store = current_store()
    # An overdue run has already been reported as timed out, and keeps that cause.
    failure = run_state(store, task.run_id).error or caught.failure()
    try:
        with services_for(task) as services:
            fail_run(services, failure)
    except StoreError:
        raise
    except Exception:
        # What failed the run, such as a bad setting, must not also keep it from ending.
        _log.exception("The run %s ends without a report.", task.run_id)
        end_run(store, task.run_id, "failed", error=failure)

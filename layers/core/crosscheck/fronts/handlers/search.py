"""Finds evidence for one batch of claims."""

from crosscheck.factcheck.search.stage import search_batch
from crosscheck.fronts.handlers.tasks import BatchTask, stage_services
from crosscheck.fronts.wiring.checks import check_services


def handler(event: object, _context: object) -> dict[str, object]:
    task = BatchTask.model_validate(event)
    with stage_services(task, check_services) as services:
        search_batch(services, task.batch)
    return task.model_dump()

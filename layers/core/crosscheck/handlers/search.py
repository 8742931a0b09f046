"""Finds evidence for one batch of claims."""

from crosscheck.aws.tasks import BatchTask, stage_services
from crosscheck.search.stage import search_batch


def handler(event: object, _context: object) -> dict[str, object]:
    task = BatchTask.model_validate(event)
    with stage_services(task) as services:
        search_batch(services, task.batch)
    return task.model_dump()

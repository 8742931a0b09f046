"""Labels one batch of claims and their evidence."""

from crosscheck.audit.stage import audit_batch
from crosscheck.aws.tasks import BatchTask, stage_services


def handler(event: object, _context: object) -> dict[str, object]:
    task = BatchTask.model_validate(event)
    with stage_services(task) as services:
        audit_batch(services, task.batch)
    return task.model_dump()

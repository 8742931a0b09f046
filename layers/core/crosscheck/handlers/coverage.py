"""Accounts for the article's anchors, and answers with the numbers of the batches of claims."""

from crosscheck.aws.tasks import Task, stage_services
from crosscheck.coverage.stage import cover_run


def handler(event: object, _context: object) -> dict[str, object]:
    with stage_services(Task.model_validate(event)) as services:
        return cover_run(services).model_dump(mode="json")

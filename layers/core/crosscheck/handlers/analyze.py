"""Reads the article and files its analysis."""

from crosscheck.analysis.stage import analyze_run
from crosscheck.aws.tasks import Task, count_ending, stage_services


def handler(event: object, _context: object) -> dict[str, object]:
    task = Task.model_validate(event)
    with stage_services(task) as services:
        analyze_run(services)
    count_ending(task)
    return task.model_dump()

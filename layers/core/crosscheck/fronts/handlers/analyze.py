"""Reads the article and files its analysis."""

from crosscheck.factcheck.analysis.stage import analyze_run
from crosscheck.fronts.handlers.tasks import RunTask, count_ending, stage_services
from crosscheck.fronts.wiring.checks import check_services


def handler(event: object, _context: object) -> dict[str, object]:
    task = RunTask.model_validate(event)
    with stage_services(task, check_services) as services:
        analyze_run(services)
    count_ending(task)
    return task.model_dump()

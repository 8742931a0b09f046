"""Reads the article, files its analysis, and reads the sources that came with it."""

from crosscheck.factcheck.analysis.stage import analyze_run
from crosscheck.factcheck.sources.stage import gather_sources
from crosscheck.fronts.handlers.tasks import RunTask, count_ending, stage_services
from crosscheck.fronts.wiring.checks import check_services


def handler(event: object, _context: object) -> dict[str, object]:
    task = RunTask.model_validate(event)
    with stage_services(task, check_services) as services:
        analyze_run(services)
        gather_sources(services)
    count_ending(task)
    return task.model_dump()

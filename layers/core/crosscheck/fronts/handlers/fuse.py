"""The three steps of a fusion: match, decide one batch of pairs, and assemble."""

from typing import Literal

from crosscheck.fronts.handlers.tasks import BatchTask, count_ending, stage_services
from crosscheck.fronts.wiring.fusions import fusion_services
from crosscheck.fusion.stages import assemble, decide, match


class _FuseTask(BatchTask):
    step: Literal["match", "decide", "assemble"]
    batch: int = 0


def handler(event: object, _context: object) -> dict[str, object]:
    task = _FuseTask.model_validate(event)
    with stage_services(task, fusion_services) as services:
        if task.step == "match":
            return {"batches": list(match(services))}
        if task.step == "decide":
            decide(services, task.batch)
        else:
            assemble(services)
            count_ending(task)
    return {"run_id": task.run_id}

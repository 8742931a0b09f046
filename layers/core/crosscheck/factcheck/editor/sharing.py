"""A report as it may leave the machine: with no absolute path, even in the cause of a failure."""

import json
import re

from crosscheck.factcheck.aggregate.report import Report
from crosscheck.runtime.model import Failure

_FOLDERS = re.compile(r"""(?<![^\s'"(])(?:/|[A-Za-z]:\\)(?:[^\s/\\]+[/\\])+""")


def shared_report(report: Report) -> Report:
    """Return a copy that names a source by its path within the folder, and any other by name."""
    report = report.portable()
    failed = (claim.explanation for claim in report.claims if claim.verdict == "error")
    causes = {*failed, *report.notes, *([report.error.message] if report.error else [])}
    if not (telling := [cause for cause in causes if _FOLDERS.search(cause)]):
        return report
    text = report.model_dump_json()
    for cause in telling:  # The metrics repeat a cause among their reasons.
        text = text.replace(_escaped(cause), _escaped(_FOLDERS.sub("", cause)))
    return Report.model_validate_json(text)


def shared_failure(failure: Failure) -> Failure:
    return failure.model_copy(update={"message": _FOLDERS.sub("", failure.message)})


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]

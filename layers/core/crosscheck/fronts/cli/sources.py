"""Working through a command's sources, so that a bad one does not stop the others."""

from collections.abc import Callable, Sequence

import click

from crosscheck.errors import CrosscheckError, FormatError, SettingsError
from crosscheck.factcheck.aggregate.report import Report
from crosscheck.fronts.cli.console import complain, err, plain, print_json
from crosscheck.record import Record
from crosscheck.runtime.model import Failure


class _Refusal(Record):
    source: str
    status: str = "failed"
    error: Failure


def for_each_source(sources: Sequence[str], as_json: bool, work: Callable[[str], int]) -> None:
    """Exits with the highest status. Among several, a source that fails keeps its JSON line."""
    status = 0
    for source in sources:
        try:
            status = max(status, work(source))
        except (SettingsError, FormatError):
            raise  # No other source would fare better.
        except CrosscheckError as error:
            name = click.format_filename(source)
            status = max(status, complain(error, name))
            if as_json and len(sources) > 1:
                print_json(_Refusal(source=name, error=Failure.of(error)))
    click.get_current_context().exit(status)


def status_of(report: Report, as_json: bool) -> int:
    """Says on stderr what a program that reads the JSON would not show its user."""
    for note in report.notes if as_json else ():
        err.print(plain(note), soft_wrap=True)
    return complain(CrosscheckError(report.error.message)) if report.error else 0

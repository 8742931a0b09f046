from pathlib import Path

import click

from crosscheck.errors import InputError

# The trace of 20,000 claims is about 100 MB.
MAX_TRACE_BYTES = 250_000_000


@click.command("trace")
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path))
def command(file: Path) -> None:
    """Say whether a log is trace-compliant.

    FILE is what --trace wrote, or an export of the same lines from CloudWatch. Exits 1 and lists
    the breaches if an event that the run's path required is missing or wrong.
    """
    from crosscheck.adapters.readers.files import read_text
    from crosscheck.factcheck.trace.compliance import breaches_of
    from crosscheck.factcheck.trace.lines import parse_log
    from crosscheck.fronts.cli.console import FAILED, out, plain

    log = parse_log(read_text(file, MAX_TRACE_BYTES).split("\n"))
    if not log.runs and not log.faults:
        raise InputError(f"{file} holds no trace events. Each must be a JSON object on one line.")
    if breaches := breaches_of(log):
        for breach in breaches:
            out.print(plain(breach), soft_wrap=True)
        click.get_current_context().exit(FAILED)
    events = sum(map(len, log.runs.values()))
    out.print(f"Compliant. Runs: {len(log.runs)}. Events: {events}.")

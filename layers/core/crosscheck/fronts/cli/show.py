from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.fronts.cli import options
from crosscheck.fronts.cli.exports import Exports, export_options

if TYPE_CHECKING:
    from crosscheck.runtime.model import RunState
    from crosscheck.runtime.store import Store


@click.command("show")
@click.argument("run_id", metavar="RUN")
@options.as_json
@export_options
def command(run_id: str, as_json: bool, **files: Path | None) -> None:
    """Show a stored run again. RUN is an id that `crosscheck runs` lists."""
    from crosscheck.fronts import wiring
    from crosscheck.runtime.ledger import run_state

    store = wiring.build_store(wiring.chosen_settings())
    state = run_state(store, run_id)
    options.refuse_clashes(files.values(), ())
    if state.report is None:
        raise CrosscheckError(state.error.message if state.error else "The run has not ended yet.")
    if state.kind in ("check", "verify"):
        _show_check(
            store, state, as_json, Exports(files["html"], files["docx"], files["claim_review"])
        )
    elif any(files.values()) or state.kind == "reading":
        raise InputError(f"The run {run_id} is not a check, so it has no such report.")
    else:
        _show_other(store, state, as_json)


def _show_check(store: "Store", state: "RunState", as_json: bool, exports: Exports) -> None:
    from crosscheck.adapters.writers.wording import headline
    from crosscheck.fronts.cli.console import print_json, say
    from crosscheck.fronts.cli.display import show_report, show_title
    from crosscheck.fronts.reports import shown_report

    report = shown_report(store, state)
    exports.write(store, report)
    if as_json:
        print_json(report)
        return
    show_title(headline(report.article) if report.article else state.subject)
    show_report(report)
    if report.error:
        say(f"This run failed. {report.error.message}", style="red")


def _show_other(store: "Store", state: "RunState", as_json: bool) -> None:
    from crosscheck.fronts.cli.console import print_json
    from crosscheck.fronts.cli.display import show_filing
    from crosscheck.fronts.cli.fusion_display import show_fusion
    from crosscheck.fronts.reports import shown_filing, stored_report
    from crosscheck.fusion.report import FusionReport

    if state.kind == "analysis":
        (print_json if as_json else show_filing)(shown_filing(store, state))
    else:
        (print_json if as_json else show_fusion)(stored_report(state, FusionReport))

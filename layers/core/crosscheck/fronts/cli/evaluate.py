from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.fronts.cli import options

if TYPE_CHECKING:
    from crosscheck.factcheck.aggregate.evaluation import Evaluation


@click.command("evaluate")
@click.argument("claims", type=click.Path(allow_dash=True, path_type=Path))
@options.evidence
@options.search
@options.engine
@options.as_json
def command(
    claims: Path, evidence: options.Evidence, search: str | None, engine: str | None, as_json: bool
) -> None:
    """Score an engine on your own labelled claims.

    CLAIMS is JSON Lines or CSV with a claim and a label: supported, refuted, conflicting or
    insufficient.
    """
    from crosscheck.adapters.readers.claims import read_claim_rows
    from crosscheck.factcheck.aggregate.evaluation import LABELS, evaluate, label_of
    from crosscheck.fronts.cli.console import print_json, showing_progress
    from crosscheck.fronts.python.check import verify

    rows = read_claim_rows(claims)
    labels = {}
    for given, fields in rows:
        if (label := label_of(str(fields.get("label")))) is None:
            raise InputError(f"{claims}: claim {given.id!r} needs a label: {', '.join(LABELS)}.")
        labels[given.id] = label
    with showing_progress() as show:
        given_claims = [given for given, _ in rows]
        report = verify(
            given_claims, evidence=evidence, search=search, engine=engine, progress=show
        )
    if report.error:
        raise CrosscheckError(report.error.message)
    (print_json if as_json else _show)(evaluate(report, labels))


def _show(evaluation: "Evaluation") -> None:
    from rich.table import Table

    from crosscheck.fronts.cli.console import out
    from crosscheck.fronts.cli.display import spending

    table = Table("label \\ verdict", *evaluation.confusion["supported"], box=None)
    for label, verdicts in evaluation.confusion.items():
        table.add_row(label, *map(str, verdicts.values()))
    out.print(table)
    right = evaluation.right_when_decided
    out.print(
        f"\nClaims: {evaluation.claims}. Accuracy: {evaluation.accuracy:.2f}."
        f" Macro-F1: {evaluation.macro_f1:.2f}.\nDecided: {evaluation.decided:.2f}."
        f" Right when decided: {'none decided' if right is None else f'{right:.2f}'}."
        f" Opposite verdict: {evaluation.opposite:.2f}.\n{spending(evaluation.usage)}"
    )

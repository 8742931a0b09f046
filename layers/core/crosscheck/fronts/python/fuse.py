"""`fuse`, for programs."""

import os
from collections.abc import Sequence
from pathlib import Path

from crosscheck.adapters.readers.checklists import ColumnChoice, read_checklists
from crosscheck.adapters.readers.decisions import read_decisions
from crosscheck.fronts import wiring
from crosscheck.fronts.wiring.fusions import fusion_services
from crosscheck.fusion.checklist import Checklist
from crosscheck.fusion.pairs import Decision
from crosscheck.fusion.report import FusionReport
from crosscheck.fusion.stages import open_fusion, run_fusion
from crosscheck.runtime.ledger import ABANDONED_SECONDS, failed_on_error

File = str | os.PathLike[str]


def fuse(
    doc1: File | Checklist,
    doc2: File | Checklist,
    *,
    decisions: File | Sequence[Decision] | None = None,
    question_column: ColumnChoice = None,
    engine: str | None = None,
) -> FusionReport:
    """Fuse two checklists. The auditor's `decisions` overrule the engine.

    Bad input, a bad setting and a provider that answers no call raise a `CrosscheckError`.
    """
    settings = wiring.chosen_settings(engine=engine)
    paths = [Path(doc) for doc in (doc1, doc2) if not isinstance(doc, Checklist)]
    read = iter(read_checklists(paths, question_column=question_column))
    first, second = (doc if isinstance(doc, Checklist) else next(read) for doc in (doc1, doc2))
    if isinstance(decisions, str | os.PathLike):
        decisions = read_decisions(Path(decisions))
    store = wiring.build_store(settings)
    run = open_fusion(store, first, second, decisions or (), timeout_seconds=ABANDONED_SECONDS)
    with failed_on_error(store, run):
        services = fusion_services(settings, wiring.build_services(settings, store, run))
    return run_fusion(services)

"""Claims, stored in the batches that search and audit work on."""

from collections.abc import Sequence

from crosscheck.factcheck.coverage.model import Claim
from crosscheck.record import Record
from crosscheck.runtime.folder import Folder
from crosscheck.runtime.services import Services

# One model call audits a batch. With the analysis, the claims and a repair, 20 claims take seven.
CLAIMS_PER_BATCH = 5


class Plan(Record):
    """The batches to search and audit. It holds numbers only, so a state can carry it."""

    batches: tuple[int, ...]
    complete: bool = True
    """False when anchors are unaccounted for: the run stops before any search."""


class _Batch(Record):
    claims: tuple[Claim, ...]


def store_batches(files: Folder, claims: Sequence[Claim]) -> Plan:
    starts = range(0, len(claims), CLAIMS_PER_BATCH)
    for number, start in enumerate(starts):
        batch = _Batch(claims=tuple(claims[start : start + CLAIMS_PER_BATCH]))
        files.create(f"claims-{number}", batch)
    return files.create("plan", Plan(batches=tuple(range(len(starts)))))


def load_plan(services: Services) -> Plan:
    return services.files.require("plan", Plan)


def load_batch(services: Services, batch: int) -> tuple[Claim, ...]:
    return services.files.require(f"claims-{batch}", _Batch).claims

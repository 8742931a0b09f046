"""What the audit said of each claim, as the store keeps it."""

from crosscheck.analysis.contract import EngineInfo
from crosscheck.audit.labels import ClaimAudit
from crosscheck.record import Record
from crosscheck.runs.services import Services
from crosscheck.search.results import Unchecked


class Audited(Record):
    audit: ClaimAudit
    engine: EngineInfo


class AuditedBatch(Record):
    outcomes: tuple[Audited | Unchecked, ...]
    """One per claim, in the batch's order."""


def load_audits(services: Services, batch: int) -> tuple[Audited | Unchecked, ...]:
    return services.files.require(f"audit-{batch}", AuditedBatch).outcomes

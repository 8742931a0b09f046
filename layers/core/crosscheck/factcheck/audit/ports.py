"""What the audit stage asks of an engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from crosscheck.factcheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.runtime.engines import Answer
from crosscheck.runtime.services import Services


class Auditor(Protocol):
    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        """Label each claim and its sources. A claim that is left out counts as a failed audit."""


@dataclass(frozen=True)
class AuditServices(Services):
    auditor: Auditor

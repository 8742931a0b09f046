"""The report of a check."""

from crosscheck.factcheck.aggregate.findings import ClaimResult, Rgba
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.coverage.model import AnchorAccount
from crosscheck.record import Record
from crosscheck.runtime.budget import Usage
from crosscheck.runtime.model import EndStatus, Failure


class Report(Record):
    run_id: str
    status: EndStatus
    reused: bool = False
    analysis: CanonicalAnalysis | None = None
    """Absent when the run was given claims, or failed before it had an analysis."""
    article: Article | None = None
    anchors: tuple[AnchorAccount, ...] = ()
    claims: tuple[ClaimResult, ...] = ()
    rgba: Rgba
    usage: Usage
    notes: tuple[str, ...] = ()
    """What a reader should know before trusting the verdicts."""
    error: Failure | None = None

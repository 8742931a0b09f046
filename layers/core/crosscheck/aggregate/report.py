"""The report of a check."""

from crosscheck.aggregate.findings import ClaimResult, Rgba
from crosscheck.analysis.contract import CanonicalAnalysis
from crosscheck.article.model import Article
from crosscheck.coverage.model import AnchorAccount
from crosscheck.record import Record
from crosscheck.runs.budget import Usage
from crosscheck.runs.model import EndStatus, Failure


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

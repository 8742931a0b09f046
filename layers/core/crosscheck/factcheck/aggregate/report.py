"""The report of a check."""

from crosscheck.factcheck.aggregate.editor_work import EditorWork
from crosscheck.factcheck.aggregate.findings import ClaimResult, Rgba
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis, PageChange, Withdrawal
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.coverage.model import AnchorAccount
from crosscheck.factcheck.sources.model import EvidenceFile, LinkResult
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
    withdrawal: Withdrawal | None = None
    """Of `analysis` itself if their `urlHash` is the same, else of the one that it replaces."""
    page_change: PageChange | None = None
    """If set, `analysis` is of the new text, and is filed under that text's own hash."""
    evidence_files: tuple[EvidenceFile, ...] = ()
    """Every file and link that was offered as evidence."""
    links: tuple[LinkResult, ...] = ()
    editor: EditorWork | None = None
    """Filled in when the report is shown."""

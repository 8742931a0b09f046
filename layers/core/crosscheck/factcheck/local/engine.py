"""The local analyst, claim extractor and auditor. Each is imported when it is first asked for."""

from collections.abc import Sequence

from crosscheck.factcheck.analysis.contract import AnalysisResult
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.factcheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.runtime.budget import Meter, Usage
from crosscheck.runtime.engines import LOCAL, Answer


class LocalCheckEngine:
    """Each task counts as one model call, at no cost."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        from crosscheck.factcheck.local.analysis import analyse

        self._meter.reserve(Usage(model_calls=1))
        return Answer(analyse(article), LOCAL)

    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        from crosscheck.factcheck.local.claims import extract_claims

        self._meter.reserve(Usage(model_calls=1))
        return Answer(extract_claims(article, anchors), LOCAL)

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        from crosscheck.factcheck.local.claims import fill_gaps

        self._meter.reserve(Usage(model_calls=1))
        return Answer(fill_gaps(article, missing), LOCAL)

    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        from crosscheck.factcheck.local.audit import audit

        self._meter.reserve(Usage(model_calls=1))
        return Answer(audit(cases), LOCAL)

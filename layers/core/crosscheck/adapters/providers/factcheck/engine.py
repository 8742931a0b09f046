"""The analyst, claim extractor and auditor, as jobs for a chat model."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.adapters.providers.caller import Caller
from crosscheck.adapters.providers.chat import ask
from crosscheck.adapters.providers.factcheck.analysis import AnalysisJob, analyse
from crosscheck.adapters.providers.factcheck.audit import AuditJob, joined_audits
from crosscheck.adapters.providers.factcheck.claims import ClaimsJob, joined_claims
from crosscheck.adapters.providers.tasks import Task
from crosscheck.factcheck.analysis.contract import AnalysisResult
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.factcheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.runtime.engines import Answer


@dataclass(frozen=True)
class RemoteCheckEngine:
    chat: Caller

    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        job = AnalysisJob(article.title, article.text, rejected)
        return self.chat.answer(analyse(self.chat, job))

    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        job = ClaimsJob(Task.CLAIMS, article.title, article.text, anchors)
        return self.chat.answer(joined_claims(ask(self.chat, job)))

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        job = ClaimsJob(Task.GAPFILL, article.title, article.text, missing, claims)
        return self.chat.answer(joined_claims(ask(self.chat, job)))

    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        parts = ask(self.chat, AuditJob(cases)) if cases else []
        return self.chat.answer(joined_audits(parts))

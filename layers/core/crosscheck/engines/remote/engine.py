"""Every task of the engine port, done by a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from crosscheck.analysis.contract import AnalysisResult, EngineInfo
from crosscheck.article.model import Article
from crosscheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.engines.remote.analysis import AnalysisJob, analyse
from crosscheck.engines.remote.audit import AuditJob, joined_audits
from crosscheck.engines.remote.caller import Caller
from crosscheck.engines.remote.chat import ask
from crosscheck.engines.remote.claims import ClaimsJob, joined_claims
from crosscheck.engines.remote.pairs import PairsJob
from crosscheck.engines.tasks import Task
from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.ports.engine import Answer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")


@dataclass(frozen=True)
class RemoteEngine:
    chat: Caller
    embedder: Caller | None

    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        job = AnalysisJob(article.title, article.text, rejected)
        return _answer(self.chat, analyse(self.chat, job))

    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        job = ClaimsJob(Task.CLAIMS, article.title, article.text, anchors)
        return _answer(self.chat, joined_claims(ask(self.chat, job)))

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        job = ClaimsJob(Task.GAPFILL, article.title, article.text, missing, claims)
        return _answer(self.chat, joined_claims(ask(self.chat, job)))

    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        parts = ask(self.chat, AuditJob(cases)) if cases else []
        return _answer(self.chat, joined_audits(parts))

    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]] | None":
        if self.embedder is None:
            return None
        from crosscheck.engines.remote.embeddings import embed

        return _answer(self.embedder, embed(self.embedder, texts))

    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        parts = ask(self.chat, PairsJob(pairs)) if pairs else []
        return _answer(self.chat, [judgement for part in parts for judgement in part])


def _answer(caller: Caller, value: T) -> Answer[T]:
    model = caller.model
    return Answer(value, EngineInfo(id=model.provider, kind="remote", modelName=model.name))

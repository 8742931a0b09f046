"""The local engine. A task's module is imported when the task is first asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crosscheck.analysis.contract import AnalysisResult, EngineInfo
from crosscheck.article.model import Article
from crosscheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.ports.engine import Answer
from crosscheck.runs.budget import Meter, Usage

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LOCAL = EngineInfo(id="local", kind="local", modelName="crosscheck-local-1")


class LocalEngine:
    """Each task counts as one model call, at no cost."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        from crosscheck.engines.local.analysis import analyse

        self._count_call()
        return Answer(analyse(article), LOCAL)

    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        from crosscheck.engines.local.claims import extract_claims

        self._count_call()
        return Answer(extract_claims(article, anchors), LOCAL)

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        from crosscheck.engines.local.claims import fill_gaps

        self._count_call()
        return Answer(fill_gaps(article, missing), LOCAL)

    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        from crosscheck.engines.local.audit import audit

        self._count_call()
        return Answer(audit(cases), LOCAL)

    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]]":
        from crosscheck.engines.local.models import embed

        self._count_call()
        return Answer(embed(texts), LOCAL)

    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        from crosscheck.engines.local.pairs import judge_pairs

        self._count_call()
        return Answer(judge_pairs(pairs), LOCAL)

    def _count_call(self) -> None:
        self._meter.reserve(Usage(model_calls=1))

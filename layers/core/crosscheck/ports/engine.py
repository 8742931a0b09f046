"""The engine port. It speaks in tasks, so an engine need not be a chat model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from crosscheck.analysis.contract import AnalysisResult, EngineInfo
from crosscheck.article.model import Article
from crosscheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.fusion.pairs import Judgement, Pair

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T
    engine: EngineInfo
    """The engine that really answered."""
    fallback: bool = False


class Engine(Protocol):
    """Each task raises `EngineError` or `BudgetError` when it cannot answer."""

    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        """Summarise and tabulate bias. `rejected` names what an earlier answer invented."""

    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        """List the claims, and cite or skip every anchor."""

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        """Add claims or skips for the anchors that `claims` left out."""

    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        """Label each claim and its sources. A claim that is left out counts as a failed audit."""

    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]] | None":
        """A unit vector per text, or None if the provider has no embeddings."""

    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        """One judgement per pair, in order."""

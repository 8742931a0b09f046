"""An engine that turns to a second one when the first has failed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from crosscheck.analysis.contract import AnalysisResult
from crosscheck.article.model import Article
from crosscheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.engines.tasks import Task
from crosscheck.errors import EngineError
from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.outbound.failure import CallError
from crosscheck.ports.engine import Answer, Engine
from crosscheck.trace.events import CallFailed, FallbackUsed, Tracer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

A = TypeVar("A", bound=Answer[object] | None)


@dataclass(frozen=True)
class Provider:
    name: str
    engine: Engine


@dataclass(frozen=True)
class FallbackEngine:
    """A task goes to the fallback whole, so one answer never mixes two engines' work.

    A `BudgetError` is not a failure of the provider, and passes through.
    """

    primary: Provider
    fallback: Provider
    trace: Tracer

    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        return self._either(Task.ANALYSIS, lambda engine: engine.analyse(article, rejected))

    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        return self._either(Task.CLAIMS, lambda engine: engine.extract_claims(article, anchors))

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        return self._either(Task.GAPFILL, lambda engine: engine.fill_gaps(article, missing, claims))

    def audit(self, cases: Sequence[AuditCase]) -> Answer[Sequence[ClaimAudit]]:
        return self._either(Task.AUDIT, lambda engine: engine.audit(cases))

    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]] | None":
        return self._either(Task.EMBED, lambda engine: engine.embed(texts))

    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        return self._either(Task.PAIRS, lambda engine: engine.judge_pairs(pairs))

    def _either(self, task: Task, work: Callable[[Engine], A]) -> A:
        try:
            return self._ask(self.primary, task, work)
        except EngineError as error:
            first = error
        self.trace.emit(
            FallbackUsed(
                task_name=task,
                primary_provider=self.primary.name,
                fallback_provider=self.fallback.name,
                failure_kind=first.kind,
            )
        )
        try:
            answer = self._ask(self.fallback, task, work)
        except EngineError as second:
            message = f"{first} CROSSCHECK_FALLBACK failed too: {second}"
            raise EngineError(message, second.kind) from None
        return answer if answer is None else replace(answer, fallback=True)

    def _ask(self, provider: Provider, task: Task, work: Callable[[Engine], A]) -> A:
        try:
            return work(provider.engine)
        except EngineError as error:
            if not isinstance(error, CallError):  # A remote call has traced its own attempts.
                self.trace.emit(
                    CallFailed(
                        task_name=task, provider=provider.name, failure_kind=error.kind, attempt=1
                    )
                )
            raise

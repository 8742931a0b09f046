"""An engine that turns to a second one when the first has failed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import methodcaller

from crosscheck.adapters.outbound.failure import CallError
from crosscheck.adapters.providers.tasks import Task
from crosscheck.errors import EngineError
from crosscheck.runtime.engines import Answer
from crosscheck.runtime.trace import CallFailed, FallbackUsed, Tracer

_Work = Callable[[object], Answer[object] | None]

# The methods of both jobs' ports, each with its name in the trace.
_TASKS = {
    "analyse": Task.ANALYSIS,
    "extract_claims": Task.CLAIMS,
    "fill_gaps": Task.GAPFILL,
    "audit": Task.AUDIT,
    "embed": Task.EMBED,
    "judge_pairs": Task.PAIRS,
}


@dataclass(frozen=True)
class Provider:
    name: str
    engine: object


@dataclass(frozen=True)
class FallbackEngine:
    """A task goes to the fallback whole, so one answer never mixes two engines' work.

    A `BudgetError` is not a failure of the provider, and passes through.
    """

    primary: Provider
    fallback: Provider
    trace: Tracer

    def __getattr__(self, method: str) -> Callable[..., Answer[object] | None]:
        if method not in _TASKS:
            raise AttributeError(method)
        return lambda *given: self._either(_TASKS[method], methodcaller(method, *given))

    def _either(self, task: Task, work: _Work) -> Answer[object] | None:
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

    def _ask(self, provider: Provider, task: Task, work: _Work) -> Answer[object] | None:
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

"""Calls one model: within the budget and the limit on concurrency, with retries, all traced."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from crosscheck.adapters.outbound.failure import CallError
from crosscheck.adapters.outbound.retries import slots, with_retries
from crosscheck.adapters.providers.job import tokens
from crosscheck.adapters.providers.models import Model
from crosscheck.adapters.providers.reservations import Reservations
from crosscheck.adapters.providers.tasks import Task
from crosscheck.adapters.providers.transport import Reply, Transport
from crosscheck.adapters.settings import Settings
from crosscheck.errors import BudgetError, EngineError
from crosscheck.runtime.budget import Meter, Usage
from crosscheck.runtime.engines import Answer, EngineInfo
from crosscheck.runtime.trace import CallFailed, Tracer

A = TypeVar("A")
T = TypeVar("T")


class Caller:
    def __init__(
        self, model: Model, transport: Transport, settings: Settings, meter: Meter, trace: Tracer
    ) -> None:
        self.model = model
        self.transport = transport
        self.settings = settings
        self.trace = trace
        self._meter = meter
        self._reservations = Reservations(meter)

    def retried(self, task: Task, attempt: Callable[[], T]) -> T:
        def traced(number: int) -> T:
            try:
                return attempt()
            except EngineError as error:
                self.trace.emit(
                    CallFailed(
                        task_name=task,
                        provider=self.model.id,
                        failure_kind=error.kind,
                        attempt=number,
                    )
                )
                if isinstance(error, CallError):
                    raise
                message = f"{self.model.id} gave no usable answer. {error}"
                advice = f"Try another model in {self.model.setting}."
                raise CallError(f"{message} {advice}", error.kind) from None

        return with_retries(traced, self.settings.retry_seconds)

    def metered(self, send: Callable[[], Reply[T]], sent: str, most_output: int) -> Reply[T]:
        """Reserves the most that the call can use, and then settles for what it did."""
        self._require_price()
        estimate = self.model.usage(tokens(sent), most_output)
        with slots("models", self.settings.concurrency), self._reservations.holding(estimate):
            try:
                reply = send()
            except CallError as error:
                if error.kind != "timeout":  # A call that we gave up on may be billed in full.
                    self._meter.settle(estimate, Usage(model_calls=1))
                raise
            read = reply.input_tokens or estimate.input_tokens
            written = reply.output_tokens
            if written is None:
                written = min(tokens(str(reply.value)), most_output)
            self._meter.settle(estimate, self.model.usage(read, written))
        return reply

    def answer(self, value: T) -> Answer[T]:
        engine = EngineInfo(id=self.model.provider, kind="remote", modelName=self.model.name)
        return Answer(value, engine)

    def each(self, work: Callable[[A], T], items: Sequence[A]) -> list[T]:
        """Concurrently. The first error cancels what has not begun."""
        if len(items) == 1:  # In this thread, where Ctrl-C can interrupt it.
            return [work(items[0])]
        with ThreadPoolExecutor(self.settings.concurrency) as pool:
            return list(pool.map(work, items))

    def _require_price(self) -> None:
        capped = any(caps.cost_usd is not None for caps in self._meter.caps)
        if capped and self.model.input_price is None:
            raise BudgetError(
                "A cap on cost (CROSSCHECK_MAX_COST_USD, or a batch's budget) cannot be kept:"
                f" {self.model.id} has no known price. Give its input_price and output_price in"
                " CROSSCHECK_MODEL_FILE."
            )

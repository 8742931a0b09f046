"""Calls one model: within the budget and the limit on concurrency, with retries, all traced."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from crosscheck.adapters.outbound.failure import CallError
from crosscheck.adapters.outbound.retries import slots, with_retries
from crosscheck.adapters.providers.job import tokens
from crosscheck.adapters.providers.models import Model
from crosscheck.adapters.providers.tasks import Task
from crosscheck.adapters.providers.transport import Reply, Transport
from crosscheck.adapters.settings import Settings
from crosscheck.errors import BudgetError, EngineError, FailureKind
from crosscheck.runtime.budget import Meter, Usage
from crosscheck.runtime.concurrency import each, seconds_left
from crosscheck.runtime.engines import Answer, EngineInfo
from crosscheck.runtime.trace import CallFailed, Tracer

A = TypeVar("A")
T = TypeVar("T")

# What a provider adds to a prompt: roles, the schema, and its own words on using a tool.
FRAMING_TOKENS = 1000


class Caller:
    def __init__(
        self, model: Model, transport: Transport, settings: Settings, meter: Meter, trace: Tracer
    ) -> None:
        self.model = model
        self.transport = transport
        self.settings = settings
        self.trace = trace
        self._meter = meter

    def retried(self, task: Task, attempt: Callable[[], T]) -> T:
        def traced(number: int) -> T:
            try:
                return attempt()
            except EngineError as error:
                self.note_failure(task, error.kind, number)
                if isinstance(error, CallError):
                    raise
                message = f"{self.model.id} gave no usable answer. {error}"
                advice = f"Try another model in {self.model.setting}."
                raise CallError(f"{message} {advice}", error.kind) from None

        return with_retries(traced, self.settings.retry_seconds)

    def note_failure(self, task: Task, kind: FailureKind, attempt: int) -> None:
        self.trace.emit(
            CallFailed(task_name=task, provider=self.model.id, failure_kind=kind, attempt=attempt)
        )

    def metered(self, send: Callable[[], Reply[T]], sent: str, most_output: int) -> Reply[T]:
        """Reserve the most that the call can use, and then settle for what it did."""
        self._require_price()
        # No tokenizer makes more than a token of a byte, so no number of calls can pass a cap.
        most = self.model.usage(len(sent.encode()) + FRAMING_TOKENS, most_output)
        patience = min(self.settings.model_timeout_seconds, seconds_left())
        with slots("models", self.settings.concurrency), self._meter.holding(most, patience):
            try:
                reply = send()
            except CallError as error:
                # A call that we gave up on may be billed in full.
                billed = self.model.usage(tokens(sent), most_output)
                self._meter.settle(
                    most, billed if error.kind == "timeout" else Usage(model_calls=1)
                )
                raise
            written = reply.output_tokens
            if written is None:
                written = min(tokens(str(reply.value)), most_output)
            self._meter.settle(most, self.model.usage(reply.input_tokens or tokens(sent), written))
        return reply

    def answer(self, value: T) -> Answer[T]:
        engine = EngineInfo(id=self.model.provider, kind="remote", modelName=self.model.name)
        return Answer(value, engine)

    def each(self, work: Callable[[A], T], items: Sequence[A]) -> list[T]:
        return each(work, items, self.settings.concurrency)

    def _require_price(self) -> None:
        capped = any(caps.cost_usd is not None for caps in self._meter.caps)
        if capped and self.model.input_price is None:
            raise BudgetError(
                "A cap on cost (CROSSCHECK_MAX_COST_USD, or a batch's budget) cannot be kept:"
                f" {self.model.id} has no known price. Give its input_price and output_price in"
                " CROSSCHECK_MODEL_FILE."
            )

"""What a trace is made of, and the contract's three events about calls to a model."""

from typing import ClassVar, Protocol

from pydantic import Field, NonNegativeInt

from crosscheck.errors import FailureKind
from crosscheck.record import Record


class Event(Record):
    event: ClassVar[str]


class Tracer(Protocol):
    def emit(self, event: Event) -> None:
        """Log an event now."""

    def flush(self) -> None:
        """Store the lines logged since the last flush."""


class MissingInstructions(Event):
    event = "claim_extraction.guard.missing_instructions"
    task_name: str
    injected_default: bool
    provider: str
    instructions_chars_before: NonNegativeInt


class CallFailed(Event):
    event = "llm.call.failed"
    task_name: str
    provider: str
    failure_kind: FailureKind
    attempt: int = Field(ge=1)


class FallbackUsed(Event):
    event = "llm.fallback.used"
    task_name: str
    primary_provider: str
    fallback_provider: str
    failure_kind: FailureKind

"""Which engine answered a task, and what that engine can do."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from crosscheck.record import Record

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Capabilities:
    """What sets an engine apart from a language model, which has the defaults."""

    english_only: bool = False
    first_pass: bool = False
    """Small models and rules, whose reader should be told to check their work."""
    unrelated_cosine: float | None = None
    """What its embeddings give two unrelated texts, if we have measured them."""


_CAPABILITIES = {"local": Capabilities(english_only=True, first_pass=True, unrelated_cosine=0.5)}


class EngineInfo(Record):
    id: str
    kind: Literal["remote", "local"]
    modelName: str  # noqa: N815

    @property
    def capabilities(self) -> Capabilities:
        return _CAPABILITIES.get(self.id, Capabilities())


LOCAL = EngineInfo(id="local", kind="local", modelName="crosscheck-local-1")


@dataclass(frozen=True)
class Answer(Generic[T]):
    """What an engine's task returns. One that cannot raises `EngineError` or `BudgetError`."""

    value: T
    engine: EngineInfo
    """The engine that really answered."""
    fallback: bool = False

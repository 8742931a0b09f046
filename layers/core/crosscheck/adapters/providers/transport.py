"""What the remote engine asks of a provider."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from crosscheck.errors import FailureKind

T = TypeVar("T")

Schema = dict[str, Any]
Vectors = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Prompt:
    name: str
    instructions: str
    data: str
    schema: Schema
    max_output_tokens: int


@dataclass(frozen=True)
class Reply(Generic[T]):
    value: T
    input_tokens: int | None = None
    output_tokens: int | None = None
    """None when the provider does not say."""
    stopped: FailureKind | None = None
    """Why the model did not finish. Such a reply is billed all the same."""


class Transport(Protocol):
    """A method makes one attempt, and raises `CallError` if the provider gives no reply."""

    @property
    def secrets(self) -> Sequence[str]:
        """What must not be repeated, should a reply hold it."""

    def chat(self, prompt: Prompt) -> Reply[str]: ...

    def embed(self, texts: Sequence[str]) -> Reply[Vectors]: ...

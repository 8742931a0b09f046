"""The bodies of a fusion's requests. Their docstrings appear in the OpenAPI document."""

from pydantic import Field

from crosscheck.fronts.api.schemas import ChecklistFile, Message
from crosscheck.fusion.pairs import Decision


class FusionRequest(Message):
    doc1: ChecklistFile
    doc2: ChecklistFile
    question_column: str | None = None
    """The header of the column that holds the questions, where that is ambiguous."""
    decisions: tuple[Decision, ...] = ()


class DecisionsRequest(Message):
    decisions: tuple[Decision, ...] = Field(min_length=1)
    """They add to the run's earlier decisions, and replace those on the same pair."""

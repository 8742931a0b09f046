"""What a batch may do, and what it did."""

from typing import Literal

from pydantic import Field

from crosscheck.factcheck.aggregate.findings import Verdict
from crosscheck.record import Record
from crosscheck.runtime.model import EndStatus

BATCHES = "batches"


class BatchLimits(Record):
    kind: Literal["analysis", "check"] = "analysis"
    max_articles: int = Field(default=20, ge=1, le=1000)
    max_running: int = Field(default=4, ge=1, le=64)
    max_cost_usd: float = Field(default=1.0, ge=0)


class FeedOutcome(Record):
    feed: str
    urls: int = 0
    error: str | None = None


class ArticleOutcome(Record):
    url: str
    status: EndStatus | Literal["running"]
    run_id: str | None = None
    error: str | None = None
    cost_usd: float = 0
    verdicts: dict[Verdict, int] = Field(default_factory=dict)
    """How many claims got each verdict, in a batch of checks."""


class BatchSummary(Record):
    batch_id: str
    started: int
    """Milliseconds since the epoch."""
    feeds: tuple[FeedOutcome, ...]
    articles: tuple[ArticleOutcome, ...]
    skipped: int
    """Already filed, or refused within the last week."""
    deferred: int
    """Left for the next batch by a limit on articles, spend or time."""
    cost_usd: float

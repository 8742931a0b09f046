"""What the sources on the web have in common."""

import hashlib
from collections.abc import Callable
from typing import Protocol, TypeVar

from crosscheck.adapters.outbound.failure import CallError
from crosscheck.adapters.outbound.retries import slots, with_retries
from crosscheck.errors import SearchError
from crosscheck.factcheck.search.model import Source
from crosscheck.factcheck.search.ports import EvidenceSource
from crosscheck.runtime.concurrency import stop_if_interrupted

T = TypeVar("T")

# An advanced search takes a few seconds.
TIMEOUT_SECONDS = 30


class WebSource(EvidenceSource, Protocol):
    @property
    def url(self) -> str:
        """Where it is served."""


def called(service: str, attempt: Callable[[], T], at_once: int, first_wait: float) -> T:
    """Within the service's limit on concurrency, and with retries."""

    def in_turn(_: int) -> T:
        with slots(service, at_once):
            stop_if_interrupted()
            return attempt()

    try:
        return with_retries(in_turn, first_wait)
    except CallError as error:
        raise SearchError(str(error)) from None


def web_source(url: str, title: str, text: str, relevance: float) -> Source:
    source_id = "web-" + hashlib.sha256(f"{url}\n{text}".encode()).hexdigest()[:12]
    share = round(min(max(relevance, 0), 1), 4)
    return Source(source_id=source_id, url=url, title=title, text=text, relevance=share)

"""What the search stage asks of the outside world."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from crosscheck.factcheck.search.model import SearchRequest, Source
from crosscheck.runtime.services import Services


class EvidenceSource(Protocol):
    @property
    def name(self) -> str:
        """How a report refers to it."""

    @property
    def trusted_domains(self) -> Sequence[str]:
        """The domains that a search keeps to unless `any_domain` is set. Empty for no limit."""

    def search(self, request: SearchRequest) -> Sequence[Source]:
        """The best passages first. Raises `SearchError` or `BudgetError`.

        The search stage counts the call. A source that charges reserves its own credits.
        """


@dataclass(frozen=True)
class SearchServices(Services):
    evidence: EvidenceSource

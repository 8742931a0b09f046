"""The evidence port."""

from collections.abc import Sequence
from typing import Protocol

from crosscheck.search.model import SearchRequest, Source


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

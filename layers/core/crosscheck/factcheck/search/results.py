"""What the search found for each claim, as the store keeps it."""

from typing import Literal

from crosscheck.errors import BudgetError, CrosscheckError
from crosscheck.factcheck.search.model import Source
from crosscheck.record import Record
from crosscheck.runtime.services import Services


class Unchecked(Record):
    """Why a claim could not be checked. This is never a finding about the claim."""

    cause: Literal["budget", "search_failed", "audit_failed"]
    message: str

    @classmethod
    def of(
        cls, error: CrosscheckError, cause: Literal["search_failed", "audit_failed"]
    ) -> "Unchecked":
        return cls(cause="budget" if isinstance(error, BudgetError) else cause, message=str(error))


class ClaimSearch(Record):
    claim_id: str
    sources: tuple[Source, ...] = ()
    """Those that passed the gate, best first."""
    off_topic: int = 0
    own_copies: int = 0
    """How many results were set aside, as about something else or as the article itself."""
    copy_name: str = ""
    """The first of those copies."""
    unchecked: Unchecked | None = None


class SearchedBatch(Record):
    searches: tuple[ClaimSearch, ...]
    """One per claim, in the batch's order."""


def load_searches(services: Services, batch: int) -> tuple[ClaimSearch, ...]:
    return services.files.require(f"search-{batch}", SearchedBatch).searches

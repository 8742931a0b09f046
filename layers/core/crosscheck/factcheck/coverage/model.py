"""Anchors, claims, and how the one accounts for the other."""

from typing import Literal

from crosscheck.factcheck.trace.enums import AnchorKind
from crosscheck.record import Record

SkipReason = Literal["not_a_fact", "duplicate", "malformed", "navigation", "boilerplate"]


class Anchor(Record):
    """A date, number or quotation that the report must account for."""

    anchor_id: str
    """`t1`, `n1` or `q1`: the kind's initial, and a count in reading order."""
    kind: AnchorKind
    start: int
    end: int
    text: str


class ClaimDraft(Record):
    """A claim as an engine proposes it. Code checks it before it becomes a `Claim`."""

    text: str
    """Stands alone: pronouns resolved, attribution kept."""
    passage: str
    """The words of the article that it comes from, verbatim."""
    anchor_ids: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    search_terms: tuple[str, ...] = ()
    checkable: bool = True
    """False for an opinion or a prediction, which is audited but never searched."""


class Skip(Record):
    anchor_id: str
    reason: SkipReason


class Extraction(Record):
    claims: tuple[ClaimDraft, ...] = ()
    skips: tuple[Skip, ...] = ()


class Claim(Record):
    claim_id: str
    text: str
    language: str = "en"
    entities: tuple[str, ...] = ()
    context_entities: tuple[str, ...] = ()
    """Inherited from the article by a claim too bare to search for alone."""
    search_terms: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    """The text of its time anchors."""
    anchor_ids: tuple[str, ...] = ()
    checkable: bool = True
    start: int | None = None
    end: int | None = None
    """Its place in the article. A claim that the user gave has none."""


class AnchorAccount(Anchor):
    """An anchor, and what became of it."""

    status: Literal["covered", "skipped", "missing"]
    claim_ids: tuple[str, ...] = ()
    skip_reason: SkipReason | None = None


class Coverage(Record):
    anchors: tuple[AnchorAccount, ...]
    claims: tuple[Claim, ...]
    warnings: tuple[str, ...] = ()
    """What the engine got wrong or left out, for the report's notes."""

    @property
    def complete(self) -> bool:
        return all(anchor.status != "missing" for anchor in self.anchors)

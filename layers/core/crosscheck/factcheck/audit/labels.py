"""What an engine says about a claim and its sources. It labels; code does the scoring."""

from collections.abc import Mapping
from typing import Literal

from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.model import Source
from crosscheck.factcheck.trace.enums import AssertionStrength, PredicateType
from crosscheck.record import Record, Share

RiskFacet = Literal["health", "safety", "money", "legal", "civic", "reputation"]
HonestyFacet = Literal["loaded_language", "overgeneralisation", "vague_source", "missing_context"]
Stance = Literal["support", "refute", "unclear", "unrelated"]
Directness = Literal["direct", "indirect", "hearsay"]
Specificity = Literal["exact", "partial", "general"]
DetailKind = Literal["name", "number", "date", "quote", "speaker", "clause"]
DetailStatus = Literal["confirmed", "different", "unsourced"]

DIRECTNESS: Mapping[Directness, float] = {"direct": 1, "indirect": 0.7, "hearsay": 0.3}


class Fact(Record):
    """A part of a claim that is checked by itself. With its status, it becomes a `Detail`."""

    kind: DetailKind
    start: int
    end: int
    """Into the claim's text."""
    written: tuple[int, int]
    """The same words in the article, counted from the claim's start."""


class Finding(Record):
    """What one source says of one fact."""

    fact: int
    """Its place in the case's facts."""
    status: DetailStatus
    sentence: str
    """The source's deciding words. Empty for a name that it has only in another connection."""
    found: str | None = None
    note: str = ""
    weight: Share = 1
    """Set by code: 1 for its own findings, and for an engine's the confidence times directness."""


class AuditCase(Record):
    claim: Claim
    sources: tuple[Source, ...]
    """Empty when the search found nothing. The claim is labelled all the same."""
    facts: tuple[Fact, ...] = ()

    def words_of(self, fact: int) -> str:
        """Return the claim's words for one of its facts."""
        return self.claim.text[self.facts[fact].start : self.facts[fact].end]


class ClaimLabels(Record):
    predicate_type: PredicateType
    assertion_strength: AssertionStrength
    risk_facets: tuple[RiskFacet, ...] = ()
    honesty_facets: tuple[HonestyFacet, ...] = ()
    audit_confidence: Share


class EvidenceLabel(Record):
    source_id: str
    stance: Stance
    directness: Directness
    """Whether the source states it, implies it, or only reports that others say it."""
    specificity: Specificity
    """Whether it speaks of the whole claim, of a part, or only of the subject."""
    quote: str
    """Verbatim from the source's text. It may be empty unless the stance is support or refute."""
    confidence: Share
    findings: tuple[Finding, ...] = ()


class ClaimAudit(Record):
    claim_id: str
    labels: ClaimLabels
    evidence: tuple[EvidenceLabel, ...] = ()
    declined: str | None = None
    """Why the engine would not judge the evidence, such as a language that it cannot read."""

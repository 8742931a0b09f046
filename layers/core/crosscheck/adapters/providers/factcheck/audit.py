"""Labels for a batch of claims and their evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from crosscheck.adapters.providers.blocks import rows, verbatim
from crosscheck.adapters.providers.job import ParsedReply, entry_for, numbered, read_each
from crosscheck.adapters.providers.replies import outermost_object, validated
from crosscheck.adapters.providers.tasks import Task
from crosscheck.errors import EngineError
from crosscheck.factcheck.audit import labels
from crosscheck.factcheck.audit.labels import AuditCase, ClaimAudit, ClaimLabels, EvidenceLabel
from crosscheck.factcheck.search.model import Source
from crosscheck.factcheck.trace.enums import AssertionStrength, PredicateType
from crosscheck.record import Record, Share

TOKENS_PER_CLAIM = 100
TOKENS_PER_SOURCE = 120


class _Label(Record):
    """The quote comes first, so that the stance is chosen with the words in view."""

    source_id: str
    quote: str
    stance: labels.Stance
    directness: labels.Directness
    specificity: labels.Specificity
    confidence: Share


class _Audit(Record):
    claim_id: str
    predicate_type: PredicateType
    assertion_strength: AssertionStrength
    risk_facets: tuple[labels.RiskFacet, ...]
    honesty_facets: tuple[labels.HonestyFacet, ...]
    evidence: tuple[_Label, ...]
    audit_confidence: Share


class _AuditReply(Record):
    audits: tuple[_Audit, ...]


@dataclass(frozen=True)
class AuditJob:
    cases: Sequence[AuditCase]
    task = Task.AUDIT
    reply = _AuditReply

    def data(self) -> str:
        return rows("CASES", (_shown(*named) for named in numbered("c", self.cases).items()))

    def expected_tokens(self) -> int:
        return sum(TOKENS_PER_CLAIM + TOKENS_PER_SOURCE * len(case.sources) for case in self.cases)

    def read(self, reply: str) -> ParsedReply[Sequence[ClaimAudit]]:
        """A claim with one bad label is left out whole: the rest might give the wrong verdict."""
        entries = outermost_object(reply).get("audits")
        found = read_each(entries, "claim", numbered("c", self.cases), _audit)
        return ParsedReply([audit for audit in found.value if audit], found.problems)

    def halves(self) -> Sequence["AuditJob"]:
        if half := len(self.cases) // 2:
            return AuditJob(self.cases[:half]), AuditJob(self.cases[half:])
        claim, sources = self.cases[0].claim, self.cases[0].sources
        if half := len(sources) // 2:
            parts = sources[:half], sources[half:]
            return [AuditJob([AuditCase(claim=claim, sources=part)]) for part in parts]
        return ()


def joined_audits(parts: Sequence[Sequence[ClaimAudit]]) -> list[ClaimAudit]:
    """A claim whose sources were split has an audit in several parts."""
    audits: dict[str, ClaimAudit] = {}
    for audit in (audit for part in parts for audit in part):
        first = audits.setdefault(audit.claim_id, audit.model_copy(update={"evidence": ()}))
        evidence = first.evidence + audit.evidence
        audits[audit.claim_id] = first.model_copy(update={"evidence": evidence})
    return list(audits.values())


def _shown(name: str, case: AuditCase) -> JsonValue:
    sources: list[JsonValue] = [
        {"source_id": source_id, "title": source.title, "text": source.text}
        for source_id, source in numbered("s", case.sources).items()
    ]
    about: list[JsonValue] = [*case.claim.context_entities]
    return {"claim_id": name, "claim": case.claim.text, "about": about, "sources": sources}


def _audit(case: AuditCase, entry: object) -> ClaimAudit:
    found = validated(_Audit, entry)
    entries = [dict(label) for label in found.evidence]
    evidence = tuple(
        _label(source, entry_for(entries, "source_id", name))
        for name, source in numbered("s", case.sources).items()
    )
    claim_labels = ClaimLabels(
        predicate_type=found.predicate_type,
        assertion_strength=found.assertion_strength,
        risk_facets=tuple(dict.fromkeys(found.risk_facets)),
        honesty_facets=tuple(dict.fromkeys(found.honesty_facets)),
        audit_confidence=found.audit_confidence,
    )
    return ClaimAudit(claim_id=case.claim.claim_id, labels=claim_labels, evidence=evidence)


def _label(source: Source, entry: dict[str, object]) -> EvidenceLabel:
    label = EvidenceLabel.model_validate(entry)
    quote = verbatim(label.quote, source.text)
    if quote is None and label.stance in ("support", "refute"):
        message = f"The quote for {label.source_id} is not copied exactly from its text."
        raise EngineError(message, "schema")
    return label.model_copy(update={"source_id": source.source_id, "quote": quote or ""})

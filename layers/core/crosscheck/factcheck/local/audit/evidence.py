"""Labels for a claim's sources: code proposes what differs, and the stance model reads."""

from collections.abc import Sequence

from crosscheck.factcheck.audit.labels import AuditCase, EvidenceLabel, Finding, Stance
from crosscheck.factcheck.audit.sightings import sightings
from crosscheck.factcheck.local.audit.clauses import Reading
from crosscheck.factcheck.local.audit.cues import audit_cues
from crosscheck.factcheck.local.audit.differences import differences
from crosscheck.factcheck.local.audit.subjects import same_subject
from crosscheck.factcheck.local.audit.turns import as_spoken
from crosscheck.factcheck.quotes.check import check_quotations
from crosscheck.factcheck.search.model import Source
from crosscheck.text.lines import quote_for, with_antecedent

# The model reads this many sources for the clauses. Code compares the values with all of them.
MOST_READ = 3
CONFIDENCE = 0.9


def label_evidence(case: AuditCase, sources: Sequence[Source]) -> list[EvidenceLabel]:
    """Return a label for each source. They come best first, with copies last."""
    related = [source for source in sources if same_subject(case, source)]
    given = {n for s in related for n, seen in sightings(case, s).items() if seen.confirmed}
    clauses = {place for place, fact in enumerate(case.facts) if fact.kind == "clause"}
    labels, decisive = [], _has_every_value(case, related)
    for source in sources:
        if source not in related:
            labels.append(_label(source, "unrelated", ""))
            continue
        heard, found = as_spoken(case, source)
        found += differences(case, heard, given)
        if source in related[:MOST_READ]:
            found += Reading(case, heard, found, decisive).findings()
            decisive &= not clauses <= {f.fact for f in found if f.status == "confirmed"}
        labels.append(_labelled(case, source, found))
    return labels


def _has_every_value(case: AuditCase, sources: Sequence[Source]) -> bool:
    """Return whether the sources together have all that code checks, so that the clauses decide."""
    seen = [sightings(case, source).values() for source in sources]
    quoted = [check_quotations(case.claim.text, source.text) for source in sources]
    return all(any(found.given for found in each) for each in zip(*seen, strict=True)) and all(
        any(found.status == "confirmed" for found in each) for each in zip(*quoted, strict=True)
    )


def _labelled(case: AuditCase, source: Source, found: Sequence[Finding]) -> EvidenceLabel:
    claim = case.claim.text
    if different := [finding for finding in found if finding.status == "different"]:
        label = _label(source, "refute", with_antecedent(different[0].sentence, source.text))
    else:
        quote = quote_for(claim, source.text)
        label = _label(source, "support" if found else "unclear", quote)
        hearsay = audit_cues("hearsay").find
        if found and hearsay(f"{source.title} {quote}") and not hearsay(claim):
            label = label.model_copy(update={"directness": "hearsay"})
    return label.model_copy(update={"findings": tuple(found)})


def _label(source: Source, stance: Stance, quote: str) -> EvidenceLabel:
    """Return a label of a part. It becomes `exact` when code sees that no detail is left."""
    return EvidenceLabel(
        source_id=source.source_id,
        stance=stance,
        directness="direct",
        specificity="partial" if stance in ("support", "refute") else "general",
        quote=quote,
        confidence=CONFIDENCE,
    )

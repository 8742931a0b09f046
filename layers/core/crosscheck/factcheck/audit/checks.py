"""What code verifies of an engine's labels, whichever engine it is."""

from crosscheck.factcheck.audit.labels import AuditCase, ClaimAudit, EvidenceLabel
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.model import Source
from crosscheck.text.quantities import compare_quantities, quantities
from crosscheck.text.verbatim import locate


def verified(audit: ClaimAudit, case: AuditCase) -> ClaimAudit:
    """The audit with at most one label for each real source, and only real quotes."""
    sources = {source.source_id: source for source in case.sources}
    kept: dict[str, EvidenceLabel] = {}
    for label in () if audit.declined else audit.evidence:
        source = sources.get(label.source_id)
        if source and (quoted := _quoted(label, source)):
            kept.setdefault(label.source_id, _with_numbers_compared(quoted, case.claim))
    return audit.model_copy(update={"evidence": tuple(kept.values())})


def _quoted(label: EvidenceLabel, source: Source) -> EvidenceLabel | None:
    if found := locate(label.quote, source.text):
        return label.model_copy(update={"quote": found.text})
    needs_no_quote = not label.quote.strip() and label.stance in ("unclear", "unrelated")
    return label if needs_no_quote else None


def _with_numbers_compared(label: EvidenceLabel, claim: Claim) -> EvidenceLabel:
    """Models misread figures. Code can only weaken a label: it cannot tell what a figure is of."""
    claimed = quantities(claim.text, claim.language)
    if not claimed or label.stance not in ("support", "refute"):
        return label
    comparison = compare_quantities(claim.text, label.quote, claim.language)
    if label.stance == "support" and comparison == "differ":
        return label.model_copy(update={"stance": "unclear"})
    if label.stance == "support" and comparison == "absent" and label.specificity == "exact":
        return label.model_copy(update={"specificity": "partial"})
    respelled = any(quantity.span.text not in label.quote for quantity in claimed)
    if label.stance == "refute" and comparison == "agree" and respelled:
        # "$1.2 billion" against "$1,200 million" is the likeliest cause of this refutation.
        return label.model_copy(update={"stance": "unclear"})
    return label

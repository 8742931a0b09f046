"""Labels for a claim's sources."""

from collections.abc import Sequence

from crosscheck.audit.labels import EvidenceLabel, Stance
from crosscheck.coverage.model import Claim
from crosscheck.engines.local.audit.excerpts import excerpt
from crosscheck.engines.local.models import stance
from crosscheck.search.model import Source

MOST_PASSES = 3


def label_evidence(claim: Claim, sources: Sequence[Source]) -> list[EvidenceLabel]:
    read = [source for source in sources if source.relevance >= 0.3][:MOST_PASSES]
    quotes = [excerpt(claim.text, source.text) for source in read]
    pairs = [
        (f"{s.title}. {q}".lstrip(". "), claim.text) for s, q in zip(read, quotes, strict=True)
    ]
    labels = []
    for source, quote, odds in zip(read, quotes, stance(pairs), strict=True):
        side: Stance = "unclear"
        if odds.entailment > 0.7:
            side = "support"
        elif odds.contradiction > 0.95 and source.relevance > 0.9:
            side = "refute"
        labels.append(
            EvidenceLabel(
                source_id=source.source_id,
                stance=side,
                directness="direct",
                specificity="exact",
                quote=quote,
                confidence=max(odds),
            )
        )
    return labels

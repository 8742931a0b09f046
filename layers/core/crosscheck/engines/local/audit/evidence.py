"""Labels for a claim's sources."""

from collections.abc import Sequence

from crosscheck.audit.labels import EvidenceLabel
from crosscheck.coverage.model import Claim
from crosscheck.engines.local.audit.excerpts import excerpt
from crosscheck.engines.local.audit.overlap import Overlap
from crosscheck.engines.local.audit.readings import Reading
from crosscheck.engines.local.audit.statement import aligned, statement_of
from crosscheck.engines.local.models import stance
from crosscheck.search.model import Source

MOST_PASSES = 3
LEAST_RELEVANCE = 0.1
DISPUTED = 0.9


def label_evidence(claim: Claim, sources: Sequence[Source]) -> list[EvidenceLabel]:
    readings = read(claim, sources)
    labels = [reading.label() for reading in readings]
    if any(r.odds.contradiction >= DISPUTED and r.same_subject and not r.refutes for r in readings):
        labels = [
            l.model_copy(update={"confidence": l.confidence * 0.6}) if l.stance == "support" else l
            for l in labels
        ]
    return labels


def read(claim: Claim, sources: Sequence[Source]) -> list[Reading]:
    statement = statement_of(claim.text)
    chosen = [source for source in sources if source.relevance >= LEAST_RELEVANCE][:MOST_PASSES]
    quotes = [excerpt(statement.text, source.text) for source in chosen]
    overlaps = [
        Overlap(aligned(statement.text, quote), _titled(s.title, quote), _titled(s.title, s.text))
        for s, quote in zip(chosen, quotes, strict=True)
    ]
    answers = stance([(overlap.premise, overlap.statement) for overlap in overlaps])
    return [
        Reading(statement, claim.context_entities, *parts)
        for parts in zip(chosen, quotes, overlaps, answers, strict=True)
    ]


def _titled(title: str, text: str) -> str:
    """A title says what "it" and "the company" are."""
    if not (title := title.strip()):
        return text
    return f"{title} {text}" if title[-1] in ".?!" else f"{title}. {text}"

"""Labels for a claim's sources: each is read alone, and in doubt they are read together."""

from collections.abc import Sequence

from crosscheck.factcheck.audit.labels import EvidenceLabel
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.local.audit.excerpts import excerpt
from crosscheck.factcheck.local.audit.overlap import Overlap, mentions
from crosscheck.factcheck.local.audit.questions import answer_to
from crosscheck.factcheck.local.audit.readings import Reading, need_joint_reading
from crosscheck.factcheck.local.audit.statement import Statement, aligned, statement_of
from crosscheck.factcheck.search.model import Source
from crosscheck.models import stance

MOST_SOURCES = 3
LEAST_RELEVANCE = 0.1
# The best source is read even so, unless it is plainly about something else.
LEAST_RELEVANCE_OF_BEST = 0.03
# A sentence needs its neighbours. Three short excerpts together still fit the model.
ALONE_CHARS = 480
TOGETHER_CHARS = 240


def label_evidence(claim: Claim, sources: Sequence[Source]) -> list[EvidenceLabel]:
    """The sources come best first."""
    statement = statement_of(claim.text)
    named = [s for s in sources if _same_subject(statement.text, claim.context_entities, s)]
    relevant = [source for source in named if source.relevance >= LEAST_RELEVANCE]
    relevant = relevant or [s for s in named[:1] if s.relevance >= LEAST_RELEVANCE_OF_BEST]
    unrelated = (_unrelated(source) for source in sources if source not in relevant)
    return [*_read(statement, relevant[:MOST_SOURCES]), *unrelated]


def _same_subject(statement: str, context: Sequence[str], source: Source) -> bool:
    """`context` is whom the article is speaking of, for a statement that names no one."""
    overlap = Overlap(statement, "", _titled(source, source.text))
    if overlap.names_found:
        return any(overlap.names_found.values())
    return not context or mentions(overlap.whole, context)


def _read(statement: Statement, chosen: Sequence[Source]) -> list[EvidenceLabel]:
    quotes = [excerpt(statement.text, source.text, ALONE_CHARS) for source in chosen]
    overlaps = [_overlap(statement.text, *pair) for pair in zip(chosen, quotes, strict=True)]
    answers = stance([(overlap.premise, overlap.statement) for overlap in overlaps])
    together = None
    if need_joint_reading(answers):
        parts = (_titled(s, excerpt(statement.text, s.text, TOGETHER_CHARS)) for s in chosen)
        (together,) = stance([(" ".join(parts), statement.text)])
    return [
        Reading(statement, *parts, together or parts[-1]).label()
        for parts in zip(chosen, quotes, overlaps, answers, strict=True)
    ]


def _unrelated(source: Source) -> EvidenceLabel:
    return EvidenceLabel(
        source_id=source.source_id,
        stance="unrelated",
        directness="direct",
        specificity="general",
        quote="",
        confidence=round(1 - source.relevance, 3),
    )


def _overlap(statement: str, source: Source, quote: str) -> Overlap:
    # The model would take an unanswered question for a fact.
    premise = quote if answer_to(statement, source) == "open" else _titled(source, quote)
    return Overlap(aligned(statement, quote), premise, _titled(source, source.text))


def _titled(source: Source, text: str) -> str:
    """A title says what "it" and "the company" are."""
    if not (title := source.title.strip()):
        return text
    return f"{title} {text}" if title[-1] in ".?!" else f"{title}. {text}"

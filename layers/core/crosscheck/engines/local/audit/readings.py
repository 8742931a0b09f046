"""What one source says of one statement: the model's answer, where code can see a reason for it."""

import re
from dataclasses import dataclass
from functools import cached_property

from crosscheck.audit.labels import Directness, EvidenceLabel, Specificity, Stance
from crosscheck.engines.local.audit.cues import audit_cues
from crosscheck.engines.local.audit.overlap import Overlap, mentions
from crosscheck.engines.local.audit.statement import Statement
from crosscheck.engines.local.models import Entailment
from crosscheck.engines.local.reading.phrases import cues
from crosscheck.search.model import Source

ENTAILED = 0.5
CONTRADICTED = 0.5
SURELY_CONTRADICTED = 0.98
NEGATED = 0.5
SOME_COVERAGE = 0.3
HALF_COVERAGE = 0.5
SURE_RELEVANCE = 0.9

_YES = re.compile(r"Yes(?:[.,!;:]|$)")
_NO = re.compile(r"No(?:[.,!;:]|$)")


@dataclass(frozen=True)
class Reading:
    statement: Statement
    context: tuple[str, ...]
    """Whom the article is speaking of, when the statement names no one."""
    source: Source
    quote: str
    overlap: Overlap
    odds: Entailment

    def label(self) -> EvidenceLabel:
        if self.refutes:
            return self._label("refute", 0.7 + 0.3 * self.odds.contradiction)
        if self.supports:
            whole = not self.statement.speaker or self._has_speaker
            return self._label(
                "support", 0.4 + 0.6 * self.odds.entailment, "exact" if whole else "partial"
            )
        return self._label(
            "unclear" if self.same_subject else "unrelated", self.odds.neutral, "general"
        )

    @cached_property
    def same_subject(self) -> bool:
        found = self.overlap.names_found.values()
        if found:
            return any(found)
        return not self.context or mentions(self.overlap.whole, self.context)

    @cached_property
    def supports(self) -> bool:
        return (
            self.odds.entailment >= ENTAILED
            and self.same_subject
            and not self.quote.endswith("?")
            and not (
                self._is_asked
                and not _YES.match(self.source.text)
                and not _negated(self.statement.text)
            )
        )

    @cached_property
    def refutes(self) -> bool:
        return self.same_subject and not self._is_another_case and bool(self.ground)

    @cached_property
    def ground(self) -> str:
        overlap, against = self.overlap, self.odds.contradiction
        if self._is_asked and _NO.match(self.source.text) and not _negated(self.statement.text):
            return "no"
        if against < CONTRADICTED or overlap.coverage < SOME_COVERAGE:
            return ""
        if overlap.same_event:
            return "same"
        if overlap.figures == "differ":
            return "differ"
        if _negated(self.quote) != _negated(self.statement.text) and against >= NEGATED:
            return "neg"
        if overlap.opposite_word:
            return "opp"
        if (
            against >= SURELY_CONTRADICTED
            and overlap.coverage >= HALF_COVERAGE
            and self.source.relevance >= SURE_RELEVANCE
        ):
            return "sure"
        return ""

    @property
    def _is_another_case(self) -> bool:
        overlap = self.overlap
        differences = overlap.other_name + overlap.other_years + (overlap.figures == "differ")
        return differences > 1 or (overlap.other_years and not overlap.same_event)

    @property
    def _is_asked(self) -> bool:
        title = self.source.title
        polar = title.rstrip().endswith("?") and audit_cues("polar").opening(title)
        return bool(polar) and Overlap(self.statement.text, title, title).coverage >= HALF_COVERAGE

    @property
    def _has_speaker(self) -> bool:
        speaker = self.statement.speaker
        return all(Overlap(f"by {speaker}", "", self.overlap.whole).names_found.values())

    def _label(
        self, stance: Stance, confidence: float, specificity: Specificity = "exact"
    ) -> EvidenceLabel:
        directness: Directness = "direct"
        if (
            stance == "support"
            and audit_cues("hearsay").find(self.overlap.premise)
            and not audit_cues("hearsay").find(self.statement.text)
        ):
            directness = "hearsay"
        return EvidenceLabel(
            source_id=self.source.source_id,
            stance=stance,
            directness=directness,
            specificity=specificity,
            quote=self.quote,
            confidence=round(confidence, 3),
        )


def _negated(text: str) -> bool:
    return bool(cues("negation").find(text) or audit_cues("debunking").find(text))

"""What one source says of one statement: the model's answer, where code can see a reason for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.factcheck.audit.labels import Directness, EvidenceLabel, Specificity, Stance
from crosscheck.factcheck.local.audit.cues import audit_cues
from crosscheck.factcheck.local.audit.excerpts import trimmed
from crosscheck.factcheck.local.audit.overlap import Overlap, is_negated
from crosscheck.factcheck.local.audit.questions import answer_to
from crosscheck.factcheck.local.audit.statement import Statement
from crosscheck.factcheck.local.reading.phrases import cues
from crosscheck.factcheck.search.model import Source
from crosscheck.models import Entailment

# The model's probabilities, calibrated as docs/figures.md describes. It answers "neutral" to
# anything short of proof, so a small entailment still counts if nothing speaks against it.
ENTAILED = 0.5
PARTLY_ENTAILED = 0.2
CONTRADICTED = 0.5
PARTLY_CONTRADICTED = 0.3
SURELY_CONTRADICTED = 0.95
# A negation is a denial if contradiction is this many times as likely as entailment.
DENIAL_ODDS = 30
# Shares of the statement's terms that the premise holds.
SOME_COVERAGE = 0.2
FAIR_COVERAGE = 0.3


def need_joint_reading(answers: Sequence[Entailment]) -> bool:
    """What looks like a contradiction in one source may be explained by another."""
    return len(answers) > 1 and any(answer.contradiction >= CONTRADICTED for answer in answers)


@dataclass(frozen=True)
class Reading:
    statement: Statement
    source: Source
    quote: str
    overlap: Overlap
    alone: Entailment
    together: Entailment
    """With the claim's other sources, if they were read together. Otherwise as `alone`."""

    def label(self) -> EvidenceLabel:
        if self._refutes:
            return self._label("refute", 0.7 + 0.3 * self.alone.contradiction)
        if self._supports:
            whole = not self.statement.speaker or self._has_speaker
            confidence = 0.6 + 0.4 * self.alone.entailment
            return self._label("support", confidence, "exact" if whole else "partial")
        return self._label("unclear", self.alone.neutral, "general")

    @property
    def _supports(self) -> bool:
        against = max(PARTLY_ENTAILED, self.alone.contradiction, self.together.contradiction)
        entailed = self.alone.entailment >= min(ENTAILED, against)
        if not entailed or self.quote.endswith("?") or self.overlap.figure_is_of_another:
            return False
        # The model overlooks a "not" in the statement, so the source must deny something too.
        return not cues("negation").find(self.statement.text) or is_negated(self.overlap.premise)

    @property
    def _refutes(self) -> bool:
        """The model also sees contradiction in a text that merely says something else."""
        overlap, against = self.overlap, self.alone.contradiction
        if self._is_another_case:
            return False
        if answer_to(self.statement.text, self.source) == "no":
            return True
        if overlap.coverage < SOME_COVERAGE:
            return False
        if against >= CONTRADICTED and (overlap.same_event or overlap.figures == "differ"):
            return True
        if is_negated(self.quote) != is_negated(self.statement.text):
            plain = against >= max(PARTLY_CONTRADICTED, DENIAL_ODDS * self.alone.entailment)
            if plain and self.together.contradiction >= PARTLY_CONTRADICTED:
                return True
        sure = against >= CONTRADICTED and self.together.contradiction >= SURELY_CONTRADICTED
        return sure and (overlap.coverage >= FAIR_COVERAGE or overlap.opposite_word)

    @property
    def _is_another_case(self) -> bool:
        overlap = self.overlap
        differences = overlap.other_name + overlap.other_years + (overlap.figures == "differ")
        return differences > 1 or (overlap.other_years and not overlap.same_event)

    @property
    def _has_speaker(self) -> bool:
        speaker = self.statement.speaker
        return all(Overlap(f"by {speaker}", "", self.overlap.whole).names_found.values())

    def _label(
        self, stance: Stance, confidence: float, specificity: Specificity = "exact"
    ) -> EvidenceLabel:
        hearsay = audit_cues("hearsay").find
        rumour = hearsay(self.overlap.premise) and not hearsay(self.statement.text)
        directness: Directness = "hearsay" if stance == "support" and rumour else "direct"
        # A denial, or the answer to a title's question, may use none of the statement's words.
        whole = stance == "refute" or self.source.title.rstrip().endswith("?")
        return EvidenceLabel(
            source_id=self.source.source_id,
            stance=stance,
            directness=directness,
            specificity=specificity,
            quote=self.quote if whole else trimmed(self.statement.text, self.quote),
            confidence=round(confidence, 3),
        )

"""How much the evidence weighs for and against a claim, and what that decides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from crosscheck.factcheck.audit.labels import Directness, EvidenceLabel, Specificity, Stance

DIRECTNESS: Mapping[Directness, float] = {"direct": 1, "indirect": 0.7, "hearsay": 0.3}
SPECIFICITY: Mapping[Specificity, float] = {"exact": 1, "partial": 0.7, "general": 0.2}
# One confident, direct source reaches this. A source that only implies the claim needs company.
DECISIVE_MASS = 0.65
# From here on the lighter side weighs a third of the heavier, too much to overrule.
CONFLICT = 0.5


@dataclass(frozen=True)
class Vote:
    """A cluster's heaviest label on one side."""

    label: EvidenceLabel
    cluster_id: str

    @property
    def quality(self) -> float:
        return DIRECTNESS[self.label.directness] * SPECIFICITY[self.label.specificity]

    @property
    def weight(self) -> float:
        return self.label.confidence * self.quality

    @property
    def settles(self) -> bool:
        """Hearsay settles nothing. Denying a part refutes a claim; confirming one does not."""
        label = self.label
        enough = ("exact", "partial") if label.stance == "refute" else ("exact",)
        return label.directness != "hearsay" and label.specificity in enough


@dataclass(frozen=True)
class Balance:
    supporting: tuple[Vote, ...] = ()
    refuting: tuple[Vote, ...] = ()

    @property
    def support(self) -> float:
        return sum(vote.weight for vote in self.supporting)

    @property
    def refute(self) -> float:
        return sum(vote.weight for vote in self.refuting)

    @property
    def conflict(self) -> float:
        """0 when one side has all the mass, 1 when they are level."""
        total = self.support + self.refute
        return 2 * min(self.support, self.refute) / total if total else 0

    @property
    def votes(self) -> list[Vote]:
        """Heaviest first."""
        return sorted(self.supporting + self.refuting, key=lambda vote: -vote.weight)

    @property
    def decision(self) -> Literal["supported", "refuted", "conflicting", "insufficient"]:
        supported, refuted = _stands(self.supporting), _stands(self.refuting)
        if self.conflict >= CONFLICT:
            return "conflicting" if supported or refuted else "insufficient"
        if self.support > self.refute:
            return "supported" if supported else "insufficient"
        return "refuted" if refuted else "insufficient"


def balance(labels: Sequence[EvidenceLabel], clusters: Mapping[str, str]) -> Balance:
    """A cluster votes once on a side, however many copies it holds."""

    def side(stance: Stance) -> tuple[Vote, ...]:
        votes = [Vote(e, clusters[e.source_id]) for e in labels if e.stance == stance]
        heaviest: dict[str, Vote] = {}
        for vote in sorted(votes, key=lambda vote: (not vote.settles, -vote.weight)):
            heaviest.setdefault(vote.cluster_id, vote)
        return tuple(heaviest.values())

    return Balance(side("support"), side("refute"))


def _stands(votes: Sequence[Vote]) -> bool:
    mass = sum(vote.weight for vote in votes)
    return mass >= DECISIVE_MASS and any(vote.settles for vote in votes)

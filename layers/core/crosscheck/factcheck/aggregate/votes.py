"""How much the evidence weighs for and against a claim, which its metrics are made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from crosscheck.factcheck.audit.labels import DIRECTNESS, EvidenceLabel, Specificity, Stance

SPECIFICITY: Mapping[Specificity, float] = {"exact": 1, "partial": 0.7, "general": 0.2}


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


def balance(labels: Sequence[EvidenceLabel], clusters: Mapping[str, str]) -> Balance:
    """A cluster votes once on a side, however many copies it holds."""

    def side(stance: Stance) -> tuple[Vote, ...]:
        votes = [Vote(e, clusters[e.source_id]) for e in labels if e.stance == stance]
        heaviest: dict[str, Vote] = {}
        for vote in sorted(votes, key=lambda vote: -vote.weight):
            heaviest.setdefault(vote.cluster_id, vote)
        return tuple(heaviest.values())

    return Balance(side("support"), side("refute"))

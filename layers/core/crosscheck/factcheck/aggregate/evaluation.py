"""An engine's verdicts, scored against a user's own labels."""

from collections import Counter
from collections.abc import Mapping
from statistics import mean

from crosscheck.factcheck.aggregate.report import Report
from crosscheck.record import Record
from crosscheck.runtime.budget import Usage

DECIDED = ("supported", "refuted")
LABELS = (*DECIDED, "conflicting", "insufficient")
# The spellings of the public data sets, and our own verdicts that mean "not decided".
_SPELLINGS = {
    "supported": ("supports", "support", "true"),
    "refuted": ("refutes", "refute", "false"),
    "conflicting": ("disputed", "mixed"),
    "insufficient": ("not enough info", "not enough evidence", "mismatch", "unverifiable"),
}


class Evaluation(Record):
    claims: int
    confusion: dict[str, dict[str, int]]
    """By label, then by verdict. A claim that went unchecked is under `error`."""
    accuracy: float
    macro_f1: float
    """Over the labels that occur."""
    decided: float
    right_when_decided: float | None
    opposite: float
    usage: Usage


def label_of(spelling: str) -> str | None:
    word = spelling.strip().lower().replace("_", " ")
    return next((label for label in LABELS if word in (label, *_SPELLINGS[label])), None)


def evaluate(report: Report, labels: Mapping[str, str]) -> Evaluation:
    """`labels` maps each claim's id to one of `LABELS`."""
    pairs = [(labels[c.claim_id], label_of(c.verdict) or "error") for c in report.claims]
    counts = Counter(pairs)
    given, said = Counter(label for label, _ in pairs), Counter(verdict for _, verdict in pairs)
    decided = sum(said[label] for label in DECIDED)
    return Evaluation(
        claims=len(pairs),
        confusion={row: {c: counts[row, c] for c in (*LABELS, "error")} for row in LABELS},
        accuracy=sum(counts[label, label] for label in LABELS) / len(pairs),
        macro_f1=mean(2 * counts[label, label] / (given[label] + said[label]) for label in given),
        decided=decided / len(pairs),
        right_when_decided=sum(counts[x, x] for x in DECIDED) / decided if decided else None,
        opposite=(counts["supported", "refuted"] + counts["refuted", "supported"]) / len(pairs),
        usage=report.usage,
    )

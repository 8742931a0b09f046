"""The formulas of R, G, B and A. docs/verdicts.md states them in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from crosscheck.factcheck.aggregate.findings import ClaimResult, Metric, Rgba
from crosscheck.factcheck.aggregate.votes import Balance
from crosscheck.factcheck.audit.labels import ClaimLabels, RiskFacet
from crosscheck.factcheck.trace.enums import AssertionStrength, Status

# Mass that stands for not knowing, half on each side, so that G grows with each further source.
DOUBT = 0.5
# The groundedness that each way of asserting a claim promises its reader.
PROMISED: Mapping[AssertionStrength, float] = {
    "hedged": 0.4,
    "attributed": 0.6,
    "plain": 0.8,
    "absolute": 1.0,
}
# What remains of B after each fault of framing.
KEPT_PER_FACET = 0.85
# The harm of being misled, by what the claim is about. Life and limb come first.
HARM: Mapping[RiskFacet, float] = {
    "health": 1.0,
    "safety": 1.0,
    "civic": 0.8,
    "legal": 0.8,
    "money": 0.7,
    "reputation": 0.7,
}
ORDINARY_HARM = 0.4

# When no claim has a value, the run takes the first of these that any claim has.
_UNKNOWN: tuple[Status, ...] = (
    "PIPELINE_ERROR",
    "CONFLICTING_EVIDENCE",
    "INSUFFICIENT_EVIDENCE",
    "EVIDENCE_MISMATCH",
    "UNVERIFIABLE_BY_NATURE",
)


def groundedness(balance: Balance) -> Metric:
    value = (balance.support + DOUBT / 2) / (balance.support + balance.refute + DOUBT)
    return _known(value, f"Support weighs {balance.support:.2f}, refutation {balance.refute:.2f}.")


def honesty(labels: ClaimLabels, grounded: float) -> Metric:
    overreach = max(0, PROMISED[labels.assertion_strength] - grounded)
    facets = dict.fromkeys(labels.honesty_facets)
    strength = "more strongly than" if overreach else "no more strongly than"
    return _known(
        (1 - overreach) * KEPT_PER_FACET ** len(facets),
        f"It is asserted {strength} the evidence allows.",
        *(f"Framing: {facet.replace('_', ' ')}." for facet in facets),
    )


def auditability(balance: Balance) -> Metric:
    """The best quote counts for three quarters, the next for an eighth, and so on by halves."""
    best = {
        vote.cluster_id: vote.quality for vote in sorted(balance.votes, key=lambda v: v.quality)
    }
    qualities = sorted(best.values(), reverse=True)
    value = qualities[0] / 2 + sum(q / 2 ** (n + 2) for n, q in enumerate(qualities))
    return _known(value, f"Independent sources quoted: {len(qualities)}.")


def run_metrics(claims: Sequence[ClaimResult]) -> Rgba:
    return Rgba(
        R=_risk(claims),
        G=_mean([claim.G for claim in claims]),
        B=_mean([claim.B for claim in claims]),
        A=_mean([claim.A for claim in claims]),
    )


def _risk(claims: Sequence[ClaimResult]) -> Metric:
    """Half the worst claim and half the mean, so that many true claims cannot hide a false one."""
    risks = [
        max(map(HARM.__getitem__, claim.labels.risk_facets), default=ORDINARY_HARM) * (1 - grounded)
        for claim in claims
        if claim.labels and (grounded := claim.G.value) is not None
    ]
    overall = _mean([claim.G for claim in claims])
    return _known((max(risks) + fmean(risks)) / 2, *overall.reasons) if risks else overall


def _mean(metrics: Sequence[Metric]) -> Metric:
    if not metrics:
        return Metric(status="UNVERIFIABLE_BY_NATURE", reasons=("There is no claim to check.",))
    values = [metric.value for metric in metrics if metric.value is not None]
    statuses = Counter(metric.status for metric in metrics)
    reasons = [f"Claims with a value: {len(values)} of {len(metrics)}."]
    if failed := statuses["PIPELINE_ERROR"]:
        reasons.append(f"Claims that could not be checked: {failed}.")
    if values:
        return _known(fmean(values), *reasons)
    return Metric(status=next(s for s in _UNKNOWN if statuses[s]), reasons=tuple(reasons))


def _known(value: float, *reasons: str) -> Metric:
    return Metric(status="OK", value=round(value, 3), reasons=reasons)

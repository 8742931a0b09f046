"""The closed sets of values that the trace contract fixes, and that reports share."""

from typing import Literal

AnchorKind = Literal["time", "number", "quote"]
PredicateType = Literal["event", "quantity", "quote", "state", "causal", "opinion", "prediction"]
AssertionStrength = Literal["hedged", "attributed", "plain", "absolute"]
Status = Literal[
    "OK",
    "INSUFFICIENT_EVIDENCE",
    "CONFLICTING_EVIDENCE",
    "EVIDENCE_MISMATCH",
    "UNVERIFIABLE_BY_NATURE",
    "PIPELINE_ERROR",
]

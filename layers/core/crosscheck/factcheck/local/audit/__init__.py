"""The local engine's audit: rules label a claim, and the stance model reads its sources."""

from collections.abc import Sequence

from crosscheck.factcheck.audit.labels import AuditCase, ClaimAudit
from crosscheck.factcheck.local.audit.claims import label_claim
from crosscheck.factcheck.local.audit.evidence import label_evidence
from crosscheck.text.language import detect_language

_ENGLISH_ONLY = (
    "The local engine judges English only, and {what} in another language ({language}); "
    "set CROSSCHECK_ENGINE to a remote engine to check it."
)


def audit(cases: Sequence[AuditCase]) -> list[ClaimAudit]:
    return [_audit(case) for case in cases]


def _audit(case: AuditCase) -> ClaimAudit:
    claim = case.claim
    labelled = ClaimAudit(claim_id=claim.claim_id, labels=label_claim(claim))
    if claim.language != "en":
        return _declined(labelled, "this claim is", claim.language)
    if labelled.labels.predicate_type in ("opinion", "prediction") or not case.sources:
        return labelled
    languages = [detect_language(source.text) for source in case.sources]
    if "en" not in languages:
        return _declined(labelled, "the evidence is", languages[0])
    readable = [s for s, code in zip(case.sources, languages, strict=True) if code == "en"]
    return labelled.model_copy(update={"evidence": tuple(label_evidence(case, readable))})


def _declined(labelled: ClaimAudit, what: str, language: str) -> ClaimAudit:
    reason = _ENGLISH_ONLY.format(what=what, language=language)
    return labelled.model_copy(update={"declined": reason})

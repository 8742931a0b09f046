"""A claim's verdict, and the sentence that explains it."""

from collections.abc import Sequence

from crosscheck.factcheck.aggregate.findings import Verdict
from crosscheck.factcheck.aggregate.votes import Balance, Vote
from crosscheck.factcheck.audit.labels import ClaimAudit
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.results import ClaimSearch


def decide(
    claim: Claim, search: ClaimSearch, audit: ClaimAudit, balance: Balance
) -> tuple[Verdict, str]:
    kind = audit.labels.predicate_type
    if kind in ("opinion", "prediction") or not claim.checkable:
        what = {"opinion": "an opinion", "prediction": "a prediction"}
        return "unverifiable", (
            f"This is {what.get(kind, 'an opinion or a prediction')}, which no source can settle."
        )
    if audit.declined:
        return "insufficient", audit.declined
    if balance.votes:
        return balance.decision, _weighed(audit, balance)
    return _unweighed(search, audit)


def _weighed(audit: ClaimAudit, balance: Balance) -> str:
    backing, denying = _sources(balance.supporting), _sources(balance.refuting)
    repeated = sum(e.stance in ("support", "refute") for e in audit.evidence) > len(balance.votes)
    end = "; copies, and passages of one document, count once." if repeated else "."
    match balance.decision:
        case "supported":
            against = f", outweighing {denying} against" if balance.refuting else ""
            return f"Supported by {backing}{against}{end}"
        case "refuted":
            in_favour = f", outweighing {backing} in favour" if balance.supporting else ""
            return f"Contradicted by {denying}{in_favour}{end}"
        case "conflicting":
            return f"The evidence disagrees, with {backing} for and {denying} against{end}"
    if all(vote.label.directness == "hearsay" for vote in balance.votes):
        return "The sources only report what others say about it."
    if not balance.refuting and not any(vote.settles for vote in balance.supporting):
        return "The sources confirm only a part of it."
    return "The sources bear on it, but too weakly to settle it."


def _unweighed(search: ClaimSearch, audit: ClaimAudit) -> tuple[Verdict, str]:
    if search.sources:
        if audit.evidence and all(label.stance == "unrelated" for label in audit.evidence):
            return "mismatch", "The passages found share its words but are about something else."
        return "insufficient", "Passages on the subject were found, but none confirms or denies it."
    if search.own_copies:
        return "insufficient", "Only this article, or a copy of it, was found to speak of it."
    if search.off_topic:
        return "mismatch", "The search found only passages about something else."
    return "insufficient", "The search found nothing on it."


def _sources(votes: Sequence[Vote]) -> str:
    return "one source" if len(votes) == 1 else f"{len(votes)} independent sources"

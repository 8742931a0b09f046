"""A report's verdicts as schema.org ClaimReview."""

from typing import Any

from crosscheck.factcheck.aggregate.findings import ClaimResult, Verdict
from crosscheck.factcheck.aggregate.report import Report

# An error is not a review, and an opinion cannot have one.
_RATINGS: dict[Verdict, str] = {
    "supported": "Supported",
    "refuted": "Refuted",
    "conflicting": "Conflicting evidence",
    "insufficient": "Not enough evidence",
    "mismatch": "No relevant evidence",
}
# An undecided claim has a name and no number: the middle of the scale would read as half true.
_VALUES: dict[Verdict, int] = {"supported": 5, "refuted": 1}


def claim_reviews(report: Report) -> list[dict[str, Any]]:
    """JSON-LD for each claim that was checked."""
    return [_review(report, claim) for claim in report.claims if claim.verdict in _RATINGS]


def _review(report: Report, claim: ClaimResult) -> dict[str, Any]:
    rating: dict[str, Any] = {
        "@type": "Rating",
        "alternateName": _RATINGS[claim.verdict],
        "ratingExplanation": claim.explanation,
    }
    if claim.verdict in _VALUES:
        rating |= {"ratingValue": _VALUES[claim.verdict], "bestRating": 5, "worstRating": 1}
    reviewed: dict[str, Any] = {"@type": "Claim", "text": claim.text}
    if report.article and _on_the_web(report.article.url):
        reviewed["appearance"] = _work(report.article.url, report.article.title)
    return {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "identifier": f"{report.run_id}/{claim.claim_id}",
        "claimReviewed": claim.text,
        "itemReviewed": reviewed,
        "reviewRating": rating,
        "citation": [
            _work(found.url, found.title) | {"text": found.quote}
            for found in claim.evidence
            if found.stance in ("support", "refute")
        ],
    }


def _work(url: str, title: str) -> dict[str, str]:
    """Reviews get published, so the path of a private document is left out."""
    fields = {"@type": "CreativeWork", "name": title, "url": url if _on_the_web(url) else ""}
    return {name: value for name, value in fields.items() if value}


def _on_the_web(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))

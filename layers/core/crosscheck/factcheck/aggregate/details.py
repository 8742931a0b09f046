"""A claim's details: what all its sources together say of each fact."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from crosscheck.factcheck.aggregate.findings import Detail, Evidence
from crosscheck.factcheck.audit.labels import DetailStatus, EvidenceLabel, Finding
from crosscheck.factcheck.audit.results import Audited
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.model import Source

# One confident, direct source reaches this. A source that only implies a fact needs company.
DECISIVE_WEIGHT = 0.65


@dataclass(frozen=True)
class Settled:
    detail: Detail
    note: str = ""
    """What the check of a quotation has to add."""
    known: bool = False
    """It is a name that the sources have, though not for what the claim says."""


def settle(
    claim: Claim, written: str, audited: Audited, clusters: Mapping[str, str]
) -> list[Settled]:
    """Return each fact's detail. `written` is the article's text, or else the claim's."""
    settled = []
    for place, fact in enumerate(audited.facts):
        found = [
            (label.source_id, finding)
            for label in audited.audit.evidence
            for finding in label.findings
            if finding.fact == place
        ]
        known = any(not finding.sentence for _, finding in found)
        found = [entry for entry in found if entry[1].sentence]
        confirming, differing, near = (
            _standing(found, status, clusters) for status in ("confirmed", "different", "unsourced")
        )
        source_id, finding = differing or confirming or near or (None, None)
        start, end = ((claim.start or 0) + at for at in fact.written)
        detail = Detail(
            kind=fact.kind,
            start=start,
            end=end,
            text=written[start:end],
            status=finding.status if finding else "unsourced",
            found=finding.found if finding else None,
            source_id=source_id,
            sentence=finding.sentence if finding else None,
            confirmed_by=confirming[0] if confirming and differing else None,
        )
        settled.append(Settled(detail, finding.note if finding else "", known))
    return settled


def _standing(
    found: Sequence[tuple[str, Finding]], status: DetailStatus, clusters: Mapping[str, str]
) -> tuple[str, Finding] | None:
    """Return the heaviest finding of a status, if its clusters together weigh enough."""
    side = [(source_id, finding) for source_id, finding in found if finding.status == status]
    lightest_first = sorted(side, key=lambda entry: entry[1].weight)
    weights = {clusters[source_id]: finding.weight for source_id, finding in lightest_first}
    enough = sum(weights.values()) >= DECISIVE_WEIGHT
    return max(side, key=lambda entry: entry[1].weight) if enough else None


def evidence_of(
    labels: Sequence[EvidenceLabel],
    details: Sequence[Detail],
    sources: Mapping[str, Source],
    clusters: Mapping[str, str],
) -> Iterator[Evidence]:
    """Yield what a reader should see: the quotes that take a side, then those that do not."""
    shown = [label for label in labels if label.stance != "unrelated"]
    for label in sorted(shown, key=lambda label: (label.stance == "unclear", -label.confidence)):
        source = sources[label.source_id]
        own = [d for d in details if d.source_id == label.source_id and d.sentence]
        quotes = list(filter(None, dict.fromkeys((label.quote, *(d.sentence for d in own)))))
        against = [label.quote, *(d.sentence or "" for d in own if d.status == "different")]
        for quote in quotes:
            if not any(quote in other for other in quotes if other != quote):
                # A source that differs in one detail may confirm another, in other words.
                aside = label.stance == "refute" and not any(words in quote for words in against)
                yield Evidence(
                    source_id=label.source_id,
                    url=source.url,
                    title=source.title,
                    quote=quote,
                    stance="unclear" if aside else label.stance,
                    cluster_id=clusters[label.source_id],
                    path=source.path,
                    place=source.place_of(quote),
                )

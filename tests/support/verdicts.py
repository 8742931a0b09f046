"""Claims, sources and scripted ports for the tests of search, audit and weighing."""

from crosscheck.factcheck.aggregate.weighing import weigh_run
from crosscheck.factcheck.audit.labels import ClaimAudit, ClaimLabels, EvidenceLabel
from crosscheck.factcheck.audit.stage import audit_batch
from crosscheck.factcheck.coverage.batches import store_batches
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.model import Source
from crosscheck.factcheck.search.stage import search_batch
from crosscheck.runtime.engines import Answer, EngineInfo
from tests.support.services import make_services

BRIDGE = "The Varn bridge reopened to lorries."
WIRE = (
    "The Varn bridge reopened to lorries on Monday after two winters of repairs to its northern "
    "pier. Hauliers had been driving through the Ossel pass, which added an hour to each trip. "
    "Engineers replaced the bearings and laid a new deck."
)
INDEPENDENT = (
    "Heavy lorries can use the bridge at Varn again, as it has reopened.",
    "County notice: weight limit lifted, Varn bridge reopened, lorries welcome.",
    "Shopkeepers cheered when lorries rolled over the reopened Varn bridge.",
)


def claim(text=BRIDGE, claim_id="c1", **fields):
    return Claim(claim_id=claim_id, text=text, **fields)


def sources(*texts, relevance=0.9, prefix="s"):
    return [
        Source(
            source_id=f"{prefix}{n}",
            url=f"https://{prefix}{n}.example/",
            text=text,
            relevance=relevance,
        )
        for n, text in enumerate(texts, 1)
    ]


def label(source, stance="support", **fields):
    usual = {"directness": "direct", "specificity": "exact", "confidence": 0.9}
    fields = {"source_id": source.source_id, "quote": source.text} | usual | fields
    return EvidenceLabel(stance=stance, **fields)


class ScriptedEvidence:
    """Gives the first results of a list, or of what a function of the request returns."""

    name = "a script"
    trusted_domains = ("one.example", "two.example")

    def __init__(self, answer):
        self.answer = answer
        self.requests = []

    def search(self, request):
        self.requests.append(request)
        found = self.answer(request) if callable(self.answer) else self.answer
        return found[: request.max_results]


class ScriptedEngine:
    """`evidence` gives the labels for a case, or None to leave its claim out."""

    def __init__(self, evidence=lambda case: [label(s) for s in case.sources], **labels):
        self.evidence = evidence
        usual = {"predicate_type": "event", "assertion_strength": "plain", "audit_confidence": 0.8}
        self.labels = ClaimLabels(**usual | labels)
        self.calls = 0

    def audit(self, cases):
        self.calls += 1
        audits = [
            ClaimAudit(claim_id=case.claim.claim_id, labels=self.labels, evidence=tuple(found))
            for case in cases
            if (found := self.evidence(case)) is not None
        ]
        return Answer(audits, EngineInfo(id="script", kind="local", modelName="script"))


def run_claims(store, claims, evidence, engine=None, **inputs):
    """Search, audit and weigh. Returns the services and the findings."""
    evidence = evidence if hasattr(evidence, "search") else ScriptedEvidence(evidence)
    services = make_services(store, engine=engine or ScriptedEngine(), evidence=evidence, **inputs)
    for batch in store_batches(services.files, claims).batches:
        search_batch(services, batch)
        audit_batch(services, batch)
    return services, weigh_run(services)


def result_of(store, evidence, engine=None, text=BRIDGE, **inputs):
    return run_claims(store, [claim(text)], evidence, engine, **inputs)[1].claims[0]

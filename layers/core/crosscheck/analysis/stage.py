"""The analyze stage."""

from crosscheck.analysis.contract import CanonicalAnalysis, Filing
from crosscheck.analysis.filing import get_or_generate
from crosscheck.analysis.vetting import inventions, vet
from crosscheck.article.opening import article_of
from crosscheck.article.urls import url_hash
from crosscheck.runs.ledger import end_run, note_progress, now_ms
from crosscheck.runs.services import Services


def analyze_run(services: Services) -> Filing:
    """An analysis on file costs no fetch and no model call."""
    store, run = services.store, services.run
    note_progress(store, run.run_id, "analyze")
    if run.kind == "check":
        article_of(services)  # The later stages need the text, and only this one fetches.
    filing = services.once(
        "filing",
        Filing,
        lambda: get_or_generate(store, url_hash(run.subject), lambda: _generate(services)),
    )
    if run.kind == "analysis":
        end_run(store, run.run_id, "complete", filing)
    return filing


def _generate(services: Services) -> CanonicalAnalysis:
    article = article_of(services)
    answer = services.engine.analyse(article)
    if rejected := inventions(answer.value, article):
        answer = services.engine.analyse(article, rejected)
    result, warnings = vet(answer.value, article)
    if answer.engine.kind == "local" and article.language != "en":
        warnings.append(
            "The local engine reads bias and sentiment in English only: neither was read."
        )
    fields = result.model_dump()
    if warnings:
        fields["warnings"] = warnings
    return CanonicalAnalysis(
        schemaVersion="canonical-analysis-v1",
        url=article.url,
        urlHash=url_hash(article.url),
        engine=answer.engine,
        timestamp=now_ms(),
        **fields,
    )

"""The analyze stage."""

from crosscheck.factcheck.analysis.contract import CanonicalAnalysis, Filing
from crosscheck.factcheck.analysis.filing import get_or_generate
from crosscheck.factcheck.analysis.ports import AnalysisServices
from crosscheck.factcheck.analysis.vetting import inventions, vet
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.article.urls import url_hash
from crosscheck.runtime.ledger import end_run, note_progress, now_ms


def analyze_run(services: AnalysisServices) -> Filing:
    """An analysis on file costs no fetch and no model call."""
    store, run = services.store, services.run
    note_progress(store, run.run_id, "analyze")
    if run.kind == "check":
        _article_of(services)  # The later stages need the text, and only this one fetches.
    filing = services.once(
        "filing",
        Filing,
        lambda: get_or_generate(store, url_hash(run.subject), lambda: _generate(services)),
    )
    if run.kind == "analysis":
        end_run(store, run.run_id, "complete", filing)
    return filing


def _article_of(services: AnalysisServices) -> Article:
    """Fetched once, so that every stage reads the same text."""
    return services.once("article", Article, lambda: services.fetch(services.run.subject))


def _generate(services: AnalysisServices) -> CanonicalAnalysis:
    article = _article_of(services)
    answer = services.analyst.analyse(article)
    if rejected := inventions(answer.value, article):
        answer = services.analyst.analyse(article, rejected)
    result, warnings = vet(answer.value, article)
    if answer.engine.capabilities.english_only and article.language != "en":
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

"""Analyses and checks."""

from typing import Literal

from aws_lambda_powertools.event_handler import APIGatewayRestResolver

from crosscheck.errors import InputError, NotFoundError
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis
from crosscheck.factcheck.analysis.filing import ANALYSES, filed_analysis
from crosscheck.fronts.api.answers import Answer, record_answer
from crosscheck.fronts.api.backend import Backend
from crosscheck.fronts.api.launching import launch
from crosscheck.fronts.api.listing import PAGE_SIZE, listing
from crosscheck.fronts.api.openapi import operation
from crosscheck.fronts.api.parameters import Cursor, IdempotencyKey, Limit, Name
from crosscheck.fronts.api.schemas import Accepted, ArticleRequest, Listing


def add_article_routes(app: APIGatewayRestResolver, backend: Backend) -> None:
    @app.post("/analyses", **operation("analyze", "Summarise an article, once", Accepted, 202))
    def analyze(request: ArticleRequest, key: IdempotencyKey = None) -> Answer:
        return _launch(backend, "analysis", request, key)

    @app.post("/checks", **operation("check", "Check an article's claims", Accepted, 202))
    def check(request: ArticleRequest, key: IdempotencyKey = None) -> Answer:
        return _launch(backend, "check", request, key)

    @app.get("/analyses", **operation("listAnalyses", "Filed analyses", Listing[CanonicalAnalysis]))
    def list_analyses(limit: Limit = PAGE_SIZE, cursor: Cursor = None) -> Answer:
        return record_answer(listing(backend.store, ANALYSES, CanonicalAnalysis, cursor, limit))

    @app.get("/analyses/<urlHash>", **operation("getAnalysis", "One analysis", CanonicalAnalysis))
    def get_analysis(urlHash: Name) -> Answer:  # noqa: N803
        return record_answer(required_analysis(backend, urlHash))


def required_analysis(backend: Backend, url_hash: str) -> CanonicalAnalysis:
    if (analysis := filed_analysis(backend.store, url_hash)) is None:
        raise NotFoundError(f"No analysis is filed as {url_hash!r}.")
    return analysis


def _launch(
    backend: Backend, kind: Literal["analysis", "check"], request: ArticleRequest, key: str | None
) -> Answer:
    from crosscheck.factcheck.article.opening import open_article_run
    from crosscheck.factcheck.article.text import article_from_text
    from crosscheck.factcheck.article.urls import normalise_url, web_url

    if request.url and request.url.lstrip().startswith(("/", "\\", ".", "~")):
        raise InputError("The url must be a web address. To check a file, send its text.")
    source = article_from_text(request.text or "") if request.url is None else web_url(request.url)
    subject = normalise_url(source) if isinstance(source, str) else source.url
    return launch(
        backend,
        key,
        (kind, subject),
        lambda run_id: open_article_run(
            backend.store, kind, source, run_id=run_id, timeout_seconds=backend.run_timeout_seconds
        ),
    )

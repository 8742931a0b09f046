"""Opening a run on an article, and getting its text."""

from typing import Literal

from crosscheck.article.model import Article
from crosscheck.article.urls import web_url
from crosscheck.ports.store import Store
from crosscheck.runs.ledger import new_run, open_run
from crosscheck.runs.model import Caps, Run
from crosscheck.runs.services import Services


def open_article_run(
    store: Store,
    kind: Literal["analysis", "check"],
    source: Article | str,
    *,
    run_id: str | None = None,
    timeout_seconds: int | None = None,
    caps: Caps | None = None,
) -> Run:
    """A string is always a web address, never a path. It is fetched when a stage needs it."""
    subject = source.url if isinstance(source, Article) else web_url(source)
    inputs = {"article": source} if isinstance(source, Article) else {}
    run = new_run(kind, subject, run_id=run_id, timeout_seconds=timeout_seconds, caps=caps)
    return open_run(store, run, **inputs)


def article_of(services: Services) -> Article:
    """Fetched once, so that every stage reads the same text."""
    return services.once("article", Article, lambda: services.fetch(services.run.subject))

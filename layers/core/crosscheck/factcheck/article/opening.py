"""Opening a run on an article."""

from typing import Literal

from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.article.urls import web_url
from crosscheck.runtime.ledger import new_run, open_run
from crosscheck.runtime.model import Caps, Run
from crosscheck.runtime.store import Store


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

"""Builds the adapters from the settings. Each is imported only when it is chosen."""

from collections.abc import Callable
from pathlib import Path

from crosscheck.article.model import Article
from crosscheck.ports.engine import Engine
from crosscheck.ports.evidence import EvidenceSource
from crosscheck.ports.store import Store
from crosscheck.runs.budget import Meter
from crosscheck.runs.model import Run
from crosscheck.runs.services import Services
from crosscheck.settings import Settings
from crosscheck.trace.events import Tracer
from crosscheck.trace.writer import TraceWriter


def build_store(settings: Settings) -> Store:
    if settings.table and settings.bucket:
        from crosscheck.stores.dynamo import DynamoStore

        return DynamoStore(settings.table, settings.bucket)
    from crosscheck.stores.sqlite import SqliteStore

    return SqliteStore(settings.home.expanduser() / "store.sqlite")


def build_services(
    settings: Settings, store: Store, run: Run, echo: Callable[[str], None] | None = None
) -> Services:
    """Cheap: no model is loaded and no service is called until a stage asks."""
    trace = TraceWriter(store, run.run_id, echo)
    meter = Meter(store, run.run_id, (settings.caps, run.caps))
    return Services(
        run=run,
        store=store,
        engine=_engine(settings, trace, meter),
        evidence=_evidence(settings, store, meter),
        trace=trace,
        meter=meter,
        fetch=_fetch,
        concurrency=settings.concurrency,
    )


def _engine(settings: Settings, trace: Tracer, meter: Meter) -> Engine:
    from crosscheck.engines.local.engine import LocalEngine

    return LocalEngine(meter)


def _evidence(settings: Settings, store: Store, meter: Meter) -> EvidenceSource:
    from crosscheck.evidence.corpus import Corpus

    return Corpus(settings.evidence or Path(), settings.home.expanduser() / "indexes")


def _fetch(url: str) -> Article:
    from crosscheck.readers.articles import fetch_article

    return fetch_article(url)

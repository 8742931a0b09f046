"""Builds the adapters from the settings. Each is imported only when it is chosen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from crosscheck.article.model import Article
from crosscheck.errors import SettingsError
from crosscheck.evidence.cache import Cached
from crosscheck.evidence.combined import Combined
from crosscheck.evidence.web import WebSource
from crosscheck.ports.engine import Engine
from crosscheck.ports.evidence import EvidenceSource
from crosscheck.ports.store import Store
from crosscheck.runs.budget import Meter
from crosscheck.runs.model import Run
from crosscheck.runs.services import Services
from crosscheck.settings import Settings
from crosscheck.trace.events import Tracer
from crosscheck.trace.writer import TraceWriter

if TYPE_CHECKING:
    from crosscheck.engines.remote.caller import Caller
    from crosscheck.engines.remote.transport import Transport
    from crosscheck.evidence.corpus import Corpus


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
    trace = TraceWriter(store, run.run_id, echo, kind=run.kind)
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


def prepare_evidence(settings: Settings) -> None:
    """Index the documents now, so that bad evidence or a bad setting is refused before a run."""
    if "tavily" in settings.web_searches:
        from crosscheck.evidence.domains import trusted_domains
        from crosscheck.evidence.tavily import NO_KEY

        trusted_domains(settings.trusted_domains)
        if not settings.tavily_api_key:
            raise SettingsError(NO_KEY)
    for corpus in _documents(settings):
        corpus.prepare()


def _engine(settings: Settings, trace: Tracer, meter: Meter) -> Engine:
    primary = _chosen(settings.engine, "CROSSCHECK_ENGINE", settings, trace, meter)
    if settings.fallback is None:
        return primary
    from crosscheck.engines.fallback import FallbackEngine, Provider

    # The embedding model is the first provider's.
    last = settings.model_copy(update={"embedding_model": None})
    second = _chosen(settings.fallback, "CROSSCHECK_FALLBACK", last, trace, meter)
    return FallbackEngine(
        Provider(settings.engine, primary), Provider(settings.fallback, second), trace
    )


def _chosen(choice: str, setting: str, settings: Settings, trace: Tracer, meter: Meter) -> Engine:
    if choice == "local":
        from crosscheck.engines.local.engine import LocalEngine

        return LocalEngine(meter)
    from crosscheck.engines.remote.engine import RemoteEngine

    embedder = None
    if settings.embedding_model:
        embedding = f"{choice.partition(':')[0]}:{settings.embedding_model}"
        embedder = _caller(embedding, "CROSSCHECK_EMBEDDING_MODEL", settings, trace, meter)
    chat = _caller(choice, setting, settings, trace, meter)
    return RemoteEngine(chat, embedder)


def _caller(choice: str, setting: str, settings: Settings, trace: Tracer, meter: Meter) -> "Caller":
    from crosscheck.engines.remote.caller import Caller
    from crosscheck.engines.remote.models import describe_model

    model = describe_model(choice, setting, settings)
    transport: Transport
    if model.provider == "bedrock":
        from crosscheck.engines.remote.bedrock import BedrockTransport

        transport = BedrockTransport(model, settings)
    else:
        from crosscheck.engines.remote.openai import OpenAiTransport

        transport = OpenAiTransport(model, settings)
    return Caller(model, transport, settings, meter, trace)


def _evidence(settings: Settings, store: Store, meter: Meter) -> EvidenceSource:
    sources: list[EvidenceSource] = [*_documents(settings)]
    for name in settings.web_searches:
        sources.append(Cached(_web(name, settings, meter), store, settings.search_cache_seconds))
    return sources[0] if len(sources) == 1 else Combined(sources)


def _web(name: str, settings: Settings, meter: Meter) -> WebSource:
    if name == "tavily":
        from crosscheck.evidence.tavily import Tavily

        return Tavily(settings, meter)
    from crosscheck.evidence.wikipedia import Wikipedia

    return Wikipedia(settings)


def _documents(settings: Settings) -> "list[Corpus]":
    if settings.evidence is None:
        return []
    from crosscheck.evidence.corpus import Corpus

    return [Corpus(settings.evidence.expanduser(), settings.home.expanduser() / "indexes")]


def _fetch(url: str) -> Article:
    from crosscheck.readers.articles import fetch_article

    return fetch_article(url)

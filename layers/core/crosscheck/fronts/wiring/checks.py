"""Builds the ports of a check."""

from typing import TYPE_CHECKING

from crosscheck.adapters.evidence.cache import Cached
from crosscheck.adapters.evidence.combined import Combined
from crosscheck.adapters.evidence.web import WebSource
from crosscheck.adapters.settings import Settings
from crosscheck.errors import SettingsError
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.local.engine import LocalCheckEngine
from crosscheck.factcheck.search.ports import EvidenceSource
from crosscheck.factcheck.services import CheckServices
from crosscheck.fronts.wiring.engines import build_engine
from crosscheck.runtime.budget import Meter
from crosscheck.runtime.services import Services
from crosscheck.runtime.store import Store

if TYPE_CHECKING:
    from crosscheck.adapters.evidence.corpus import Corpus
    from crosscheck.adapters.providers.caller import Caller
    from crosscheck.adapters.providers.factcheck.engine import RemoteCheckEngine


def check_services(settings: Settings, services: Services) -> CheckServices:
    """Add a check's ports. No model is loaded and no service is called until a stage asks."""

    def remote(chat: "Caller", _embedder: object) -> "RemoteCheckEngine":
        from crosscheck.adapters.providers.factcheck.engine import RemoteCheckEngine

        return RemoteCheckEngine(chat)

    engine = build_engine(settings, services, lambda: LocalCheckEngine(services.meter), remote)
    return CheckServices(
        **vars(services),
        analyst=engine,
        fetch=_fetch,
        extractor=engine,
        evidence=_evidence(settings, services.store, services.meter),
        auditor=engine,
    )


def prepare_evidence(settings: Settings) -> None:
    """Index the documents now, so that bad evidence or a bad setting is refused before a run."""
    if "tavily" in settings.web_searches:
        from crosscheck.adapters.evidence.domains import trusted_domains
        from crosscheck.adapters.evidence.tavily import NO_KEY

        trusted_domains(settings.trusted_domains)
        if not settings.tavily_api_key:
            raise SettingsError(NO_KEY)
    for corpus in _documents(settings):
        corpus.prepare()


def _evidence(settings: Settings, store: Store, meter: Meter) -> EvidenceSource:
    sources: list[EvidenceSource] = [*_documents(settings)]
    for name in settings.web_searches:
        sources.append(Cached(_web(name, settings, meter), store, settings.search_cache_seconds))
    return sources[0] if len(sources) == 1 else Combined(sources)


def _web(name: str, settings: Settings, meter: Meter) -> WebSource:
    if name == "tavily":
        from crosscheck.adapters.evidence.tavily import Tavily

        return Tavily(settings, meter)
    from crosscheck.adapters.evidence.wikipedia import Wikipedia

    return Wikipedia(settings)


def _documents(settings: Settings) -> "list[Corpus]":
    if settings.evidence is None:
        return []
    from crosscheck.adapters.evidence.corpus import Corpus

    return [Corpus(settings.evidence.expanduser(), settings.home.expanduser() / "indexes")]


def _fetch(url: str) -> Article:
    from crosscheck.adapters.readers.articles import fetch_article

    return fetch_article(url)

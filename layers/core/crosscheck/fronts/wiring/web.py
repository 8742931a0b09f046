"""Builds the evidence sources that search the web."""

from crosscheck.adapters.evidence.web import WebSource
from crosscheck.adapters.settings import Settings
from crosscheck.runtime.services import Services


def web_source(name: str, settings: Settings, services: Services) -> WebSource:
    if name == "tavily":
        from crosscheck.adapters.evidence.tavily import Tavily

        return Tavily(settings, services.meter)
    from crosscheck.adapters.evidence.wikipedia import Wikipedia

    return Wikipedia(settings, services.store)

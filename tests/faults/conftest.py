import pytest

from crosscheck.factcheck.analysis import filing
from tests.faults.jobs import PAGES
from tests.support.model_server import ModelServer
from tests.support.search_server import SearchServer


@pytest.fixture
def providers(monkeypatch):
    """One call at a time, so that a call's number names the same call in every run."""
    with ModelServer() as models, SearchServer(PAGES) as web:
        settings = {"CROSSCHECK_CONCURRENCY": "1", "CROSSCHECK_EMBEDDING_MODEL": "stand-in"}
        for name, value in (models.environment() | web.environment() | settings).items():
            monkeypatch.setenv(name, value)
        yield models


@pytest.fixture
def short_leases(monkeypatch):
    monkeypatch.setattr(filing, "LEASE_SECONDS", 0.5)
    monkeypatch.setattr(filing, "POLL_SECONDS", 0.02)

"""Keeps the results of web searches in the store for a while. A failure is never kept."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.adapters.evidence.web import WebSource
from crosscheck.factcheck.search.model import SearchRequest, Source
from crosscheck.record import Record
from crosscheck.runtime.store import Store

FOLDER = "searches"


class _Results(Record):
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class Cached:
    source: WebSource
    store: Store
    keep_seconds: int
    """0 turns the cache off."""

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def trusted_domains(self) -> Sequence[str]:
        return self.source.trusted_domains

    def search(self, request: SearchRequest) -> Sequence[Source]:
        if not self.keep_seconds:
            return self.source.search(request)
        key = self._key(request)
        if (kept := self.store.get(FOLDER, key)) is not None:
            return _Results.model_validate_json(kept).sources
        results = _Results(sources=tuple(self.source.search(request)))
        self.store.put(FOLDER, key, results.model_dump_json(), keep_seconds=self.keep_seconds)
        return results.sources

    def _key(self, request: SearchRequest) -> str:
        """The time is a part of it, so that lowering the setting takes effect at once."""
        domains = () if request.any_domain else self.trusted_domains
        asked = request.model_dump_json(exclude={"any_domain"})
        parts = (self.name, self.source.url, str(self.keep_seconds), asked, *domains)
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()

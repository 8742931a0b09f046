"""Several sources of evidence, searched as one."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.factcheck.search.model import SearchRequest, Source
from crosscheck.factcheck.search.ports import EvidenceSource
from crosscheck.runtime.concurrency import each


@dataclass(frozen=True)
class Combined:
    sources: Sequence[EvidenceSource]

    @property
    def name(self) -> str:
        *others, last = (source.name for source in self.sources)
        return f"{', '.join(others)} and {last}"

    @property
    def trusted_domains(self) -> Sequence[str]:
        return [domain for source in self.sources for domain in source.trusted_domains]

    def search(self, request: SearchRequest) -> Sequence[Source]:
        """Each gives up to `max_results`, since their scales of relevance differ.

        If one fails the search fails: it may have been the one that held the refutation.
        """
        answers = each(lambda source: source.search(request), self.sources, len(self.sources))
        found = (source for answer in answers for source in answer)
        return sorted(found, key=lambda source: -source.relevance)

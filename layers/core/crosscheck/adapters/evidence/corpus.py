"""The user's own documents as evidence: BM25 finds candidates, and a model ranks them."""

from collections.abc import Callable, Sequence

from crosscheck.adapters.evidence.corpus_index import PassageIndex
from crosscheck.factcheck.search.model import SearchRequest, Source
from crosscheck.text.words import content_words, stems

# How many of BM25's best the model reads. Each costs about a tenth of a stance pass.
CANDIDATES = {"basic": 10, "advanced": 20}
# A claim has fewer. The cap bounds the cost of a query that is a whole page.
MOST_TERMS = 48
# Of each page that a claim cites.
CITED_PASSAGES = 3


class Corpus:
    """The passages of an index. Without `by_model`, as on AWS, shared words rank them."""

    trusted_domains: Sequence[str] = ()

    def __init__(
        self,
        open_index: Callable[[], PassageIndex],
        by_model: bool = True,
        name: str = "your documents",
    ) -> None:
        self.name, self._open_index, self._by_model = name, open_index, by_model
        # The passes of one claim meet the same passages again.
        self._scores: dict[tuple[str, str], float] = {}

    def search(self, request: SearchRequest) -> Sequence[Source]:
        candidates, scores = self.candidates(request), self._scores
        unread = [found for found in candidates if (request.claim, found.source_id) not in scores]
        for found, score in zip(unread, self._relevance(request, unread), strict=True):
            scores[request.claim, found.source_id] = score
        ranked = [
            found.model_copy(update={"relevance": scores[request.claim, found.source_id]})
            for found in candidates
        ]
        ranked.sort(key=lambda found: (not found.cited, -found.relevance))
        return ranked[: request.max_results + sum(found.cited for found in ranked)]

    def candidates(self, request: SearchRequest) -> list[Source]:
        """BM25's best, not yet scored. No term is required, so the whole claim is asked for."""
        index = self._open_index()
        asked = content_words(f"{request.query} {request.claim}".lower(), request.language)
        terms = list(dict.fromkeys(asked))[:MOST_TERMS]
        cited = {
            found.source_id: found.model_copy(update={"cited": True})
            for url in request.cited
            for found in index.best(terms, CITED_PASSAGES, [url])
        }
        best = index.best(terms, max(CANDIDATES[request.depth], request.max_results))
        return [*cited.values(), *(found for found in best if found.source_id not in cited)]

    def _relevance(self, request: SearchRequest, passages: Sequence[Source]) -> Sequence[float]:
        texts = [f"{found.title} {found.text}" for found in passages]
        if self._by_model:
            from crosscheck.models import relevance

            return relevance([(request.claim, text) for text in texts])
        asked = set(stems(request.claim, request.language))
        shared = (asked.intersection(stems(text, request.language)) for text in texts)
        return [len(found) / max(len(asked), 1) for found in shared]

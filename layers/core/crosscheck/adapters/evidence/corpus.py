"""The user's own documents as evidence: BM25 finds candidates, and a model ranks them."""

import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from crosscheck.adapters.evidence.corpus_index import build_index
from crosscheck.errors import SearchError
from crosscheck.factcheck.search.model import SearchRequest, Source
from crosscheck.text.words import content_words

# How many of BM25's best the model reads. Each costs about a tenth of a stance pass.
CANDIDATES = {"basic": 10, "advanced": 20}
# A claim has fewer. The cap bounds the cost of a query that is a whole page.
MOST_TERMS = 48

_BEST = """
    SELECT source_id, url, title, text FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ?
"""


class Corpus:
    """A file or a folder of documents. It is indexed on the first search."""

    name = "your documents"
    trusted_domains: Sequence[str] = ()

    def __init__(self, path: Path, index_folder: Path) -> None:
        self._path = path
        self._index_folder = index_folder
        self._index: Path | None = None
        self._indexing = threading.Lock()
        # The passes of one claim meet the same passages again.
        self._scores: dict[tuple[str, str], float] = {}

    def prepare(self) -> Path:
        """Index the documents unless that is done. Bad evidence raises `InputError`."""
        with self._indexing:
            if self._index is None or not self._index.exists():
                self._index = build_index(self._path, self._index_folder)
                self._scores = {}
            return self._index

    def search(self, request: SearchRequest) -> Sequence[Source]:
        from crosscheck.models import relevance

        candidates, scores = self.candidates(request), self._scores
        unread = [found for found in candidates if (request.claim, found.source_id) not in scores]
        pairs = [(request.claim, f"{found.title} {found.text}") for found in unread]
        for found, score in zip(unread, relevance(pairs), strict=True):
            scores[request.claim, found.source_id] = score
        ranked = [
            found.model_copy(update={"relevance": scores[request.claim, found.source_id]})
            for found in candidates
        ]
        return sorted(ranked, key=lambda found: -found.relevance)[: request.max_results]

    def candidates(self, request: SearchRequest) -> list[Source]:
        """BM25's best, not yet scored. No term is required, so the whole claim is asked for."""
        index = self.prepare()
        asked = content_words(f"{request.query} {request.claim}".lower(), request.language)
        if not (terms := list(dict.fromkeys(asked))[:MOST_TERMS]):
            return []
        # A word is only letters and digits, and in quotes FTS5 never reads it as an operator.
        match = " OR ".join(f'"{term}"' for term in terms)
        limit = max(CANDIDATES[request.depth], request.max_results)
        try:
            with closing(sqlite3.connect(f"{index.as_uri()}?immutable=1", uri=True)) as database:
                rows = database.execute(_BEST, (match, limit)).fetchall()
        except sqlite3.Error as error:
            raise SearchError(f"The index {index} cannot be read ({error}). Delete it.") from error
        return [
            Source(source_id=source_id, url=url, title=title, text=text, relevance=0)
            for source_id, url, title, text in rows
        ]

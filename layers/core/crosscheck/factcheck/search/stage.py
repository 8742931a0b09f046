"""The search stage."""

from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.coverage.batches import load_batch, load_plan
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.copies import OwnCopies
from crosscheck.factcheck.search.ladder import Ladder
from crosscheck.factcheck.search.ports import SearchServices
from crosscheck.factcheck.search.results import ClaimSearch, SearchedBatch
from crosscheck.runtime.ledger import note_progress


def search_batch(services: SearchServices, batch: int) -> None:
    """Find and store the sources of each claim in a batch."""
    services.once(f"search-{batch}", SearchedBatch, lambda: _search(services, batch))


def _search(services: SearchServices, batch: int) -> SearchedBatch:
    if batch == 0:  # Batches overlap, and a later one must not set the progress back.
        total = len(load_plan(services).batches)
        note_progress(services.store, services.run.run_id, "search", total)
    article = services.files.get("article", Article)
    own = OwnCopies(article) if article else None
    claims = load_batch(services, batch)

    def climb(claim: Claim) -> ClaimSearch:
        cited = article.cited(claim.start, claim.end) if article else ()
        return Ladder(services, claim, own, cited).climb()

    return SearchedBatch(searches=tuple(services.each(climb, claims)))

"""The search stage."""

from crosscheck.article.model import Article
from crosscheck.coverage.batches import load_batch, load_plan
from crosscheck.runs.ledger import note_progress
from crosscheck.runs.services import Services
from crosscheck.search.copies import OwnCopies
from crosscheck.search.ladder import Ladder
from crosscheck.search.results import SearchedBatch


def search_batch(services: Services, batch: int) -> None:
    """Find and store the sources of each claim in a batch."""
    services.once(f"search-{batch}", SearchedBatch, lambda: _search(services, batch))


def _search(services: Services, batch: int) -> SearchedBatch:
    if batch == 0:  # Batches overlap, and a later one must not set the progress back.
        total = len(load_plan(services).batches)
        note_progress(services.store, services.run.run_id, "search", total)
    article = services.files.get("article", Article)
    own = OwnCopies(article) if article else None
    claims = load_batch(services, batch)
    searches = services.each(lambda claim: Ladder(services, claim, own).climb(), claims)
    return SearchedBatch(searches=tuple(searches))

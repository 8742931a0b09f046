"""Paged lists."""

from crosscheck.fronts.api.schemas import Listing, R
from crosscheck.fronts.reports import records
from crosscheck.runtime.store import Store

PAGE_SIZE = 20


def listing(
    store: Store, folder: str, model: type[R], cursor: str | None, limit: int = PAGE_SIZE
) -> Listing[R]:
    listed = records(store, folder, model, limit, cursor)
    return Listing(items=listed.items, cursor=listed.cursor, damaged=listed.damaged)

"""Paged lists."""

from crosscheck.fronts.api.schemas import Listing, R
from crosscheck.runtime.folder import Folder
from crosscheck.runtime.store import Store

PAGE_SIZE = 20


def listing(
    store: Store, folder: str, model: type[R], cursor: str | None, limit: int = PAGE_SIZE
) -> Listing[R]:
    listed = Folder(store, folder).page(model, limit, cursor or None)
    return Listing(items=listed.records, cursor=listed.cursor, damaged=listed.damaged)

"""Paged lists."""

from crosscheck.fronts.api.schemas import Listing, R
from crosscheck.runtime.store import Store

PAGE_SIZE = 20


def listing(
    store: Store, folder: str, model: type[R], cursor: str | None, limit: int = PAGE_SIZE
) -> Listing[R]:
    page = store.page(folder, limit, cursor or None)
    return Listing(items=tuple(map(model.model_validate_json, page.bodies)), cursor=page.cursor)

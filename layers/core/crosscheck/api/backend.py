"""What the routes work with."""

from collections.abc import Callable
from dataclasses import dataclass

from crosscheck.api.bucket import Bucket
from crosscheck.ports.store import Store
from crosscheck.runs.model import Run


@dataclass(frozen=True)
class Backend:
    store: Store
    bucket: Bucket
    start: Callable[[Run, Store], None]
    """Hands an opened run to the state machine."""
    run_timeout_seconds: int
    cors_origins: tuple[str, ...] = ()

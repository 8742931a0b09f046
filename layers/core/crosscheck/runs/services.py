"""What a stage is given: its run, and the ports that serve it."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from crosscheck.article.model import Article
from crosscheck.ports.engine import Engine
from crosscheck.ports.evidence import EvidenceSource
from crosscheck.ports.store import Store
from crosscheck.record import Record
from crosscheck.runs.budget import Meter
from crosscheck.runs.folder import Folder, run_folder
from crosscheck.runs.model import Run
from crosscheck.trace.events import Tracer

R = TypeVar("R", bound=Record)
A = TypeVar("A")
B = TypeVar("B")


@dataclass(frozen=True)
class Services:
    run: Run
    store: Store
    engine: Engine
    evidence: EvidenceSource
    trace: Tracer
    meter: Meter
    fetch: Callable[[str], Article]
    concurrency: int

    @property
    def files(self) -> Folder:
        """The run's own folder. A check keeps the text under check there as `article`."""
        return run_folder(self.store, self.run.run_id)

    def once(self, name: str, model: type[R], work: Callable[[], R]) -> R:
        """Do `work` unless its result is stored, so that a stage can be run twice with no harm.

        The trace is stored first: a result never exists without the events that explain it.
        """
        if (stored := self.files.get(name, model)) is not None:
            return stored
        try:
            result = work()
        finally:
            self.trace.flush()
        return self.files.create(name, result)

    def each(self, work: Callable[[A], B], items: Iterable[A]) -> list[B]:
        """Do independent work concurrently. The first error cancels what has not begun."""
        with ThreadPoolExecutor(self.concurrency) as pool:
            return list(pool.map(work, items))

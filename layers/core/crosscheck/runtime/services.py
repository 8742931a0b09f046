"""What every stage is given. Each job adds its own ports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from crosscheck.record import Record
from crosscheck.runtime.budget import Meter
from crosscheck.runtime.concurrency import each
from crosscheck.runtime.folder import Folder, run_folder
from crosscheck.runtime.model import Run
from crosscheck.runtime.store import Store
from crosscheck.runtime.trace import Tracer

R = TypeVar("R", bound=Record)
A = TypeVar("A")
B = TypeVar("B")


@dataclass(frozen=True)
class Services:
    run: Run
    store: Store
    trace: Tracer
    meter: Meter
    concurrency: int

    @property
    def files(self) -> Folder:
        """The run's own folder."""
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
        return each(work, items, self.concurrency)

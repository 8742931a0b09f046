"""Typed records in one folder of the store."""

from dataclasses import dataclass
from typing import TypeVar

from crosscheck.errors import NotFoundError
from crosscheck.record import Record
from crosscheck.runtime.store import Store

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Folder:
    store: Store
    path: str

    def get(self, name: str, model: type[R]) -> R | None:
        body = self.store.get(self.path, name)
        return None if body is None else model.model_validate_json(body)

    def require(self, name: str, model: type[R]) -> R:
        record = self.get(name, model)
        if record is None:
            raise NotFoundError(f"Nothing is stored as {name!r} in {self.path}.")
        return record

    def put(self, name: str, record: Record) -> None:
        self.store.put(self.path, name, record.model_dump_json())

    def create(self, name: str, record: R) -> R:
        """The first write wins: this returns the stored record, which may be another's."""
        body = record.model_dump_json()
        stored = self.store.create(self.path, name, body)
        return record if stored == body else type(record).model_validate_json(stored)


def run_folder(store: Store, run_id: str) -> Folder:
    """Where a run keeps its input and what each stage produced."""
    return Folder(store, f"run/{run_id}")

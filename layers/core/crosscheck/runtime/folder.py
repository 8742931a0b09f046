"""Typed records in one folder of the store."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import ValidationError

from crosscheck.errors import DamagedError, NotFoundError
from crosscheck.record import Record
from crosscheck.runtime.store import Store

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class RecordPage(Generic[R]):
    records: tuple[R, ...]
    damaged: tuple[str, ...]
    """A message for each record that cannot be read."""
    cursor: str | None


@dataclass(frozen=True)
class Folder:
    store: Store
    path: str

    def get(self, name: str, model: type[R]) -> R | None:
        body = self.store.get(self.path, name)
        return None if body is None else self._parsed(name, body, model)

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
        return record if stored == body else self._parsed(name, stored, type(record))

    def page(self, model: type[R], limit: int, cursor: str | None = None) -> RecordPage[R]:
        """Read part of the folder, newest first. A damaged record hides no other."""
        page, records, damaged = self.store.page(self.path, limit, cursor), [], []
        for name, body in zip(page.names, page.bodies, strict=True):
            try:
                records.append(self._parsed(name, body, model))
            except DamagedError as error:
                damaged.append(str(error))
        return RecordPage(tuple(records), tuple(damaged), page.cursor)

    def _parsed(self, name: str, body: str, model: type[R]) -> R:
        try:
            return model.model_validate_json(body)
        except ValidationError:
            raise DamagedError(f"The stored record {self.path}/{name} is damaged.") from None


def run_folder(store: Store, run_id: str) -> Folder:
    """Where a run keeps its input and what each stage produced."""
    return Folder(store, f"run/{run_id}")

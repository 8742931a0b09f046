"""The fusion of the checklists under uploads/<name>/, and its results under results/<name>/.

Events come twice and out of order, so one only says which folder to look at. What the folder
holds at that moment names the run, and only that run's outcome is written.
"""

import hashlib
import json
import re
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

from crosscheck.adapters.aws.clients import client, translated
from crosscheck.adapters.aws.launcher import start_execution
from crosscheck.adapters.readers.checklists import parse_checklists
from crosscheck.adapters.readers.decisions import parse_decisions
from crosscheck.adapters.readers.formats import MAX_FILE_BYTES
from crosscheck.adapters.writers.fusion import Format, export_fusion
from crosscheck.errors import BusyError, InputError, LimitError, NotFoundError, StoreError
from crosscheck.fusion.report import FusionReport
from crosscheck.fusion.stages import open_fusion
from crosscheck.record import Record
from crosscheck.runtime.folder import run_folder
from crosscheck.runtime.ledger import end_run, load_ending, load_run, new_run, open_run
from crosscheck.runtime.model import Ending, Failure, Run
from crosscheck.runtime.store import Store

_UPLOAD = re.compile(r"uploads/(.+)/(doc1|doc2|decisions)(\.[^/]*)?", re.IGNORECASE | re.DOTALL)
_CONTENT_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
}
_RESULTS = {*(f"fusion.{format_}" for format_ in _CONTENT_TYPES), "error.json"}


@dataclass(frozen=True)
class _UploadedFile:
    role: str
    key: str
    size: int
    version: str
    """Changes with every upload, so that sending the same file again retries a failed run."""

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2]


class _Origin(Record):
    folder: str


def folder_of(key: str) -> str | None:
    """The name of the upload folder, if `key` is a file that a fusion reads."""
    found = _UPLOAD.fullmatch(key)
    return found[1] if found and key.startswith("uploads/") else None


@dataclass(frozen=True)
class Uploads:
    store: Store
    bucket: str
    run_timeout_seconds: int

    def start(self, folder: str) -> str | None:
        """Start fusing what the folder holds, once it has both checklists. Returns the run's id."""
        files = self._files(folder)
        if not {"doc1", "doc2"} <= {file.role for file in files}:
            return None
        run_id = _run_id(files)
        run_folder(self.store, run_id).create("origin", _Origin(folder=folder))
        try:
            run = load_run(self.store, run_id)
        except NotFoundError:
            run = self._open(run_id, files)
        with suppress(BusyError):  # The run has then ended, and its cause is written next.
            start_execution(run, self.store)
        self.publish(run_id)
        return run_id

    def publish(self, run_id: str) -> None:
        """Write the outcome of the files that are now in the folder that this run came from.

        A file may be replaced while it is written, so look again until nothing has changed.
        """
        folder = run_folder(self.store, run_id).require("origin", _Origin).folder
        written = None
        while (latest := _run_id(self._files(folder))) != written:
            ending = load_ending(self.store, latest)
            if ending is None:
                return
            self._write(folder, latest, ending)
            written = latest

    def _open(self, run_id: str, files: list[_UploadedFile]) -> Run:
        """Files that cannot be used make a run that has already failed."""
        try:
            return self._open_fusion(run_id, files)
        except InputError as error:
            end_run(self.store, run_id, "failed", error=Failure.of(error))
            subject = ", ".join(file.name for file in files)
            return open_run(self.store, new_run("fusion", subject, run_id=run_id))

    def _open_fusion(self, run_id: str, files: list[_UploadedFile]) -> Run:
        read = {file.role: (file.name, self._read(file)) for file in files}
        column = self._question_column(files)
        doc1, doc2 = parse_checklists([read["doc1"], read["doc2"]], question_column=column)
        decisions = parse_decisions(*read["decisions"]) if "decisions" in read else ()
        timeout = self.run_timeout_seconds
        return open_fusion(
            self.store, doc1, doc2, decisions, run_id=run_id, timeout_seconds=timeout
        )

    def _files(self, folder: str) -> list[_UploadedFile]:
        """Of doc1.csv and doc1.pdf, the later one has replaced the other."""
        with _translated():
            listing = client("s3").get_paginator("list_objects_v2")
            pages = listing.paginate(Bucket=self.bucket, Prefix=f"uploads/{folder}/", Delimiter="/")
            listed = [entry for page in pages for entry in page.get("Contents", ())]
        latest = {}
        for entry in sorted(listed, key=lambda entry: entry["LastModified"]):
            if found := _UPLOAD.fullmatch(entry["Key"]):
                role, version = found[2].lower(), f"{entry['ETag']} {entry['LastModified']}"
                latest[role] = _UploadedFile(role, entry["Key"], entry["Size"], version)
        return [latest[role] for role in sorted(latest)]

    def _read(self, file: _UploadedFile) -> bytes:
        if file.size > MAX_FILE_BYTES:
            raise LimitError(f"{file.name} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        with _translated():
            body = client("s3").get_object(Bucket=self.bucket, Key=file.key)["Body"]
            return bytes(body.read(MAX_FILE_BYTES))

    def _question_column(self, files: list[_UploadedFile]) -> str | None:
        """What `--question-column` is to the command line."""
        with _translated():
            heads = [client("s3").head_object(Bucket=self.bucket, Key=file.key) for file in files]
        return next(filter(None, (head["Metadata"].get("question-column") for head in heads)), None)

    def _write(self, folder: str, run_id: str, ending: Ending) -> None:
        results = _results(run_id, ending)
        with _translated():
            for name in _RESULTS - results.keys():
                client("s3").delete_object(Bucket=self.bucket, Key=f"results/{folder}/{name}")
            for name, (data, content_type) in results.items():
                client("s3").put_object(
                    Bucket=self.bucket,
                    Key=f"results/{folder}/{name}",
                    Body=data,
                    ContentType=content_type,
                    Metadata={"run-id": run_id},
                )


def _run_id(files: list[_UploadedFile]) -> str:
    """The state machine knows by the prefix that it has results to publish."""
    versions = json.dumps([(file.key, file.version) for file in files])
    return f"upload-{hashlib.sha256(versions.encode()).hexdigest()[:32]}"


def _results(run_id: str, ending: Ending) -> dict[str, tuple[bytes, str]]:
    """Each file's bytes and content type. fusion.json comes last, for those who wait for it."""
    if ending.error:
        error = json.dumps({"run_id": run_id, "error": ending.error.model_dump()}, indent=2)
        return {"error.json": (error.encode(), _CONTENT_TYPES["json"])}
    report = FusionReport.model_validate(ending.report)
    return {
        f"fusion.{format_}": (export_fusion(report, format_), content_type)
        for format_, content_type in _CONTENT_TYPES.items()
    }


def _translated() -> AbstractContextManager[None]:
    return translated(StoreError, "The bucket cannot be used")

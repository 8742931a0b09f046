"""Splits documents into passages and indexes them in SQLite FTS5."""

import hashlib
import os
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from crosscheck.adapters.readers.documents import evidence_files, read_documents
from crosscheck.errors import InputError, StoreError
from crosscheck.text.sentences import sentences

# Part of an index's name. Raise it when passages or the table change.
INDEX_VERSION = 1
# A few paragraphs: enough to know what a sentence is about, and the relevance model reads it all.
PASSAGE_CHARS = 700
# A document up to this long stays whole, and is cited by its own id.
WHOLE_CHARS = 1200
# Every passage repeats its title, so a runaway one would multiply the index.
TITLE_CHARS = 300

_TABLE = """
    CREATE VIRTUAL TABLE passages USING fts5(
        source_id UNINDEXED, url UNINDEXED, title, text,
        tokenize = 'porter unicode61 remove_diacritics 2'
    )
"""
# A sentence, cut at a space where it is longer than a passage.
_PIECE = re.compile(rf"\S.{{0,{PASSAGE_CHARS - 1}}}(?!\S)|\S{{1,{PASSAGE_CHARS}}}")


def build_index(path: Path, folder: Path) -> Path:
    """The index of the documents as they are now. It is whole, or it does not exist."""
    files = evidence_files(path)
    corpus = _digest([str(path.resolve())])
    index = folder.resolve() / f"{corpus}-{_digest(map(_state, files))}-v{INDEX_VERSION}.sqlite"
    if index.exists():
        return index
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f"{corpus}.lock"):
            if not index.exists():
                for outdated in folder.glob(f"{corpus}-*"):
                    outdated.unlink()
                _write(path, files, index)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The evidence could not be indexed in {folder}: {error}.") from error
    return index


def passages(text: str) -> Iterator[str]:
    """Verbatim runs of whole sentences."""
    if len(text) <= WHOLE_CHARS:
        yield text.strip()
        return
    start, end = None, 0
    for sentence in sentences(text):
        for piece in _PIECE.finditer(text, sentence.start, sentence.end):
            if start is not None and piece.end() - start > PASSAGE_CHARS:
                yield text[start:end]
                start = None
            start, end = piece.start() if start is None else start, piece.end()
    if start is not None:
        yield text[start:end]


def _write(path: Path, files: Sequence[Path], index: Path) -> None:
    partial = index.with_suffix(".partial")
    try:
        with closing(sqlite3.connect(partial)) as database, database:
            database.execute(_TABLE)
            added = database.executemany("INSERT INTO passages VALUES (?, ?, ?, ?)", _rows(files))
            if added.rowcount < 1:
                raise InputError(f"{path} holds no text to use as evidence.")
        partial.replace(index)
    finally:
        partial.unlink(missing_ok=True)


def _rows(files: Sequence[Path]) -> Iterator[tuple[str, str, str, str]]:
    seen: Counter[str] = Counter()
    for file in files:
        for document in read_documents(file):
            texts = list(passages(document.text))
            for text in texts:
                # Counting by id also keeps apart two documents that were given the same one.
                seen[document.id] += 1
                whole = len(texts) == seen[document.id] == 1
                source_id = document.id if whole else f"{document.id}#{seen[document.id]}"
                yield source_id, document.url, document.title[:TITLE_CHARS], text


def _state(file: Path) -> str:
    try:
        status = file.stat()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error
    return f"{file.resolve()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\0".join(parts))).hexdigest()[:16]

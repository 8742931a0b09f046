"""A file of claims: one to a line, JSON Lines, a JSON list, or a table with a `claim` column."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from crosscheck.coverage.given import GivenClaim
from crosscheck.errors import InputError
from crosscheck.readers.files import read_text

MAX_FILE_BYTES = 20_000_000
# Room for a title and a note above a table's header.
HEADER_ROWS = 10

Row = dict[str, object]

_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_JSON_LIST = re.compile(r'\s*\[\s*[{"\]]')


def read_claims(path: Path) -> list[GivenClaim]:
    return [claim for claim, _ in read_claim_rows(path)]


def read_claim_rows(path: Path) -> list[tuple[GivenClaim, Row]]:
    """Each claim with its other fields. A claim with no id is `c1`, `c2` and so on."""
    claims = []
    for number, (place, row) in enumerate(_rows(read_text(path, MAX_FILE_BYTES), path), 1):
        if isinstance(row, str):
            row = {"claim": row}
        fields = {key.strip().lower(): v for key, v in row.items()} if isinstance(row, dict) else {}
        text, given_id = fields.get("claim"), fields.get("id")
        if not isinstance(text, str) or not text.strip():
            raise InputError(f'{path}, {place}: there is no "claim" text.')
        claim_id = f"c{number}" if given_id in (None, "") else str(given_id).strip()
        claims.append((GivenClaim(id=_encodable(claim_id), claim=_encodable(text)), fields))
    if not claims:
        raise InputError(f"{path} holds no claims.")
    return claims


def _rows(text: str, path: Path) -> Iterator[tuple[str, object]]:
    suffix = path.suffix.lower()
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
    if suffix in (".csv", ".tsv"):
        yield from _table(text, path)
    elif _JSON_LIST.match(text):
        items = _json(text, path, 1)
        yield from ((f"item {n}", item) for n, item in enumerate(items, 1))
    elif suffix in (".json", ".jsonl", ".ndjson") or text.lstrip().startswith("{"):
        yield from ((f"line {n}", _json(line, path, n)) for n, line in lines if line)
    else:
        yield from ((f"line {n}", _BULLET.sub("", line)) for n, line in lines if line)


def _json(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}, line {line}: not valid JSON ({error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}, line {first_line}: JSON too deep or long to read.") from error


def _table(text: str, path: Path) -> Iterator[tuple[str, Row]]:
    """The separator is the one under which a header names a `claim` column."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            for header in islice(reader, HEADER_ROWS):
                if "claim" in (cell.strip().lower() for cell in header):
                    for cells in reader:
                        if any(cell.strip() for cell in cells[len(header) :]):
                            raise InputError(
                                f"{path}, line {reader.line_num}: more cells than the header has."
                                " Put a claim that holds the separator in double quotes."
                            )
                        if any(map(str.strip, cells)):
                            yield f"line {reader.line_num}", dict(zip(header, cells, strict=False))
                    return
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}.") from error
    raise InputError(f'{path} has no column headed "claim".')


def _encodable(text: str) -> str:
    """JSON can spell half a surrogate pair, which no store or terminal accepts."""
    return text.encode(errors="replace").decode()

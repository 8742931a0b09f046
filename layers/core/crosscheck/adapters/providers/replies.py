"""Reads a model's reply. What has one clear meaning is accepted, however it is spelt."""

import json
import re
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError

from crosscheck.adapters.providers.transport import Schema
from crosscheck.errors import EngineError
from crosscheck.record import Record

R = TypeVar("R", bound=Record)

# An object opens with a key, which tells it from a brace in prose.
_OPENING = re.compile(r'\{\s*"')
# A server's template may have opened the thinking, so that the reply only closes it.
_THINKING = re.compile(r"\s*<think>.*?(?:</think>|\Z)|.*?</think>(?=[ \t]*[\r\n{`])", re.DOTALL)
# Not strict: models write raw line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)
_PROBLEMS_NAMED = 3
# A share of 95 is a percentage. One of 8 may be marks out of ten.
_LEAST_PERCENT = 11
_WRITTEN_SHARE = re.compile(r"(\d+(?:\.\d+)?) ?(%)?")


def outermost_object(reply: str) -> dict[str, Any]:
    """Return the longest JSON object. A broken one is never searched for a whole one."""
    objects: list[tuple[int, dict[str, Any]]] = []
    end = thinking.end() if (thinking := _THINKING.match(reply)) else 0
    while opening := _OPENING.search(reply, end):
        try:
            found, end = _object_at(reply, opening.start())
            json.dumps(found, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
        except (ValueError, RecursionError):
            raise EngineError("The reply is not valid JSON.", "invalid_json") from None
        objects.append((end - opening.start(), found))
    if not objects:
        raise EngineError("The reply holds no JSON object.", "invalid_json")
    return max(objects, key=lambda sized: sized[0])[1]


def validated(model: type[R], value: object) -> R:
    """Build the record, past extra keys, nulls, a label's case and a share as a percentage."""
    try:
        return model.model_validate(_tidied(value, _schema(model), _schema(model)), extra="ignore")
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))[:80] or '$'!r}: {problem['msg']}"
            for problem in error.errors()[:_PROBLEMS_NAMED]
        )
        message = f"The reply does not fit its schema ({'; '.join(problems)})."
        raise EngineError(message, "schema") from None


def _object_at(reply: str, start: int) -> tuple[Any, int]:
    """JSON5 allows trailing commas and comments, and unlike a repair never guesses. It is slow."""
    try:
        return _DECODER.raw_decode(reply, start)
    except json.JSONDecodeError:
        import json5

        found, problem, end = json5.parse(reply, start=start, strict=False, consume_trailing=False)
        if problem or end is None:
            raise
        return found, end


@cache
def _schema(model: type[Record]) -> Schema:
    return model.model_json_schema()


def _tidied(value: object, node: Schema, root: Schema) -> object:
    if "$ref" in node:
        return _tidied(value, root["$defs"][node["$ref"].rpartition("/")[2]], root)
    if "anyOf" in node:
        return _tidied(value, node["anyOf"][0], root)
    if isinstance(value, dict) and (fields := node.get("properties")):
        known = (name for name in fields if value.get(name) is not None)
        return {name: _tidied(value[name], fields[name], root) for name in known}
    if isinstance(value, list) and "items" in node:
        return [_tidied(item, node["items"], root) for item in value]
    if isinstance(value, str) and "enum" in node:
        return re.sub("[ -]", "_", value.strip().lower())
    return _share(value) if (node.get("minimum"), node.get("maximum")) == (0, 1) else value


def _share(value: object) -> object:
    if isinstance(value, str) and (written := _WRITTEN_SHARE.fullmatch(value.strip())):
        return float(written[1]) / 100 if written[2] else _share(float(written[1]))
    if isinstance(value, int | float) and _LEAST_PERCENT <= value <= 100:
        return value / 100
    return value

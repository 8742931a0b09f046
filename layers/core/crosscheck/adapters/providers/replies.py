"""Reads a model's reply: the outermost JSON object, whatever is written around it."""

import json
import re
from typing import Any, TypeVar

from pydantic import ValidationError

from crosscheck.errors import EngineError
from crosscheck.factcheck.analysis.contract import AnalysisResult
from crosscheck.record import Record

R = TypeVar("R", bound=Record)

# An object opens with a key, which tells it from a brace in prose.
_OPENING = re.compile(r'\{\s*"')
# Not strict: models write raw line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)
_OPTIONAL = ("confidence", "perspectives")
_PROBLEMS_NAMED = 3


def parse_analysis(reply: str) -> AnalysisResult:
    """The contract's wrapper, or a bare result. A null optional field counts as absent."""
    found = outermost_object(reply)
    result = found.get("final_refined", found)
    if isinstance(result, dict):
        result = {k: v for k, v in result.items() if v is not None or k not in _OPTIONAL}
    return validated(AnalysisResult, result)


def outermost_object(reply: str) -> dict[str, Any]:
    """The longest, if there are several. A broken object is never searched for a whole one."""
    if reply.lstrip().startswith("<think>"):
        reply = reply.partition("</think>")[2]
    objects: list[tuple[int, dict[str, Any]]] = []
    end = 0
    while opening := _OPENING.search(reply, end):
        try:
            found, end = _DECODER.raw_decode(reply, opening.start())
            json.dumps(found, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
        except (ValueError, RecursionError):
            raise EngineError("The reply is not valid JSON.", "invalid_json") from None
        objects.append((end - opening.start(), found))
    if not objects:
        raise EngineError("The reply holds no JSON object.", "invalid_json")
    return max(objects, key=lambda sized: sized[0])[1]


def validated(model: type[R], value: object) -> R:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))[:80] or '$'!r}: {problem['msg']}"
            for problem in error.errors()[:_PROBLEMS_NAMED]
        )
        message = f"The reply does not fit its schema ({'; '.join(problems)})."
        raise EngineError(message, "schema") from None

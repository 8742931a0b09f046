"""Trace events, picked out of a log that may hold other lines too."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic import ValidationError

from crosscheck.factcheck.trace.events import EVENTS
from crosscheck.runtime.trace import Event


@dataclass
class Log:
    runs: dict[str, list[Event]] = field(default_factory=dict)
    kinds: dict[str, object] = field(default_factory=dict)
    """What each run's lines say its kind is, if they say."""
    faults: list[str] = field(default_factory=list)
    """Lines that are meant as events and are not valid ones."""


def parse_log(lines: Iterable[str]) -> Log:
    """A line may follow a prefix, such as the timestamp that `aws logs tail` adds."""
    log = Log()
    for number, line in enumerate(lines, 1):
        if '"event"' in line and "{" in line:
            try:
                _add(log, json.loads(line[line.index("{") :]))
            except (json.JSONDecodeError, RecursionError):
                log.faults.append(f"line {number}: not valid JSON")
            except ValueError as error:
                log.faults.append(f"line {number}: {error}")
    return log


def _add(log: Log, entry: dict[str, object]) -> None:
    if "event" not in entry:
        return
    name, run_id = entry["event"], entry.get("run_id")
    if not isinstance(name, str) or name not in EVENTS:
        raise ValueError(f"{name!r} is not an event of the contract")
    if not isinstance(run_id, str) or not run_id:
        raise ValueError(f"{name} has no run_id")
    fields = json.dumps(entry.get("fields"))
    try:
        # The contract's fields are a minimum, so others are let through.
        event = EVENTS[name].model_validate_json(fields, strict=True, extra="ignore")
    except ValidationError as error:
        bad = (f"{'.'.join(map(str, e['loc'])) or 'fields'}: {e['msg']}" for e in error.errors())
        raise ValueError(f"{name}: {'; '.join(bad)}") from None
    log.runs.setdefault(run_id, []).append(event)
    log.kinds[run_id] = entry.get("run_kind")

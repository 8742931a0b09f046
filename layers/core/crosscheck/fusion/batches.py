"""What the stages of a fusion leave in the store for each other."""

import math
from collections.abc import Sequence
from typing import TypeVar

from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.record import Record
from crosscheck.runtime.engines import EngineInfo

T = TypeVar("T")

# Split evenly, a call has at least half as many, so ten pairs or more share each call.
PAIRS_PER_CALL = 20
# Five calls fit a function's time limit. The 30,000 pairs of the longest checklists make 300
# batches, which are some 2,000 of the 25,000 events that a state machine's history holds.
PAIRS_PER_BATCH = 100


class MatchPlan(Record):
    batches: int
    decided: tuple[Pair, ...]
    """The pair of each of the auditor's decisions, in their order. No engine sees these."""
    notes: tuple[str, ...]


class PairBatch(Record):
    pairs: tuple[Pair, ...]


class Call(Record):
    """What one call made of its pairs, in their order."""

    judgements: tuple[Judgement, ...]
    engine: EngineInfo | None = None
    outage: str | None = None
    """Why the provider gave no reply at all."""


class DecidedBatch(Record):
    calls: tuple[Call, ...]


def split_evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    parts = math.ceil(len(items) / most)
    return [items[len(items) * n // parts : len(items) * (n + 1) // parts] for n in range(parts)]

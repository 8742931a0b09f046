"""What a run has spent, counted in the store so that concurrent stages share one budget."""

import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from crosscheck.errors import BudgetError
from crosscheck.record import Record
from crosscheck.runtime.concurrency import pause, stop_if_interrupted
from crosscheck.runtime.model import Caps
from crosscheck.runtime.store import Store

# Counters are integers, so cost is counted in billionths of a dollar.
_NANO = 1_000_000_000
POLL_SECONDS = 0.5


class Usage(Record):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    search_calls: int = 0
    search_credits: int = 0
    cost_usd: float = 0
    """An estimate from list prices."""
    unpriced_calls: int = 0
    """Calls to a model with no known price, which `cost_usd` leaves out."""


@dataclass(frozen=True)
class Meter:
    """Reserve before a call and settle after it, so that calls in flight cannot pass a cap."""

    store: Store
    run_id: str
    caps: tuple[Caps, ...] = ()

    def reserve(self, estimate: Usage) -> None:
        """Count `estimate` as spent, or raise `BudgetError` if that would pass a cap."""
        stop_if_interrupted()
        total = self._add(_counters(estimate))
        if passed := self._passed_cap(total, estimate):
            self.settle(estimate, Usage())
            raise BudgetError(f"The run reached its cap of {passed}.")

    @contextmanager
    def holding(self, most: Usage, patience: float) -> Iterator[None]:
        """Reserve the most that a call can use. The caller settles before it leaves.

        That is far more than it is likely to use. So one that does not fit waits, for up to
        `patience` seconds, for the run's calls in any process to settle.
        """
        if not any(cap is not None for caps in self.caps for _, cap in caps):
            self.reserve(most)
            yield
            return
        give_up = time.monotonic() + patience
        while True:
            others, reserved = self._in_flight(1) - 1, False
            try:
                self.reserve(most)
                reserved = True
                yield
                return
            except BudgetError as error:
                if reserved:
                    raise
                refusal = error
            finally:
                others += self._in_flight(-1)
            if not others or time.monotonic() > give_up:
                raise refusal
            pause(random.uniform(0, POLL_SECONDS))

    def settle(self, estimate: Usage, actual: Usage) -> None:
        """Replace a reserved estimate with what the call really used."""
        reserved, used = _counters(estimate), _counters(actual)
        self._add({name: used[name] - reserved[name] for name in used})

    def usage(self) -> Usage:
        return self._add({})

    def _in_flight(self, change: int) -> int:
        return self.store.add(f"calls/{self.run_id}", {"in_flight": change})["in_flight"]

    def _add(self, amounts: Mapping[str, int]) -> Usage:
        changed = {name: amount for name, amount in amounts.items() if amount}
        counters = dict(self.store.add(f"usage/{self.run_id}", changed))
        cost = counters.pop("cost_nano", 0) / _NANO
        return Usage(cost_usd=cost, **counters)

    def _passed_cap(self, total: Usage, estimate: Usage) -> str | None:
        spent, asked = _capped(total), _capped(estimate)
        for caps in self.caps:
            for name, cap in caps:
                if cap is not None and asked[name] and spent[name] > cap:
                    unit = "dollars" if name == "cost_usd" else name.replace("_", " ")
                    return f"{cap:,} {unit} (CROSSCHECK_MAX_{name.upper()})"
        return None


def _counters(usage: Usage) -> dict[str, int]:
    return usage.model_dump(exclude={"cost_usd"}) | {"cost_nano": round(usage.cost_usd * _NANO)}


def _capped(usage: Usage) -> dict[str, float]:
    return usage.model_dump() | {"tokens": usage.input_tokens + usage.output_tokens}

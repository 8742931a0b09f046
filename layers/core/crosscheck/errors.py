"""Every error that Crosscheck raises. Adapters translate foreign errors into these."""

from typing import Literal

FailureKind = Literal[
    "timeout",
    "rate_limit",
    "auth",
    "quota",
    "refusal",
    "truncation",
    "invalid_json",
    "schema",
    "unavailable",
    "bad_request",
]


class CrosscheckError(Exception):
    """The root of the tree. Its message is written for the user."""


class InputError(CrosscheckError):
    """What the user gave cannot be used. Trying again will not help."""


class LimitError(InputError):
    """The input is past a stated limit."""


class NotFoundError(InputError):
    """No run or analysis has that id."""


class SettingsError(CrosscheckError):
    """A setting is missing or wrong. The message names it."""


class FetchError(CrosscheckError):
    """A site did not answer, or failed in a way that may pass."""


class EngineError(CrosscheckError):
    """An engine gave no usable answer, after its retries."""

    def __init__(self, message: str, kind: FailureKind = "unavailable") -> None:
        super().__init__(message)
        self.kind = kind


class SearchError(CrosscheckError):
    """An evidence source failed, which is not the same as finding nothing."""


class BudgetError(CrosscheckError):
    """The next call would pass a cap on the run's spending."""


class StoreError(CrosscheckError):
    """The store could not be read or written. Trying again may help."""


class DamagedError(CrosscheckError):
    """A stored record cannot be read. The message names it."""


class FormatError(CrosscheckError):
    """The store was written by a newer release."""


class BusyError(CrosscheckError):
    """Other work holds what this request needs. Try again shortly."""

"""What an editor adds to a report. The engine's verdicts stay beside it."""

from crosscheck.factcheck.aggregate.findings import Verdict
from crosscheck.record import Record


class Ruling(Record):
    """The editor's word on one claim."""

    claim_id: str
    verdict: Verdict | None = None
    """It overrules the engine's."""
    note: str = ""
    checked: bool = False
    engine_verdict: Verdict
    """What the engine said when this was decided. A later version may get another verdict."""
    timestamp: int
    carried_from: str | None = None
    """The run of the earlier version on which it was made."""


class SignOff(Record):
    name: str
    timestamp: int


class EditorWork(Record):
    rulings: tuple[Ruling, ...] = ()
    sign_off: SignOff | None = None
    damaged: tuple[str, ...] = ()
    """A sentence on each stored record of the editor's work that cannot be read."""

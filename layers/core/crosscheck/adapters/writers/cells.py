"""Text as it goes into a spreadsheet's cell."""

import re
from collections.abc import Iterable

from crosscheck.fusion.checklist import Option
from crosscheck.fusion.contract import FusedOption

# XML cannot hold these, and a terminal would obey some of them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


def option_lines(options: Iterable[Option | FusedOption]) -> str:
    return "\n".join(f"{'☒' if option.checked else '☐'} {option.label}" for option in options)

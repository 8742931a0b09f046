"""A cell's value with the scale and the unit that its format shows, and with all its digits."""

import datetime
import re
from dataclasses import dataclass
from functools import lru_cache

# Quoted words, an escaped or a padding character, a bracket, or one character.
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|.', re.IGNORECASE)
_DIGITS = ("0", "#", "?", "general")
_CONDITION = re.compile(r"\[[<>=]")


@dataclass(frozen=True)
class _Format:
    before: str = ""
    after: str = ""
    scale: float = 1
    grouped: bool = False


def shown(value: object, style: str) -> str:
    if isinstance(value, datetime.datetime):
        return _day(value, "".join(t for t in _first_section(style) if len(t) == 1).lower())
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).replace("_x000D_", "")
    form = _format(style)
    precision = ".15g" if form.scale == 1 else ".12g"
    digits = format(abs(value) * form.scale, "," * form.grouped + precision)
    return f"{'-' * (value < 0)}{form.before}{digits}{form.after}"


def _day(value: datetime.datetime, codes: str) -> str:
    day = f"{value.day} " if "d" in codes else ""
    month = f"{value:%B} " if day or "m" in codes else ""
    return f"{day}{month}{value:%Y}" + (f", {value:%H:%M}" if value.hour or value.minute else "")


@lru_cache(maxsize=1000)
def _format(style: str) -> _Format:
    tokens = _first_section(style)
    digits = [at for at, token in enumerate(tokens) if token.lower() in _DIGITS]
    if not digits:
        return _Format()
    before, after = tokens[: digits[0]], "".join(tokens[digits[-1] + 1 :])
    grouped = "," in tokens[digits[0] : digits[-1]]
    if _CONDITION.search(style):  # Its scale and unit hold for some values only.
        return _Format(_literal(before).lstrip(), "", 1, grouped)
    # Each comma after the digits divides by a thousand.
    thousands = len(after) - len(after := after.lstrip(","))
    scale = (100 if "%" in tokens else 1) / 1000**thousands
    unit = _literal(_TOKEN.findall(after)).rstrip()
    return _Format(_literal(before).lstrip(), unit, scale, grouped)


def _first_section(style: str) -> list[str]:
    tokens = _TOKEN.findall(style[:255])
    return tokens[: tokens.index(";")] if ";" in tokens else tokens


def _literal(tokens: list[str]) -> str:
    """The words that the tokens print, without the signs and brackets of a number."""
    text = ""
    for token in tokens:
        if token.startswith("[$"):
            text += token[2:-1].partition("-")[0]
        elif token[0] not in "[_*" and token.lstrip("\\") not in ("+", "-", "(", ")", ".", ","):
            text += token.strip('"').removeprefix("\\")
    return text

"""The date at the head of a report, which dates the news that it opens with."""

import datetime
import re
from collections.abc import Iterator, Sequence

from crosscheck.text.lines import Line, closest, lines
from crosscheck.text.mentions import Mention, is_within, mentions, relation
from crosscheck.text.words import content_words

# Beside its date, a dateline has at most a byline or a label such as "Last updated".
MOST_OTHER_WORDS = 4
# A report's news is within this many lines of its date. What follows is background.
LEAD_LINES = 8

_ANOTHER_TIME = re.compile(
    r"\b(?:ago|since|once|formerly|previously|(?:last|next) (?:week|month|year|season))\b",
    re.IGNORECASE,
)


def dateline_for(claim: str, claimed: Mention, text: str) -> tuple[Line, Mention] | None:
    """Return a text's dateline, if it gives the claimed date to what the text says of the claim."""
    if claimed.kind != "date" or claimed.is_weekday:
        return None
    read, told = lines(text), closest(claim, text)
    given = [found for found in mentions(told.text, claimed.language) if found.kind == "date"]
    elsewhen = any(relation(claimed, date) == "other" for date in given)
    if told not in read or elsewhen or _ANOTHER_TIME.search(told.text):
        return None
    at = read.index(told)
    for line in read[max(at - LEAD_LINES, 0) : at + LEAD_LINES]:
        if (date := _date_of(line, claimed.language)) and date.day and line != told:
            fits = any(is_within(claimed, day) for day in _days_meant(date.day, given))
            return (line, date) if fits else None
    return None


def _date_of(line: Line, language: str) -> Mention | None:
    dated = [found for found in mentions(line.text, language) if found.kind == "date"]
    if not dated or not dated[0].day or line.cells[1:]:
        return None
    rest = line.text[: dated[0].start] + line.text[dated[-1].end :]
    own = content_words(rest, language)
    # "The mill closed on 4 May 2019." is a statement, and dates nothing else.
    stated = line.text.endswith(".") and len(own) > 1
    return None if stated or len(own) > MOST_OTHER_WORDS else dated[0]


def _days_meant(published: datetime.date, given: Sequence[Mention]) -> Iterator[Mention]:
    """Yield the report's own day or, if it names a weekday, that day of the week before."""
    weekdays = [found for found in given if found.is_weekday]
    for back in range(7 if weekdays else 1):
        spelt = (published - datetime.timedelta(back)).isoformat()
        day = Mention("date", 0, len(spelt), spelt, "en")
        if not weekdays or any(is_within(weekday, day) for weekday in weekdays):
            yield day

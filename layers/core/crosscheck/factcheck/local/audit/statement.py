"""What a claim states, apart from who is said to have said it."""

import re
from dataclasses import dataclass

from crosscheck.factcheck.local.audit.cues import audit_cues
from crosscheck.factcheck.local.reading.layout import MASK, mask_quotations
from crosscheck.text.quantities import compare_quantities, quantities
from crosscheck.text.words import content_words

# What is left must be a sentence.
FEWEST_WORDS = 3

_DAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_WEEKDAY = re.compile(
    rf" (?:(?:on|late|early) ){{1,2}}{_DAY}(?: (?:morning|evening|night))?\b(?!['’])"
)
_SAID = r"(?:said|says|told [^,]{1,40}?|added|announced|reported|confirmed|stated|wrote)"
_SOURCED = re.compile(
    rf"^According to [^,]{{1,80}}, (?P<after>.+)"
    rf"|^(?P<before>.+), (?:according to [^,]{{1,80}}(?:, [^,]{{1,80}})?"
    rf"|[^,]{{1,80}} {_SAID}(?: (?:on|in|at|last|this) [^,]{{1,40}}| {_DAY})?)\.$"
)
_REPORTED = re.compile(
    rf"(?P<speaker>.{{1,120}}?) (?:said|says|confirmed|reported|announced)(?: (?:on )?{_DAY})?"
    r"(?: that | (?=[A-Z\d]|the ))(?P<content>.+)"
)


@dataclass(frozen=True)
class Statement:
    text: str
    speaker: str = ""
    """Set when the claim is that someone said it, and not merely sourced to them."""


def statement_of(claim: str) -> Statement:
    """Evidence states facts without a reporter's attribution, which the model would demand."""
    if MASK not in mask_quotations(claim):
        if (found := _SOURCED.match(claim)) and _stands(text := found["after"] or found["before"]):
            return Statement(_sentence(text))
        found = _REPORTED.match(claim)
        if found and _stands(found["content"]) and not audit_cues("denial").find(found["speaker"]):
            return Statement(_sentence(found["content"]), found["speaker"])
    return Statement(claim)


def aligned(statement: str, quote: str) -> str:
    """The statement without the differences from a quote that are only a way of writing.

    The model takes "$1.2 billion" and "$1,200 million" for a contradiction, and finds no support
    for "on Monday" in a document that gives no weekday.
    """
    if not re.search(_DAY, quote):
        statement = _WEEKDAY.sub("", statement)
    if compare_quantities(statement, quote) != "agree":
        return statement
    given = [quantity.span.text for quantity in quantities(quote)]
    for claimed in (quantity.span for quantity in reversed(quantities(statement))):
        same = [text for text in given if compare_quantities(claimed.text, text) == "agree"]
        if same and claimed.text not in same:
            statement = statement[: claimed.start] + same[0] + statement[claimed.end :]
    return statement


def _stands(text: str) -> bool:
    """It must not lean on the words that were cut: "Acme said it had closed"."""
    return len(content_words(text)) >= FEWEST_WORDS and not audit_cues("pronouns").opening(text)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."

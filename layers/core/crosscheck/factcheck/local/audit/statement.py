"""What a claim states, apart from the reporter's attribution."""

import re

from crosscheck.factcheck.local.audit.cues import audit_cues
from crosscheck.text.names import names
from crosscheck.text.quotations import MASK, mask_quotations
from crosscheck.text.words import content_words

# What is left must be a sentence.
FEWEST_WORDS = 3

_DAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_SAID = (
    r"(?:said|says?|told [^,]{1,40}?|added|announced|reported|confirmed|stated|wrote|show(?:s|ed)?)"
)
_SOURCED = re.compile(
    rf"^According to [^,]{{1,80}}, (?P<after>.+)"
    rf"|^(?P<before>.+), (?:according to [^,]{{1,80}}(?:, [^,]{{1,80}})?"
    rf"|[^,]{{1,80}} {_SAID}(?: (?:on|in|at|last|this) [^,]{{1,40}}| {_DAY})?)\.?$"
)
_REPORTED = re.compile(
    rf"(?P<speaker>.{{1,120}}?) (?:said|says|confirmed|reported|announced)(?: (?:on )?{_DAY})?"
    r"(?: that | (?=[A-Z\d]|the ))(?P<content>.+)"
)


def statement_of(claim: str) -> str:
    """Return the claim without an attribution, which the model would demand of the evidence.

    It stays where the claim is that a named speaker said the thing.
    """
    if MASK not in mask_quotations(claim):
        if (found := _SOURCED.match(claim)) and _stands(text := found["after"] or found["before"]):
            return _sentence(text)
        if (found := _REPORTED.match(claim)) and _stands(found["content"]):
            speaker = found["speaker"]
            if not (
                names(f"by {speaker[0].lower()}{speaker[1:]}") or audit_cues("denial").find(speaker)
            ):
                return _sentence(found["content"])
    return claim


def _stands(text: str) -> bool:
    """Return whether it does without the words that were cut: not "Acme said it had closed"."""
    return len(content_words(text)) >= FEWEST_WORDS and not audit_cues("pronouns").opening(text)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."

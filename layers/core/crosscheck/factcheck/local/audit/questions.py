"""Sources whose title is a question that "yes" or "no" answers, as in a list of FAQs."""

import re
from typing import Literal

from crosscheck.factcheck.local.audit.cues import audit_cues
from crosscheck.factcheck.local.audit.overlap import Overlap, is_negated
from crosscheck.factcheck.search.model import Source

# The question is the statement's if either holds this share of the other's terms.
SAME_QUESTION = 0.5

_ANSWER = re.compile(r"(Yes|No)(?:[.,!;:]|$)")


def answer_to(statement: str, source: Source) -> Literal["yes", "no", "open"] | None:
    """How the text begins, if the title asks whether the statement is true."""
    title = source.title.strip()
    if not (title.endswith("?") and audit_cues("polar").opening(title)) or is_negated(statement):
        return None
    shares = Overlap(statement, title, title).coverage, Overlap(title, statement, "").coverage
    if max(shares) < SAME_QUESTION:
        return None
    if found := _ANSWER.match(source.text):
        return "yes" if found[1] == "Yes" else "no"
    return "open"

"""The sentences of a source that bear on a claim."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from crosscheck.factcheck.local.reading.phrases import cues
from crosscheck.text.sentences import Span, sentences
from crosscheck.text.words import stems


def excerpt(claim: str, text: str, most_chars: int) -> str:
    """The run of whole sentences with most of the claim's terms, verbatim. At least one."""
    found = sentences(text)
    if len(text) <= most_chars or not found:
        return text.strip()
    shared = _shared_terms(claim, found)

    def run_from(first: int) -> slice:
        end = first + 1
        while end < len(found) and found[end].end - found[first].start <= most_chars:
            end += 1
        return slice(first, end)

    def worth(run: slice) -> tuple[int, int]:
        return len(set().union(*shared[run])), sum(map(len, shared[run]))

    best = found[max(map(run_from, range(len(found))), key=worth)]
    return text[best[0].start : best[-1].end]


def trimmed(claim: str, text: str) -> str:
    """An excerpt without the sentences at its ends that add none of the claim's terms."""
    found = sentences(text)
    shared = _shared_terms(claim, found)
    if not any(shared):
        return text
    first, last = max(
        combinations_with_replacement(range(len(found)), 2),
        key=lambda run: (len(set().union(*shared[run[0] : run[1] + 1])), run[0] - run[1]),
    )
    if first and cues("pointers").opening(found[first].text):
        first -= 1
    return text[found[first].start : found[last].end]


def _shared_terms(claim: str, found: Sequence[Span]) -> list[set[str]]:
    """A question repeats a claim's words and settles nothing, so it shares none."""
    terms = set(stems(claim))
    return [set() if s.text.endswith("?") else terms.intersection(stems(s.text)) for s in found]

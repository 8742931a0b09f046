"""The sentences of a source that bear on a claim."""

from crosscheck.engines.local.reading.phrases import cues
from crosscheck.text.sentences import sentences
from crosscheck.text.words import stems

# The stance model was trained on a sentence or two, and its cost grows with length.
MOST_SENTENCES = 3
# A further sentence must bring more than this many of the claim's terms.
SENTENCE_COST = 0.9
# Text this short is read whole.
SHORT_CHARS = 240


def excerpt(claim: str, text: str) -> str:
    """The shortest run of sentences with most of the claim's terms, verbatim."""
    found = sentences(text)
    if len(text) <= SHORT_CHARS or not found:
        return text.strip()
    terms = set(stems(claim))
    shared = [terms.intersection(stems(sentence.text)) for sentence in found]
    runs = [
        (first, last)
        for first in range(len(found))
        for last in range(first, min(first + MOST_SENTENCES, len(found)))
    ]

    def worth(run: tuple[int, int]) -> float:
        first, last = run
        return len(set().union(*shared[first : last + 1])) - SENTENCE_COST * (last - first)

    first, last = max(runs, key=worth)
    if first and cues("pointers").opening(found[first].text):
        first -= 1
    return text[found[first].start : found[last].end]

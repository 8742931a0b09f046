"""The sentences of a source that bear on a claim."""

from crosscheck.text.sentences import sentences
from crosscheck.text.words import stems


def excerpt(claim: str, text: str, most_chars: int) -> str:
    """The run of whole sentences with most of the claim's terms, verbatim. At least one."""
    found = sentences(text)
    if len(text) <= most_chars or not found:
        return text.strip()
    terms = set(stems(claim))
    # A question repeats a claim's words and settles nothing.
    shared = [set() if s.text.endswith("?") else terms.intersection(stems(s.text)) for s in found]

    def run_from(first: int) -> slice:
        end = first + 1
        while end < len(found) and found[end].end - found[first].start <= most_chars:
            end += 1
        return slice(first, end)

    def worth(run: slice) -> tuple[int, int]:
        return len(set().union(*shared[run])), sum(map(len, shared[run]))

    best = found[max(map(run_from, range(len(found))), key=worth)]
    return text[best[0].start : best[-1].end]

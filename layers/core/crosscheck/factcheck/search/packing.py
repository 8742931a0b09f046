"""Evidence for a claim's facts: the parts of a document that together cover its terms."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from crosscheck.factcheck.search.copies import document_of
from crosscheck.factcheck.search.model import Source
from crosscheck.text.lines import closest, lines
from crosscheck.text.words import fold, stem_set

# What remains of a term's worth once a chosen part holds it. A second mention may be the one
# that states the fact, so it is not nothing.
REPEATED = 0.3
# A source gives a claim about five passages. It is what code compares and the store keeps.
SOURCE_CHARS = 3600
# What a model reads of it: the local one's window, less a long claim.
PACKED_CHARS = 1100
# A longer line is a list or a menu, and would take the place of all the others.
LINE_CHARS = 500
MOST_PARTS = 6


def covering(
    wanted: Collection[str], parts: Sequence[Collection[str]], sizes: Sequence[int], budget: int
) -> list[int]:
    """Return the places of the parts that add most of the wanted terms, rare ones first."""
    seen = Counter(term for part in parts for term in part if term in wanted)
    worth = {term: math.log(1 + len(parts) / (1 + count)) for term, count in sorted(seen.items())}
    chosen: list[int] = []
    for _ in range(MOST_PARTS):
        gains = [
            0 if n in chosen or sizes[n] > budget else sum(worth[t] for t in worth if t in part)
            for n, part in enumerate(parts)
        ]
        if not any(gains):
            break
        chosen.append(best := gains.index(max(gains)))
        budget -= sizes[best]
        worth = {t: value * REPEATED if t in parts[best] else value for t, value in worth.items()}
    return chosen


def gathered(claim: str, passages: Sequence[Source]) -> list[Source]:
    """Return one source for each document, with its passages that cover the claim, in order."""
    documents: dict[str, list[Source]] = {}
    for passage in passages:
        documents.setdefault(document_of(passage), []).append(passage)
    return [_joined(claim, found) if found[1:] else found[0] for found in documents.values()]


def distinct_first(claim: str, sources: Sequence[Source]) -> list[Source]:
    """Return the sources with those last that only repeat an earlier one's sentence on the claim.

    So copies cannot crowd out the source that disagrees, even if it is a copy with one change.
    """
    first: dict[str, Source] = {}
    for source in sources:
        first.setdefault(fold(closest(claim, source.text).text), source)
    distinct = {source.source_id for source in first.values()}
    return sorted(sources, key=lambda source: not (source.cited or source.source_id in distinct))


def _joined(claim: str, passages: Sequence[Source]) -> Source:
    sizes = [len(passage.text) for passage in passages]
    if sum(sizes) > SOURCE_CHARS:
        terms = [stem_set(passage.text) for passage in passages]
        chosen = covering(stem_set(claim), terms, sizes, SOURCE_CHARS)
        passages = [passages[place] for place in sorted(chosen or [0])]
    best = passages[0]
    text, title, places = "", best.title, []
    for passage in sorted(passages, key=_number):
        text += f"{passage.title}\n" if passage.title != title else ""
        title = passage.title
        places += [(len(text) + at, place) for at, place in passage.places or [(0, passage.place)]]
        text += f"{passage.text}\n"
    update = {
        "text": text.rstrip(),
        "relevance": max(passage.relevance for passage in passages),
        "cited": any(passage.cited for passage in passages),
        "places": tuple(places) if any(place for _, place in places) else (),
    }
    return best.model_copy(update=update)


def _number(passage: Source) -> int:
    """Return a passage's place in its document, which ends its id."""
    number = passage.source_id.rpartition("#")[2]
    return int(number) if number.isdecimal() else 0


def packed(claim: str, text: str, budget: int = PACKED_CHARS) -> str:
    """Return the lines that cover a claim, then the first line and their neighbours, in order."""
    found = lines(text)
    sizes = [min(len(line.reading), LINE_CHARS) for line in found]
    chosen = covering(stem_set(claim), [line.terms for line in found], sizes, budget)
    for place in [0, *(place + step for place in chosen for step in (-1, 1))]:
        free = 0 <= place < len(found) and place not in chosen
        if free and sum(sizes[n] for n in [*chosen, place]) <= budget:
            chosen.append(place)
    return " ".join(found[place].reading[:LINE_CHARS] for place in sorted(chosen))

"""Finding the pairs that are worth judging, over the whole of both lists."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from crosscheck.fusion.assignment import Place, contenders
from crosscheck.fusion.checklist import Checklist, Item
from crosscheck.fusion.item_text import heading, plain, statement
from crosscheck.fusion.pairs import Decision, Pair, Standing
from crosscheck.fusion.ports import Embedder
from crosscheck.fusion.similarity import Vectors, embed_items, similarity

# Each item's likeliest few hold nearly every true pair.
BEST_OF_DOC1, BEST_OF_DOC2 = 3, 2
# In log odds. A pair this far behind the best of an item is not worth a judge's time.
FAR_BEHIND = 4
# On the local model's scale, a pair with lower log odds is no candidate at all.
LEAST_LOCAL_ODDS = -6


@dataclass(frozen=True)
class Matches:
    candidates: tuple[Pair, ...]
    decided: tuple[Pair, ...]
    notes: tuple[str, ...]


def find_matches(
    doc1: Checklist, doc2: Checklist, decisions: Sequence[Decision], vectors: Vectors | Embedder
) -> Matches:
    """Decisions remove candidates and change no score, so other pairs stay as they were."""
    if not isinstance(vectors, Vectors):
        vectors = embed_items([*doc1.items, *doc2.items], vectors)
    calibrated = vectors.unrelated_cosine is not None
    scores = similarity(doc1.items, doc2.items, vectors)
    standings = contenders(scores)

    def pair(place: Place) -> Pair:
        return Pair(
            doc1=doc1.items[place[0]],
            doc2=doc2.items[place[1]],
            match_score=round(min(max(float(scores[place]), 0), 100), 1),
            standing=standings.get(place) if calibrated else None,
        )

    rows = {item.id: at for at, item in enumerate(doc1.items)}
    columns = {item.id: at for at, item in enumerate(doc2.items)}
    decided = [(rows[each.doc1_item_id], columns[each.doc2_item_id]) for each in decisions]
    near = _near(standings, LEAST_LOCAL_ODDS if calibrated else -math.inf)
    near = near.union(_copies(doc1.items, doc2.items)).difference(decided)
    taken_rows = {rows[each.doc1_item_id] for each in decisions if each.fuses}
    taken_columns = {columns[each.doc2_item_id] for each in decisions if each.fuses}
    candidates = (p for p in near if p[0] not in taken_rows and p[1] not in taken_columns)
    return Matches(
        candidates=tuple(map(pair, sorted(candidates))),
        decided=tuple(map(pair, decided)),
        notes=vectors.notes,
    )


def _near(standings: Mapping[Place, Standing], least: float) -> set[Place]:
    """By rank, so that it holds for embeddings of any scale, and for words alone."""
    ranked = sorted(standings, key=lambda place: -standings[place].log_odds)
    near: set[Place] = set()
    for side, most in enumerate((BEST_OF_DOC1, BEST_OF_DOC2)):
        by_item: dict[int, list[Place]] = defaultdict(list)
        for place in ranked:
            by_item[place[side]].append(place)
        for places in by_item.values():
            floor = max(standings[places[0]].log_odds - FAR_BEHIND, least)
            near.update(place for place in places[:most] if standings[place].log_odds >= floor)
    return near


def _copies(doc1: Sequence[Item], doc2: Sequence[Item]) -> Iterator[Place]:
    """The first copy of an item with the first, the second with the second: scores cannot tell."""

    def numbered(items: Sequence[Item]) -> Iterator[tuple[tuple[str, str], int]]:
        seen: Counter[tuple[str, str]] = Counter()
        for item in items:
            key = plain(heading(item)), plain(statement(item))
            seen[key] += 1
            yield key, seen[key]

    columns = {key: column for column, key in enumerate(numbered(doc2))}
    return ((row, columns[key]) for row, key in enumerate(numbered(doc1)) if key in columns)

"""Finding the pairs that are worth judging."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crosscheck.errors import BudgetError
from crosscheck.fusion.checklist import Checklist
from crosscheck.fusion.pairs import Decision, Pair
from crosscheck.fusion.reading import heading, language, statement
from crosscheck.fusion.similarity import grams, word_rows
from crosscheck.ports.engine import Engine


@dataclass(frozen=True)
class Matches:
    candidates: tuple[Pair, ...]
    decided: tuple[Pair, ...]
    notes: tuple[str, ...]


def find_matches(
    doc1: Checklist, doc2: Checklist, decisions: Sequence[Decision], engine: Engine
) -> Matches:
    items, count = (*doc1.items, *doc2.items), len(doc1.items)
    bags = [grams(statement(item), language(item)) for item in items]
    scores = np.stack(list(word_rows(bags[:count], bags[count:])))
    try:
        answer = engine.embed([statement(item) for item in items] + [heading(i) for i in items])
    except BudgetError:
        answer = None
    if answer:
        texts, heads = answer.value[: len(items)], answer.value[len(items) :]
        scores = 0.35 * scores + 0.55 * texts[:count] @ texts[count:].T
        scores += 0.1 * heads[:count] @ heads[count:].T

    def pair(row: int, column: int) -> Pair:
        rivals = np.delete(scores[row], column), np.delete(scores[:, column], row)
        lead = scores[row, column] - sum(rival.max(initial=0.4) for rival in rivals) / 2
        return Pair(
            doc1=doc1.items[row],
            doc2=doc2.items[column],
            match_score=round(100 * float(np.clip(scores[row, column], 0, 1)), 1),
            lead=round(100 * float(lead), 1) if answer and answer.engine.kind == "local" else None,
        )

    rows = {item.id: at for at, item in enumerate(doc1.items)}
    columns = {item.id: at for at, item in enumerate(doc2.items)}
    decided = [(rows[each.doc1_item_id], columns[each.doc2_item_id]) for each in decisions]
    near = {(row, int(c)) for row in range(count) for c in np.argsort(-scores[row])[:2]}
    return Matches(
        candidates=tuple(pair(*place) for place in sorted(near - set(decided))),
        decided=tuple(pair(*place) for place in decided),
        notes=() if answer else ("No embeddings were available, so items were matched by words.",),
    )

"""How each pair stands among all the others, when an item can have one partner at most."""

import numpy as np
from numpy.typing import NDArray

from crosscheck.fusion.pairs import Standing
from crosscheck.fusion.similarity import Matrix

Place = tuple[int, int]
"""A row of doc1 and a column of doc2."""

# Further neighbours of an item are too unlikely to bear on its partner.
NEIGHBOURS = 8
# The log odds that a point of score is worth, and the score that is as likely as no partner.
ODDS_PER_POINT = 0.25
NO_PARTNER = 40
# The odds settle in fewer.
ROUNDS = 20


def contenders(scores: Matrix) -> dict[Place, Standing]:
    """The pairs that are among an item's nearest, in order of place."""
    by_row, by_column = list(map(_best, scores)), list(map(_best, scores.T))
    places = sorted(
        {(row, column) for row, best in enumerate(by_row) for column in best}
        | {(row, column) for column, best in enumerate(by_column) for row in best}
    )
    rows, columns = np.array(places).T
    weights = np.exp(ODDS_PER_POINT * (scores[rows, columns] - NO_PARTNER), dtype=np.float64)
    odds = _odds(rows, columns, weights)
    return {
        (row, column): Standing(
            log_odds=round(float(log_odds), 2),
            doc1_rival=_rival(scores[row], by_row[row], column),
            doc2_rival=_rival(scores[:, column], by_column[column], row),
        )
        for (row, column), log_odds in zip(places, np.log(odds), strict=True)
    }


def _odds(
    rows: NDArray[np.intp], columns: NDArray[np.intp], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Of each pair being in the one-to-one assignment, by belief propagation.

    An item is free for a pair as far as its other pairs do not claim it. Those claim it as far as
    their own other items are free, so a rival that has a better partner elsewhere counts little.
    """

    def freedom(items: NDArray[np.intp], claims: NDArray[np.float64]) -> NDArray[np.float64]:
        return 1 / (1 + np.bincount(items, claims)[items] - claims)

    row_is_free = column_is_free = np.ones_like(weights)
    for _ in range(ROUNDS):
        row_is_free = freedom(rows, weights * column_is_free)
        column_is_free = freedom(columns, weights * row_is_free)
    return weights * row_is_free * column_is_free


def _best(scores: Matrix) -> list[int]:
    """The places of the highest scores, the highest first."""
    top = np.argpartition(-scores, min(NEIGHBOURS, len(scores)) - 1)[:NEIGHBOURS]
    return sorted(map(int, top), key=lambda at: (-scores[at], at))


def _rival(scores: Matrix, best: list[int], at: int) -> float:
    return next((round(float(scores[other]), 1) for other in best if other != at), 0)

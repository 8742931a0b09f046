"""How alike the texts of two lists are, by their embeddings and by their words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from crosscheck.text.words import content_words, fold

Scores = NDArray[np.float32]

# Runs of this many letters match inflections, compounds and cognates in any language.
GRAM_LETTERS = 4


def grams(text: str, language: str) -> Counter[str]:
    padded = (f" {fold(word)} " for word in content_words(text, language))
    return Counter(
        word[at : at + GRAM_LETTERS]
        for word in padded
        for at in range(max(len(word) - GRAM_LETTERS + 1, 1))
    )


def word_rows(doc1: Sequence[Counter[str]], doc2: Sequence[Counter[str]]) -> Iterator[Scores]:
    """For each text of doc1, its TF-IDF cosine with every text of doc2."""
    texts = len(doc1) + len(doc2)
    uses = Counter(gram for text in (*doc1, *doc2) for gram in text)

    def weights(text: Counter[str]) -> dict[str, float]:
        raw = {g: (1 + math.log(n)) * math.log(1 + texts / uses[g]) for g, n in text.items()}
        length = math.hypot(*raw.values())
        return {gram: weight / length for gram, weight in raw.items()}

    places: dict[str, list[int]] = defaultdict(list)
    values: dict[str, list[float]] = defaultdict(list)
    for place, text in enumerate(doc2):
        for gram, weight in weights(text).items():
            places[gram].append(place)
            values[gram].append(weight)
    index = {g: (np.array(places[g]), np.array(values[g], np.float32)) for g in places}
    for text in doc1:
        row = np.zeros(len(doc2), np.float32)
        for gram, weight in weights(text).items():
            if gram in index:
                row[index[gram][0]] += weight * index[gram][1]
        yield row

"""Unit vectors for texts, all from one model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from crosscheck.adapters.providers.caller import Caller
from crosscheck.adapters.providers.tasks import Task
from crosscheck.errors import EngineError


def embed(caller: Caller, texts: Sequence[str]) -> NDArray[np.float32]:
    """A text past the model's limit is embedded in pieces, and its vector is their mean."""
    if not texts:
        return np.zeros((0, 0), dtype=np.float32)
    width, size = caller.model.embedding_chars, caller.model.texts_per_embedding
    # Providers refuse an empty text.
    split = [_pieces(text.strip() or "-", width) for text in texts]
    distinct = list(dict.fromkeys(piece for pieces in split for piece in pieces))
    batches = [distinct[start : start + size] for start in range(0, len(distinct), size)]
    answers = caller.each(lambda batch: _vectors(caller, batch), batches)
    if len({answer.shape[1] for answer in answers}) > 1:
        message = f"{caller.model.id} gave vectors of different sizes."
        raise EngineError(f"{message} Check {caller.model.setting}.", "schema")
    found = dict(zip(distinct, np.concatenate(answers), strict=True))
    return _unit(np.array([sum(found[piece] * len(piece) for piece in row) for row in split]))


def _pieces(text: str, width: int) -> list[str]:
    return [text[start : start + width] for start in range(0, len(text), width)]


def _vectors(caller: Caller, batch: Sequence[str]) -> NDArray[np.float32]:
    def attempt() -> NDArray[np.float32]:
        rows = caller.metered(lambda: caller.transport.embed(batch), "".join(batch), 0).value
        if len(rows) != len(batch) or len(set(map(len, rows))) != 1:
            raise EngineError("There is not one vector for each text.", "schema")
        vectors = np.array(rows, dtype=np.float32)
        if not (np.isfinite(vectors).all() and vectors.any(axis=1).all()):
            raise EngineError("A vector is empty or not a number.", "schema")
        return _unit(vectors)

    return caller.retried(Task.EMBED, attempt)


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)

"""What a fusion asks of an engine."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.runtime.engines import Answer
from crosscheck.runtime.services import Services

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]] | None":
        """A unit vector per text, or None if the provider has no embeddings."""


class PairJudge(Protocol):
    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        """One judgement per pair, in order."""


@dataclass(frozen=True)
class FusionServices(Services):
    embedder: Embedder
    judge: PairJudge
    engine_key: str = field(default="", kw_only=True)
    """The same for engines that judge alike, so that one may use what another judged."""

"""The local embedder and pair judge. Each is imported when it is first asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.runtime.budget import Meter, Usage
from crosscheck.runtime.engines import LOCAL, Answer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class LocalFusionEngine:
    """Each task counts as one model call, at no cost."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]]":
        from crosscheck.models import embed

        self._meter.reserve(Usage(model_calls=1))
        return Answer(embed(texts), LOCAL)

    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        from crosscheck.fusion.local.judge import judge_pairs

        self._meter.reserve(Usage(model_calls=1))
        return Answer(judge_pairs(pairs), LOCAL)

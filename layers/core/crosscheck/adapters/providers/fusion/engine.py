"""The embedder and the pair judge, as calls to a provider."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from crosscheck.adapters.providers.caller import Caller
from crosscheck.adapters.providers.chat import ask
from crosscheck.adapters.providers.fusion.pairs import PairsJob
from crosscheck.fusion.pairs import Judgement, Pair
from crosscheck.runtime.engines import Answer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class RemoteFusionEngine:
    chat: Caller
    embedder: Caller | None

    def embed(self, texts: Sequence[str]) -> "Answer[NDArray[np.float32]] | None":
        if self.embedder is None:
            return None
        from crosscheck.adapters.providers.fusion.embeddings import embed

        return self.embedder.answer(embed(self.embedder, texts))

    def judge_pairs(self, pairs: Sequence[Pair]) -> Answer[Sequence[Judgement]]:
        parts = ask(self.chat, PairsJob(pairs)) if pairs else []
        return self.chat.answer([judgement for part in parts for judgement in part])

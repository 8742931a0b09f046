"""Runs a converted model on ONNX Runtime."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from crosscheck.models.cache import GRAPH, TOKENIZER, fetch
from crosscheck.models.catalogue import OnnxModel
from crosscheck.models.settings import ModelSettings

Input = str | tuple[str, str]

_loading = threading.Lock()


class _Session:
    """One unpadded input to a pass, so that a result never depends on what else was asked."""

    def __init__(self, model: OnnxModel) -> None:
        self._tokenizer = _tokenizer(model.tokenizer_of or model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # An arena keeps the peak of every pass for ever.
        self._session = onnxruntime.InferenceSession(
            fetch(model) / GRAPH, options, providers=["CPUExecutionProvider"]
        )

    def infer(self, text: Input) -> NDArray[np.float32]:
        # `encode_special_tokens` reads a literal "[SEP]" as text, not as the end of a premise.
        tokens = self._tokenizer.encode(text, encode_special_tokens=True)
        inputs = {"ids": tokens.ids, "types": tokens.type_ids}
        arrays = {name: np.array(values, np.int64) for name, values in inputs.items()}
        output: NDArray[np.float32] = self._session.run(None, arrays)[0][0]
        return output


def run(model: OnnxModel, inputs: Sequence[Input]) -> NDArray[np.float32]:
    """A row of the model's outputs per input."""
    if not inputs:
        return np.empty((0, model.outputs), np.float32)
    with _loading:
        session, workers = _session(model), _workers()
    return np.stack(list(workers.map(session.infer, inputs)))


@cache
def _session(model: OnnxModel) -> _Session:
    return _Session(model)


@cache
def _tokenizer(model: OnnxModel) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(fetch(model) / TOKENIZER)
    tokenizer.truncation = Truncation(max_length=model.max_tokens)
    tokenizer.padding = None
    return tokenizer.compile()


@cache
def _workers() -> ThreadPoolExecutor:
    """All passes share these threads, so memory is bounded however many callers there are."""
    return ThreadPoolExecutor(ModelSettings.from_environment().threads, "model")

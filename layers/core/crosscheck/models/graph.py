"""An ONNX graph under construction, with a checkpoint's weights to draw on."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

# Weights and activations are scaled to 8 bits in blocks of this many. One scale for a whole
# matrix changes a quarter of DeBERTa's labels, because a few of its activations are huge.
BLOCK = 128


class Graph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, weights: Path, epsilon: float) -> None:
        self._file: Any = safe_open(weights, "np")
        stored = self._file.keys()  # type: ignore[no-untyped-call]
        self._keys = {key.removeprefix("deberta.").removeprefix("bert."): key for key in stored}
        self._epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._file.get_tensor(self._keys[name]), np.float32)

    def constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def op(self, kind: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """An input that is not the name of an output becomes a constant."""
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def norm(self, x: str, layer: str) -> str:
        scale, bias = self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")
        return self.op("LayerNormalization", x, scale, bias, epsilon=self._epsilon)

    def exact_linear(self, x: str, layer: str) -> str:
        product = self.op("MatMul", x, self.weight(f"{layer}.weight").T)
        return self.op("Add", product, self.weight(f"{layer}.bias"))

    def linear(self, x: str, layer: str) -> str:
        """A linear layer in block-wise 8-bit."""
        weight = self.weight(f"{layer}.weight")
        blocks = weight.reshape(len(weight), -1, BLOCK)
        peaks = np.take_along_axis(blocks, np.abs(blocks).argmax(-1, keepdims=True), -1)
        scales = np.where(peaks == 0, 1, peaks / -128).astype(np.float32)
        product = self.op(
            "MatMulNBits",
            x,
            np.clip(np.rint(blocks / scales) + 128, 0, 255).astype(np.uint8),
            scales[..., 0],
            domain="com.microsoft",
            N=weight.shape[0],
            K=weight.shape[1],
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,  # Activations in 8 bits too.
        )
        return self.op("Add", product, self.weight(f"{layer}.bias"))

    def lookup(self, ids: str, layer: str) -> str:
        """Rows of an embedding table that is stored in 8 bits, with a scale for each row."""
        table = self.weight(f"{layer}.weight")
        scales = np.maximum(np.abs(table).max(1, keepdims=True), 1e-9) / 127
        rows = self.op("Gather", np.rint(table / scales).astype(np.int8), ids)
        floats = self.op("Cast", rows, to=TensorProto.FLOAT)
        return self.op("Mul", floats, self.op("Gather", scales, ids))

    def save(self, output: str, path: Path) -> None:
        """The graph takes one sequence, as `ids` and `types`, and gives one row."""
        describe = helper.make_tensor_value_info
        inputs = [describe(name, TensorProto.INT64, ["tokens"]) for name in ("ids", "types")]
        outputs = [describe(output, TensorProto.FLOAT, [1, None])]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        # Weights in a file of their own are mapped into memory, not read and then copied.
        onnx.save(
            helper.make_model(graph, ir_version=10, opset_imports=opsets),
            path,
            save_as_external_data=True,
            location="weights.bin",
        )

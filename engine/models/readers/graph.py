"""Writes an ONNX graph layer by layer, with its large weights in 8 bits."""

from itertools import count
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

from wikitrail.engine.models.readers.notes import IDS, SEGMENTS, Notes

Floats = NDArray[np.float32]
Value = str
"""The name of something that the graph computes or holds."""


_RUNTIME = "com.microsoft"
_OPSETS = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
_IR_VERSION = 9
_BLOCK = 128
_IN_8_BITS = 4


class Graph:
    def __init__(self) -> None:
        inputs = [
            helper.make_tensor_value_info(n, TensorProto.INT64, ["n"]) for n in (IDS, SEGMENTS)
        ]
        self._model = helper.make_model(
            helper.make_graph([], "reader", inputs, []),
            opset_imports=_OPSETS,
            ir_version=_IR_VERSION,
        )
        self._names = map(str, count())

    def finish(self, logits: Value, notes: Notes) -> onnx.ModelProto:
        output = helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, None])
        self._model.graph.output.append(output)
        helper.set_model_props(self._model, {key: str(value) for key, value in notes.items()})
        return self._model

    def op(self, kind: str, *inputs: Value | ArrayLike, **attributes: Any) -> Value:
        """Inputs that are numbers or arrays become constants."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = next(self._names)
        self._model.graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def look_up(self, table: Floats, rows: Value) -> Value:
        """Each row has a scale of its own. `table` is used up."""
        steps, scales = _quantized(table, 127)
        found = self.op("Cast", self.op("Gather", steps, rows), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", scales, rows))

    def exact_linear(self, x: Value, weight: Floats, bias: Floats) -> Value:
        return self.op("Gemm", x, weight, bias, transB=1)

    def quick_linear(self, x: Value, weight: Floats, bias: Floats) -> Value:
        """All of `x` shares one scale. The weights have 7 bits, since AVX2 overflows with 8."""
        steps, scales = _quantized(weight, 63)
        inputs = x, steps.T, scales[:, 0], "", bias
        return self.op("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)

    def blockwise_linear(self, x: Value, weight: Floats, bias: Floats) -> Value:
        """Each block of `x` has a scale of its own, so one huge value spoils little."""
        outputs, inputs = weight.shape
        steps, scales = _quantized(weight.reshape(outputs, -1, _BLOCK), 127)
        return self.op(
            "MatMulNBits",
            *(x, steps.view(np.uint8) ^ 128, scales[..., 0], "", "", bias),
            domain=_RUNTIME,
            K=inputs,
            N=outputs,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_IN_8_BITS,
        )

    def _constant(self, value: ArrayLike) -> Value:
        name = next(self._names)
        self._model.graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _quantized(values: Floats, most: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole steps, and their size along the last axis. In place: a vocabulary can take 800 MB."""
    largest = np.maximum(values.max(-1, keepdims=True), -values.min(-1, keepdims=True))
    scales = np.where(largest > 0, largest / most, 1).astype(np.float32)
    values /= scales
    return values.round(out=values).astype(np.int8), scales

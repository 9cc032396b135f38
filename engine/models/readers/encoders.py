"""BERT, XLM-RoBERTa and DeBERTa-v2/v3 classifiers, as graphs that read one pair of texts.

With one pair there is no padding and no mask, and no score depends on another pair.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gguf.utility import LocalTensor
from numpy.typing import NDArray
from onnx import TensorProto

from wikitrail.engine.models.readers.graph import Floats, Graph, Value
from wikitrail.engine.models.readers.notes import IDS, SEGMENTS
from wikitrail.engine.models.tensors import as_floats


class Bert:
    prefix = "bert"
    projections = ("query", "key", "value")
    pooler, pooler_activation, classifier = "bert.pooler.dense", "Tanh", "classifier"

    def __init__(
        self, graph: Graph, config: Mapping[str, Any], tensors: Mapping[str, LocalTensor]
    ) -> None:
        self._graph, self._op, self._config, self._tensors = graph, graph.op, config, tensors
        self._heads: int = config["num_attention_heads"]
        self._head_width: int = config["hidden_size"] // self._heads
        self._length = graph.op("Shape", IDS)
        self.layers: int = config["num_hidden_layers"]

    @property
    def most_tokens(self) -> int:
        return int(self._config["max_position_embeddings"]) - self._first_position

    @property
    def _first_position(self) -> int:
        return 0

    def embed(self) -> Value:
        name = f"{self.prefix}.embeddings"
        x = self._graph.look_up(self._tensor(f"{name}.word_embeddings.weight"), IDS)
        if self._config.get("position_biased_input", True):
            places = self._tensor(f"{name}.position_embeddings.weight")[self._first_position :]
            x = self._op("Add", x, self._op("Slice", places, [0], self._length))
        if self._config["type_vocab_size"]:
            segments = self._tensor(f"{name}.token_type_embeddings.weight")
            x = self._op("Add", x, self._op("Gather", segments, SEGMENTS))
        return self._normalize(x, f"{name}.LayerNorm")

    def layer(self, x: Value, number: int) -> Value:
        name = f"{self.prefix}.encoder.layer.{number}"
        # Only the first token is classified, so the last layer works on that one alone.
        wanted = self._op("Slice", x, [0], [1]) if number == self.layers - 1 else x
        attended = self._attend(wanted, x, f"{name}.attention.self")
        x = self._add_to(wanted, attended, f"{name}.attention.output")
        widened = self._op("Gelu", self._linear(x, f"{name}.intermediate.dense"))
        return self._add_to(x, widened, f"{name}.output")

    def classify(self, x: Value) -> Value:
        pooled = self._graph.exact_linear(x, *self._weight_and_bias(self.pooler))
        pooled = self._op(self.pooler_activation, pooled)
        return self._graph.exact_linear(pooled, *self._weight_and_bias(self.classifier))

    def _attend(self, wanted: Value, x: Value, name: str) -> Value:
        queries, keys, values = (
            self._by_head(self._linear(source, f"{name}.{projection}"))
            for source, projection in zip((wanted, x, x), self.projections, strict=True)
        )
        weights = self._op("Softmax", self._scores(queries, keys, name))
        mixed = self._op("Transpose", self._op("MatMul", weights, values), perm=[1, 0, 2])
        return self._op("Reshape", mixed, [0, -1])

    def _scores(self, queries: Value, keys: Value, name: str) -> Value:
        return self._op("Mul", self._dot(queries, keys), np.float32(self._head_width**-0.5))

    def _dot(self, rows: Value, others: Value) -> Value:
        return self._op("MatMul", rows, self._op("Transpose", others, perm=[0, 2, 1]))

    def _by_head(self, x: Value) -> Value:
        split = self._op("Reshape", x, [0, self._heads, self._head_width])
        return self._op("Transpose", split, perm=[1, 0, 2])

    def _add_to(self, x: Value, change: Value, name: str) -> Value:
        total = self._op("Add", x, self._linear(change, f"{name}.dense"))
        return self._normalize(total, f"{name}.LayerNorm")

    def _linear(self, x: Value, name: str) -> Value:
        return self._graph.quick_linear(x, *self._weight_and_bias(name))

    def _normalize(self, x: Value, name: str) -> Value:
        epsilon = self._config["layer_norm_eps"]
        return self._op("LayerNormalization", x, *self._weight_and_bias(name), epsilon=epsilon)

    def _weight_and_bias(self, name: str) -> tuple[Floats, Floats]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> Floats:
        return as_floats(self._tensors[name])


class XlmRoberta(Bert):
    prefix = "roberta"
    pooler, classifier = "classifier.dense", "classifier.out_proj"

    @property
    def _first_position(self) -> int:
        return int(self._config["pad_token_id"]) + 1


class Deberta(Bert):
    """Attention also weighs each token against its distance from the other."""

    prefix = "deberta"
    projections = ("query_proj", "key_proj", "value_proj")
    pooler, pooler_activation = "pooler.dense", "Gelu"

    def __init__(
        self, graph: Graph, config: Mapping[str, Any], tensors: Mapping[str, LocalTensor]
    ) -> None:
        super().__init__(graph, config, tensors)
        op, most = graph.op, self.most_tokens
        places = op("Slice", np.arange(most), [0], self._length)
        distances = op("Sub", op("Unsqueeze", places, [1]), places)
        rows = op("Gather", _bucket_rows(config["position_buckets"], most), distances)
        # A short pair needs only the middle rows of the table of distances.
        self._first_row = op("Reshape", op("ReduceMin", rows), [1])
        self._end_row = op("Add", op("Reshape", op("ReduceMax", rows), [1]), [1])
        self._rows = op("Expand", op("Sub", rows, self._first_row), [self._heads, 1, 1])
        self._rows_by_key = op("Transpose", self._rows, perm=[0, 2, 1])

    def _linear(self, x: Value, name: str) -> Value:
        """A few of its activations are huge, and one scale for all would change its verdicts."""
        return self._graph.blockwise_linear(x, *self._weight_and_bias(name))

    def _scores(self, queries: Value, keys: Value, name: str) -> Value:
        op = self._op
        count = op("Shape", queries, start=1, end=2)
        rows = op("Slice", self._rows, [0], count, [1])
        rows_by_key = op("Slice", self._rows_by_key, [0], count, [2])
        of_queries = self._dot(queries, self._distances(f"{name}.key_proj"))
        of_keys = self._dot(keys, self._distances(f"{name}.query_proj"))
        of_queries = op("GatherElements", of_queries, rows, axis=2)
        of_keys = op(
            "Transpose", op("GatherElements", of_keys, rows_by_key, axis=2), perm=[0, 2, 1]
        )
        total = op("Sum", self._dot(queries, keys), of_queries, of_keys)
        return op("Mul", total, np.float32((3 * self._head_width) ** -0.5))

    def _distances(self, projection: str) -> Value:
        """They do not depend on the text, so they are projected once, here."""
        table = self._tensor("deberta.encoder.rel_embeddings.weight")
        table -= table.mean(-1, keepdims=True)
        table /= np.sqrt(table.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        gain, shift = self._weight_and_bias("deberta.encoder.LayerNorm")
        weight, bias = self._weight_and_bias(projection)
        projected = (table * gain + shift) @ weight.T + bias
        by_head = projected.reshape(len(table), self._heads, -1).swapaxes(0, 1)
        whole = self._op("Cast", by_head.astype(np.float16), to=TensorProto.FLOAT)
        return self._op("Slice", whole, self._first_row, self._end_row, [1])


def _bucket_rows(buckets: int, most: int) -> NDArray[np.int64]:
    """Each distance's row, the negative ones counted from the end. Far distances share a row."""
    distances = np.r_[0:most, 1 - most : 0]
    near = buckets // 2
    beyond = np.log(np.maximum(abs(distances), near) / near) / math.log((most - 1) / near)
    far = (np.ceil(beyond * (near - 1)) + near) * np.sign(distances)
    rows = np.where(abs(distances) <= near, distances, far) + buckets
    return np.asarray(rows.clip(0, 2 * buckets - 1), np.int64)


ENCODERS: dict[str, type[Bert]] = {"bert": Bert, "xlm-roberta": XlmRoberta, "deberta-v2": Deberta}

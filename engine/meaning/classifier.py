"""Runs a reader's ONNX file on a pair of texts."""

import json
import os
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.models.readers.notes import IDS, READER_FORMAT, SEGMENTS
from wikitrail.engine.models.readers.shelf import damaged_reader
from wikitrail.engine.models.shelf import ModelFile
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.analysis import encodable

Cut = Literal["only_first", "only_second", "longest_first"]

_ONLY_FATAL_ERRORS = 4
_PROVIDERS = ("CPUExecutionProvider",)


class Classifier:
    def __init__(self, file: ModelFile, threads: int) -> None:
        # onnxruntime reports to Microsoft unless this is set before it starts.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = _ONLY_FATAL_ERRORS
        # A waiting thread must leave its core to llama.cpp.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Plans are kept for each length of input, and nearly every pair has another.
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(file.path, options, _PROVIDERS)
            notes = self._session.get_modelmeta().custom_metadata_map
            version = int(notes["format"])
        except Exception as error:  # onnxruntime's errors share no class of their own.
            raise damaged_reader(file) from error
        if version > READER_FORMAT:
            raise WikitrailError(f"{file.path} was written by a newer wikitrail. Upgrade this one.")
        self.labels: list[str] = json.loads(notes["labels"])
        self.most_tokens = int(notes["most_tokens"])
        tokenizers.set_max_threads(1)
        self._tokenizer = tokenizers.Tokenizer.from_str(notes["tokenizer"]).compile()
        self._truncation = tokenizers.Truncation

    def count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(encodable(text), truncation=None))

    def logits(self, first: str, second: str, cut: Cut) -> NDArray[np.float64]:
        """`cut` says which text loses its end if the pair is too long."""
        tokens = self._tokenizer.encode(
            (encodable(first), encodable(second)),
            truncation=self._truncation(self.most_tokens, cut),
        )
        inputs = {
            IDS: np.array(tokens.ids, np.int64),
            SEGMENTS: np.array(tokens.type_ids, np.int64),
        }
        return np.array(self._session.run(None, inputs)[0][0], np.float64)

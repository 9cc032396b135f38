"""What a reader's ONNX file holds beside its graph, and the graph's inputs."""

from typing import TypedDict

READER_FORMAT = 1
IDS, SEGMENTS = "ids", "segments"


class Notes(TypedDict):
    """The file's metadata, in which each value is JSON. `labels` name the logits, in order."""

    format: str
    most_tokens: str
    labels: str
    tokenizer: str

"""Rewrites a classifier's safetensors and tokenizer as one ONNX file."""

import json
from pathlib import Path

from wikitrail.engine.models.readers.encoders import ENCODERS
from wikitrail.engine.models.readers.graph import Graph
from wikitrail.engine.models.readers.notes import READER_FORMAT, Notes
from wikitrail.engine.models.tensors import tensors_in
from wikitrail.index.system.jobs import Job, Progress


def convert_reader(folder: Path, target: Path, name: str) -> Job[None]:
    """`folder` holds the weights, config.json and tokenizer.json."""
    config = json.loads((folder / "config.json").read_bytes())
    graph = Graph()
    encoder = ENCODERS[config["model_type"]](graph, config, tensors_in(folder))
    x = encoder.embed()
    for number in range(encoder.layers):
        yield Progress(f"Converting {name}", number, encoder.layers)
        x = encoder.layer(x, number)
    labels = config["id2label"]
    notes = Notes(
        format=str(READER_FORMAT),
        most_tokens=str(encoder.most_tokens),
        labels=json.dumps([labels[place] for place in sorted(labels, key=int)]),
        tokenizer=_tokenizer_of_plain_text(folder / "tokenizer.json"),
    )
    target.write_bytes(graph.finish(encoder.classify(x), notes).SerializeToString())


def _tokenizer_of_plain_text(path: Path) -> str:
    """One with which no text, not even "[SEP]", becomes a special token."""
    tokenizer = json.loads(path.read_bytes())
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokenizer["added_tokens"] = []
    if tokenizer["model"]["type"] == "Unigram":
        # It would still find them among its pieces, but never one that holds a space.
        for piece in tokenizer["model"]["vocab"]:
            if piece[0] in special:
                piece[0] = f" {piece[0]}"
    return json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":"))

"""Our graphs against transformers, which gave these logits for the same weights in 32 bits."""

import pytest

from wikitrail.engine.meaning.classifier import Classifier
from wikitrail.engine.models.readers.shelf import shelved_reader

MONEY, OPENING = "what money do they use in Orvale", "ペル美術館はいつ開館しましたか"
ISLANDS = "アーン湖には島が三つある。"
LONG = "The ferry is based in Eskby. " * 30 + "Solheim Yard built it."
LOGITS = {
    "ranker-en": {
        (MONEY, "Orvale: Currency: Orvale crown"): [3.1],
        (MONEY, "Orvale: The island has long, wet winters."): [-6.55],
    },
    "entailer-en": {
        ("The Pell Museum opened in 1974.", "The Pell Museum has never opened."): [-2.9, -3, 5.71],
        (LONG, "The ferry is painted red."): [-2.48, 5.47, -2.98],
        (
            "Ines Maddock: Born in Thornmere, she trained in Leeds.",
            "Ines Maddock comes from Thornmere.",
        ): [4.54, -1.38, -2.94],
    },
    "ranker-multilingual": {
        (OPENING, "ペル美術館は1974年に開館した。"): [10.66],
        (OPENING, ISLANDS): [-9.98],
    },
    "entailer-multilingual": {
        (ISLANDS, "アーン湖には島がある。"): [1.89, -1.31, -0.85],
        (ISLANDS, "アーン湖に島はない。"): [-2.27, -1.8, 4.49],
    },
}


@pytest.mark.parametrize("name", LOGITS)
def test_a_reader_gives_the_logits_of_its_source(name, request):
    request.getfixturevalue("readers" if name.endswith("-en") else "multilingual_readers")
    classifier = Classifier(shelved_reader(name), threads=1)
    for pair, expected in LOGITS[name].items():
        assert classifier.logits(*pair, "longest_first") == pytest.approx(expected, abs=0.4)

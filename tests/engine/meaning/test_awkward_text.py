"""Whatever a page or a user writes is read as text, and never stops a run."""

import math

import pytest

from wikitrail.engine.meaning.classifier import Classifier
from wikitrail.engine.models.readers.shelf import shelved_reader

LONG = "Tea is a drink. " * 200


@pytest.mark.parametrize("text", ["", "\ud800 \0 お茶", LONG], ids=["empty", "odd", "long"])
def test_any_text_is_ranked_and_read(readers, text):
    scores = readers.ranker.scores(text, [text, "Tea."]) + readers.ranker.scores("Tea?", [text])
    assert [math.isfinite(score) for score in scores] == [True] * 3
    assert sum(readers.entailer.read([(text, "Tea is a drink.")])[0]) == pytest.approx(1)


def test_a_statement_too_long_to_read_whole_is_not_borne_out(readers):
    (reading,) = readers.entailer.read([("Tea is a drink.", f"{LONG}It is blue.")])
    assert reading.entails == 0


@pytest.mark.parametrize("name", ["ranker-en", "entailer-en"])
def test_no_text_becomes_a_special_token(readers, name):
    model = Classifier(shelved_reader(name), threads=1)
    assert model.count_tokens("[SEP]") > model.count_tokens("tea")

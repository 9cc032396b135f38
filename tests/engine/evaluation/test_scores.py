import pytest

from wikitrail.engine.evaluation.replies import holds_answer, rouge_l
from wikitrail.engine.evaluation.scores import mean_interval, score_answer, share_interval


@pytest.mark.parametrize(
    ("answer", "accepted", "language", "expected"),
    [
        ("the Blue, Mill.", ["Blue Mill"], "en", (True, 1.0)),
        ("Ines Maddock", ["Ines Mary Maddock", "Roe"], "en", (False, 0.8)),
        ("no", ["no way"], "en", (False, 0.0)),
        (None, ["The"], "en", (False, 0.0)),
        ("「１９８０年」", ["1980年"], "ja", (True, 1.0)),
        ("青野", ["青野町"], "ja", (False, 0.8)),
    ],
)
def test_exact_match_and_f1(answer, accepted, language, expected):
    assert score_answer(answer, accepted, language) == expected


@pytest.mark.parametrize(
    ("reply", "accepted", "language", "expected"),
    [
        ("It was Odile Varn's design.", ["Roe", "odile varn"], "en", True),
        ("Varn met Odile.", ["Odile Varn"], "en", False),
        ("It stands in Varnham.", ["Varn"], "en", False),
        ("They played in Blue Mill, Zürich.", ["the Blue Mill Zurich"], "en", True),
        ("It is 3,776 m high.", ["3776"], "en", True),
        ("It is 3.5 m high.", ["5"], "en", False),
        ("It ran 1871–1884.", ["1884"], "en", True),
        ("No, it is in Ohio.", ["no"], "en", True),
        ("Yes, it has no lamp.", ["no"], "en", False),
        ("It is tall.", ["The", "?"], "en", False),
        ("開業は１９８０年です。", ["1980年"], "ja", True),
        ("開業は1980年です。", ["80年"], "ja", False),
    ],
)
def test_a_reply_holds_an_answer(reply, accepted, language, expected):
    assert holds_answer(reply, accepted, language) is expected


@pytest.mark.parametrize(
    ("reply", "references", "language", "expected"),
    [
        ("Police kill the gunman.", ["police killed the gunman"], "en", 2 * 3 / (4 + 4)),
        ("The gunman kill police.", ["police killed the gunman"], "en", 2 * 2 / (4 + 4)),
        ("Varn built it", ["Roe did", "It was Varn who built it"], "en", 2 * 3 / (3 + 6)),
        ("青野町です", ["青野村"], "ja", 2 * 2 / (5 + 3)),
        ("", ["?"], "en", 0),
    ],
)
def test_rouge_l(reply, references, language, expected):
    assert rouge_l(reply, references, language) == pytest.approx(expected)


def test_intervals():
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0.0, 0.2775), abs=1e-4)
    assert mean_interval([0.4, 0.6] * 50) == pytest.approx((0.4803, 0.5197), abs=1e-4)
    assert mean_interval([1.0]) == (0.0, 1.0)

import pytest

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


def test_intervals():
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0.0, 0.2775), abs=1e-4)
    assert mean_interval([0.4, 0.6] * 50) == pytest.approx((0.4803, 0.5197), abs=1e-4)
    assert mean_interval([1.0]) == (0.0, 1.0)

import pytest

from wikitrail.engine.upkeep.bundles.pip_process import PipError, run_pip
from wikitrail.index.system.jobs import Progress, finish


def test_pip_runs_under_its_guard(tmp_path):
    assert next(job := run_pip("Asking", ["--version"], tmp_path)) == Progress("Asking")
    assert finish(job) is None


def test_a_failure_is_told_in_pips_last_words(tmp_path):
    with pytest.raises(PipError, match=r"absent\.txt"):
        finish(run_pip("Getting", ["download", "--no-index", "-r", "absent.txt"], tmp_path))

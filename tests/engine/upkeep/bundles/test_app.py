"""wikitrail in a bundle. Packing all of its real wheels takes too long here; see air_gap.py."""

import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from wikitrail.engine.machine.llama_builds import variables_for_any_processor
from wikitrail.engine.upkeep.bundles.manifest import BundleManifest
from wikitrail.engine.upkeep.bundles.own_code import installer_files, write_own_wheel
from wikitrail.engine.upkeep.bundles.target import Requirements, Target
from wikitrail.engine.upkeep.bundles.wheels import _missing
from wikitrail.engine.upkeep.bundles.writing import Entry, write_bundle
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish

HERE = Target.here()


def run_bare(path):
    """With no packages in reach."""
    return subprocess.run([sys.executable, "-I", "-S", path], capture_output=True, text=True)


def app_bundle(path, needs):
    about = BundleManifest("0", {}, [], False, {}, needs)
    entries = [Entry("wheels/pip-0-py3-none-any.whl", b"not a wheel")]
    finish(write_bundle(path, entries, about, installer_files(with_app=True), None))
    return path


@pytest.mark.parametrize(
    ("needs", "told"),
    [
        (Requirements(replace(HERE, python="3.99"), ()), f"--python {HERE.python}"),
        (Requirements(replace(HERE, architecture="riscv"), ()), f"--platform {HERE.platform}"),
        (Requirements(HERE, (99, 1)), "99.1 or later"),
    ],
)
def test_a_mismatch_is_told_by_python_alone_before_anything_is_written(tmp_path, home, needs, told):
    done = run_bare(app_bundle(tmp_path / "b", needs))
    assert (done.returncode, told in done.stderr, home.exists()) == (1, True, False)


def test_a_failed_installation_leaves_the_earlier_app(tmp_path, home):
    (home / "app").mkdir(parents=True)
    (home / "app" / "bundle-app.v1").touch()
    done = run_bare(app_bundle(tmp_path / "b", Requirements(HERE, ())))
    assert "nothing was installed" in done.stderr
    assert [path.name for path in (home / "app").iterdir()] == ["bundle-app.v1"]


def test_without_the_app_python_says_what_to_run(pack):
    assert "wikitrail bundle install FILE" in run_bare(pack()).stderr


def test_the_wheel_holds_the_code_with_its_data_and_asks_for_the_zim_extra(tmp_path):
    with zipfile.ZipFile(write_own_wheel(tmp_path)) as wheel:
        names = wheel.namelist()
    assert "wikitrail/desktop/translations/wikitrail_ja.qm" in names
    assert not any(name.endswith(".pyc") for name in names)
    wanted = " ".join(_missing(tmp_path, HERE))
    assert ("libzim" in wanted, "alfworld" in wanted, "pytest" in wanted) == (True, False, False)


def test_what_only_the_far_system_needs_is_asked_for(tmp_path):
    with zipfile.ZipFile(tmp_path / "a-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("a-1.dist-info/METADATA", 'Requires-Dist: colorama; os_name == "nt"\n')
    assert list(_missing(tmp_path, Target.named("win_amd64", "3.12"))) == ["colorama"]
    assert list(_missing(tmp_path, Target.named("macos-arm64", "312"))) == []


def test_llama_cpp_is_not_tuned_to_the_packing_machine(monkeypatch):
    monkeypatch.setenv("CMAKE_ARGS", "-DGGML_NATIVE=ON")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    variables = variables_for_any_processor()
    assert "NATIVE=OFF" in variables["CMAKE_ARGS"] and "NATIVE=ON" not in variables["CMAKE_ARGS"]
    assert "SOURCE_DATE_EPOCH" not in variables


def test_packing_the_app_heeds_offline_mode(pack, monkeypatch):
    monkeypatch.setenv("WIKITRAIL_OFFLINE", "1")
    with pytest.raises(WikitrailError, match="WIKITRAIL_OFFLINE"):
        pack(app=HERE)


@pytest.mark.skipif(HERE.platform != "linux-x86_64", reason="reads an x86 Linux's flags")
def test_a_processor_with_no_avx_at_all_is_told(monkeypatch):
    monkeypatch.setattr("wikitrail.engine.machine.processor._from_cpuinfo", lambda _: "fpu sse2")
    assert "AVX2" in Requirements(HERE, ()).unmet()[0]

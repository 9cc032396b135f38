import signal
import subprocess
import sys
import time

import psutil
import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [(), ("gui",)])
def test_with_no_display_the_way_out_is_told(wikitrail, monkeypatch, arguments):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    done = wikitrail(*arguments)
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert "wikitrail ask" in done.stderr


def test_a_platform_plugin_that_cannot_load_is_told_without_an_abort(wikitrail, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    done = wikitrail("gui")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert '"absent"' in line
    assert "Check QT_QPA_PLATFORM" in line


@posix_only
def test_ctrl_c_ends_the_window_and_its_model_and_saves_no_flag(home, small_model):
    command = [sys.executable, "-m", "wikitrail.scripts", "gui", "--model", small_model]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as app:
        try:
            while app.poll() is None and not app.children():
                time.sleep(0.05)
            children = app.children(recursive=True)
            app.send_signal(signal.SIGINT)
            _, errors = app.communicate(timeout=60)
        finally:
            if app.poll() is None:
                app.kill()
    assert app.returncode == 130
    assert "Traceback" not in errors
    assert psutil.wait_procs(children, timeout=30)[1] == []
    assert not (home / "settings.json").exists()

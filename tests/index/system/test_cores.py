import os

from wikitrail.index.system.cores import usable_cores


def test_threads_follow_physical_cores_affinity_and_quota(tmp_path, monkeypatch):
    for cpu in range(8):
        folder = tmp_path / f"devices/system/cpu/cpu{cpu}/topology"
        folder.mkdir(parents=True)
        (folder / "thread_siblings_list").write_text(f"{cpu % 4},{cpu % 4 + 4}\n")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert (usable_cores(tmp_path), usable_cores(tmp_path, logical=True)) == (4, 8)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2, 4})
    assert usable_cores(tmp_path) == 3
    (tmp_path / "fs/cgroup").mkdir(parents=True)
    (tmp_path / "fs/cgroup/cpu.max").write_text("150000 100000\n")
    assert usable_cores(tmp_path) == usable_cores(tmp_path, logical=True) == 2

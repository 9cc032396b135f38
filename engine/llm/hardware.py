"""How many threads this process can really keep busy."""

import math
import os
from pathlib import Path

import psutil


def usable_cores(sysfs: Path = Path("/sys")) -> int:
    """Physical cores within the process's affinity and its container's quota.

    llama.cpp's threads wait for each other by spinning, so one too many slows all of them.
    """
    if not hasattr(os, "sched_getaffinity"):
        return psutil.cpu_count(logical=False) or os.cpu_count() or 1
    cores = {
        _read(sysfs / f"devices/system/cpu/cpu{cpu}/topology/thread_siblings_list") or cpu
        for cpu in os.sched_getaffinity(0)
    }
    quota, _, period = _read(sysfs / "fs/cgroup/cpu.max").partition(" ")
    if quota.isdigit() and period.isdigit():
        return min(len(cores), math.ceil(int(quota) / int(period)))
    return len(cores)


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""

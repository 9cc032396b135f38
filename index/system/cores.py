"""How many threads this process can really keep busy."""

import math
import os
from pathlib import Path

import psutil

_SIBLINGS = "devices/system/cpu/cpu{}/topology/thread_siblings_list"


def usable_cores(sysfs: Path = Path("/sys"), *, logical: bool = False) -> int:
    """Physical or `logical` cores within the process's affinity and its container's quota.

    llama.cpp's threads wait for each other by spinning, so one too many slows all of them.
    """
    if not hasattr(os, "sched_getaffinity"):
        return psutil.cpu_count(logical) or os.cpu_count() or 1
    cores = {
        cpu if logical else _read(sysfs / _SIBLINGS.format(cpu)) or cpu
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

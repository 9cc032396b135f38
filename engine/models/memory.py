"""How much memory a model can count on here."""

from pathlib import Path

import psutil

_FOR_THE_SYSTEM_AND_WINDOW = 1_500_000_000
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def memory_for_models() -> int:
    """By what is installed, not by what is free just now: a model is chosen to be kept."""
    limits = [Path(name).read_text().strip() for name in _CONTAINER_LIMITS if Path(name).exists()]
    total = min([psutil.virtual_memory().total, *(int(n) for n in limits if n.isdecimal())])
    return max(total - _FOR_THE_SYSTEM_AND_WINDOW, 0)

"""The GPUs that the machine's drivers offer, whatever the installed llama.cpp can use."""

import platform
import re
import sys
from typing import Literal, NamedTuple, TypeAlias

from wikitrail.engine.machine.programs import output_of

Device: TypeAlias = Literal["auto", "cpu", "gpu"]
Backend: TypeAlias = Literal["cpu", "cuda", "metal", "vulkan"]

# Run apart, since a bad driver can crash. The structures are those of vulkan_core.h.
_LIST_VULKAN_DEVICES = """
import ctypes as c, os, sys
vulkan = c.CDLL("vulkan-1.dll" if sys.platform == "win32" else "libvulkan.so.1")
instance, count, devices = c.c_void_p(), c.c_uint32(16), (c.c_void_p * 16)()
if vulkan.vkCreateInstance((c.c_uint32 * 16)(1), None, c.byref(instance)) == 0:
    if vulkan.vkEnumeratePhysicalDevices(instance, c.byref(count), devices) >= 0:
        for device in devices[: count.value]:
            facts = (c.c_uint32 * 1024)()
            vulkan.vkGetPhysicalDeviceProperties(c.c_void_p(device), facts)
            # llama.cpp takes integrated and discrete GPUs, and others only when told to.
            if facts[4] in (1, 2) or os.environ.get("GGML_VK_VISIBLE_DEVICES"):
                print(c.string_at(c.addressof(facts) + 20).decode("ascii", "ignore"))
"""


class Gpu(NamedTuple):
    """`cuda` is the newest CUDA that the driver runs."""

    backend: Backend
    name: str
    cuda: tuple[int, int] | None = None


def find_gpus() -> list[Gpu]:
    """One for each back end that could work, the quickest back end first."""
    if platform.system() == "Darwin":
        return [Gpu("metal", "Apple silicon")] if platform.machine() == "arm64" else []
    return [gpu for gpu in (_cuda(), _vulkan()) if gpu]


def _cuda() -> Gpu | None:
    names = output_of(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"])
    if not names:
        return None
    version = re.search(r"CUDA (?:UMD )?Version *: *(\d+)\.(\d+)", output_of(["nvidia-smi"]) or "")
    return Gpu("cuda", names.splitlines()[0], version and (int(version[1]), int(version[2])))


def _vulkan() -> Gpu | None:
    names = output_of([sys.executable, "-I", "-c", _LIST_VULKAN_DEVICES])
    return Gpu("vulkan", names.splitlines()[0]) if names else None

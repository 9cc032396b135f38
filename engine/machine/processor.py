"""The processor's name, and the instructions that matter to llama.cpp."""

import ctypes
import platform
import sys
from pathlib import Path

from wikitrail.engine.machine.programs import output_of

_ARCHITECTURES = {"amd64": "x86_64", "x64": "x86_64", "arm64": "aarch64"}
# Every x86-64 has the first, so that one with nothing more is told from one that is unknown.
_TELLING = (
    "sse2",
    "avx",
    "avx2",
    "fma",
    "f16c",
    "bmi2",
    "avx512f",
    "amx_int8",
    "asimddp",
    "i8mm",
    "sve",
)
# The numbers of IsProcessorFeaturePresent.
_ON_WINDOWS = {"sse2": 10, "avx": 39, "avx2": 40, "avx512f": 41, "asimddp": 43}


def architecture(machine: str | None = None) -> str:
    """One spelling for every system: x86_64, aarch64."""
    name = (machine or platform.machine()).lower()
    return _ARCHITECTURES.get(name, name)


def processor_name() -> str:
    name = _from_cpuinfo("model name") or _from_sysctl("brand_string")
    return name or platform.processor() or architecture()


def processor_features() -> list[str]:
    """Empty if the system does not tell."""
    if sys.platform == "win32":
        has = ctypes.windll.kernel32.IsProcessorFeaturePresent
        return [name for name, number in _ON_WINDOWS.items() if has(number)]
    on_linux = f"{_from_cpuinfo('flags')} {_from_cpuinfo('Features')}"
    on_macos = f"{_from_sysctl('features')} {_from_sysctl('leaf7_features')}".replace("1.0", "")
    found = f"{on_linux} {on_macos}".lower().split()
    return [name for name in _TELLING if name in found]


def _from_cpuinfo(field: str) -> str:
    try:
        lines = Path("/proc/cpuinfo").read_text(errors="replace").splitlines()
    except OSError:
        return ""
    pairs = (line.partition(":") for line in lines)
    return next((value.strip() for name, _, value in pairs if name.strip() == field), "")


def _from_sysctl(field: str) -> str:
    if platform.system() != "Darwin":
        return ""
    return output_of(["sysctl", "-n", f"machdep.cpu.{field}"]) or ""

"""The kind of machine that an app is packed for, and what that machine must already have."""

import platform
import re
import sys
import sysconfig
from dataclasses import dataclass

from wikitrail.engine.machine import needs
from wikitrail.engine.machine.processor import architecture, processor_features
from wikitrail.index.system.errors import WikitrailError

PLATFORMS = ("linux-x86_64", "linux-aarch64", "windows-x86_64", "macos-aarch64", "macos-x86_64")

_SYSTEMS = {"linux": "Linux", "macos": "macOS", "windows": "Windows"}
_PLATFORM = re.compile(
    r"(?:(?P<linux>(?:many)?linux)|(?P<macos>mac(?:osx?)?|darwin)|(?P<windows>win(?:dows)?))"
    r"[\d_]*?[-_](?P<machine>x86_64|amd64|x64|aarch64|arm64)"
)
_OLDEST_PYTHON = 11


@dataclass(frozen=True, slots=True)
class Target:
    system: str
    architecture: str
    python: str

    @classmethod
    def here(cls) -> "Target":
        system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
        # An x86 Python may run on an Arm machine, and a 32-bit one on any.
        machine = sysconfig.get_platform().removeprefix("win-") if system == "windows" else None
        return cls(system, architecture(machine), "{}.{}".format(*sys.version_info))

    @classmethod
    def named(cls, kind: str | None, python: str | None) -> "Target":
        """What is not named is as here."""
        here = cls.here()
        system, machine = here.system, here.architecture
        if kind is not None:
            if not (match := _PLATFORM.fullmatch(kind.lower())):
                raise WikitrailError(
                    f"'{kind}' is not a platform. Choose one of {', '.join(PLATFORMS)}."
                )
            system = next(name for name in _SYSTEMS if match[name])
            machine = architecture(match["machine"])
        version = re.fullmatch(r"3\.?(\d\d?)(\.\d+)?", python or here.python)
        if not version or int(version[1]) < _OLDEST_PYTHON:
            raise WikitrailError(f"Give --python as 3.{_OLDEST_PYTHON} or later, not '{python}'.")
        return cls(system, machine, f"3.{version[1]}")

    @property
    def platform(self) -> str:
        return f"{self.system}-{self.architecture}"


@dataclass(frozen=True, slots=True)
class Requirements:
    """`oldest_system` is a version of glibc or of macOS."""

    target: Target
    oldest_system: tuple[int, ...]

    def lines(self) -> list[str]:
        target = self.target
        system = f"{_SYSTEMS.get(target.system, target.system)} on {target.architecture}"
        lines = [system + " with AVX2" * (target.architecture == "x86_64")]
        lines.append(f"Python {target.python}; it needs no packages, not even pip")
        if self.oldest_system:
            lines.append(f"{self._oldest()} or later")
        if target.system == "linux":
            packages = " ".join(dict.fromkeys(need.apt for need in needs.qt_needs("xcb")))
            lines.append(f"for the window alone, Qt's system libraries; on Debian: {packages}")
        return lines

    def unmet(self) -> list[str]:
        """What this machine lacks, each with the way out."""
        wanted, here = self.target, Target.here()
        if wanted.platform != here.platform:
            return [
                f"It is for {wanted.platform}, and this is {here.platform}. "
                f"Pack it again with --platform {here.platform} --python {here.python}"
            ]
        unmet = []
        if wanted.python != here.python or not _is_plain_cpython():
            unmet.append(
                f"It is for the standard CPython {wanted.python}, and this is {here.python}. "
                f"Run it with that, or pack it again with --python {here.python}"
            )
        if system_version() < self.oldest_system:
            unmet.append(
                f"It needs {self._oldest()} or later, which this system lacks. Pack it again on a "
                "system that is no newer than this one."
            )
        features = processor_features()
        if wanted.architecture == "x86_64" and features and "avx2" not in features:
            unmet.append("Its llama.cpp needs a processor with AVX2, which this one lacks.")
        return unmet

    def _oldest(self) -> str:
        name = "glibc" if self.target.system == "linux" else "macOS"
        return f"{name} {'.'.join(map(str, self.oldest_system))}"


def system_version() -> tuple[int, ...]:
    """Of glibc or of macOS. Empty where there is neither."""
    library, version = platform.libc_ver()
    text = version if library == "glibc" else platform.mac_ver()[0]
    return tuple(map(int, re.findall(r"\d+", text)[:2]))


def _is_plain_cpython() -> bool:
    return sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")

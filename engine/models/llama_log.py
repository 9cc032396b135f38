"""llama.cpp's log, kept in memory: it explains failures and tells which device was used."""

import ctypes
import functools

import llama_cpp

_KEPT_LINES = 2000
_DEBUG, _CONTINUATION = 1, 5  # As in ggml.h; the binding numbers its levels differently.


class _Recorder:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._unfinished = b""
        self._level = 0
        # llama.cpp holds only a pointer, so this reference keeps the callback alive.
        self.callback = llama_cpp.llama_log_callback(self._record)

    def _record(self, level: int, text: bytes, _user_data: object) -> None:
        if level != _CONTINUATION:
            self._level = level
        if self._level == _DEBUG:
            return
        *finished, self._unfinished = (self._unfinished + text).split(b"\n")
        self.lines += [line.decode(errors="replace") for line in finished if line.strip()]
        del self.lines[:-_KEPT_LINES]


@functools.cache
def _installed_recorder() -> _Recorder:
    recorder = _Recorder()
    llama_cpp.llama_log_set(recorder.callback, ctypes.c_void_p(0))
    return recorder


def capture_log() -> list[str]:
    """The recent lines, oldest first. From the first call on, llama.cpp prints nothing.

    Every call gives the same live list: clear it before the work that you want to read about.
    """
    return _installed_recorder().lines

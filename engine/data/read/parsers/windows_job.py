"""A job object: Windows limits the memory of its processes, and kills them when its last handle is closed.

The parser joins the job itself. Were the app to put it there, it might catch only a launcher, such as the python.exe
of a virtual environment, and miss the real process.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenJobObjectW.restype = c_void_p
_THIS_PROCESS = c_void_p(-1)
_EXTENDED_LIMITS = 9
_LIMIT_PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x100, 0x400, 0x2000
_RIGHT_TO_JOIN = 1


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


@contextmanager
def new_job(memory: int) -> Iterator[str]:
    name = f"fitscope-{os.urandom(8).hex()}"
    job = c_void_p(_checked(_kernel.CreateJobObjectW(None, name)))
    try:
        limits = _Limits(
            flags=_LIMIT_PROCESS_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE, process_memory=memory
        )
        _checked(
            _kernel.SetInformationJobObject(
                job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        )
        yield name
    finally:
        _kernel.CloseHandle(job)


def join(name: str) -> None:
    job = c_void_p(_kernel.OpenJobObjectW(_RIGHT_TO_JOIN, False, name))
    if not (job and _kernel.AssignProcessToJobObject(job, _THIS_PROCESS)):
        os._exit(1)  # The app has gone. An exception would open a dialog.
    _kernel.CloseHandle(job)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result

"""Holds the parser's process to its memory, and ends it if the app ends. Each system has its own means."""

import _thread
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SET_PARENT_DEATH_SIGNAL, _KILL = 1, 9

if sys.platform == "win32":
    from engine.data.read.parsers import windows_job

    @contextmanager
    def keeper(memory: int) -> Iterator[str]:
        """In the app: the name of that with which the parser's process must end."""
        with windows_job.new_job(memory) as name:
            yield name

    def confine_self(keeper: str, memory: int) -> None:
        windows_job.join(keeper)

else:
    import resource

    @contextmanager
    def keeper(memory: int) -> Iterator[str]:
        yield str(os.getpid())

    def confine_self(keeper: str, memory: int) -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            import ctypes

            limits = [limit for limit in resource.getrlimit(resource.RLIMIT_DATA) if limit >= 0]
            resource.setrlimit(resource.RLIMIT_DATA, (min([memory, *limits]),) * 2)
            ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(_KILL))
            if os.getppid() != int(keeper):
                os._exit(1)
        else:
            _thread.start_new_thread(_watch, (int(keeper),))

    def _watch(parent: int) -> None:
        """macOS tells no process of its parent's end."""
        while os.getppid() == parent:
            time.sleep(0.02)
        os._exit(1)

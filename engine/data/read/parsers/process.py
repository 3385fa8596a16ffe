"""Starts the parser's process, and waits for it. Files pass between the two, so no pipe can block a cancel."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import BinaryIO

from engine.data.read.parsers.book import Request
from engine.data.read.parsers.confinement import keeper

# Idle threads and backtraces would cost memory and time.
_FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"}
_BEATS_BETWEEN_WEIGHINGS = 5


def run_parser(
    file: BinaryIO, request: Request, answer: BinaryIO, memory: int, heartbeat: Callable[[], None]
) -> bool:
    """Whether it lived to write its answer. It is killed as soon as `heartbeat` raises."""
    with keeper(memory) as name:
        process = subprocess.Popen(
            [*_command(), json.dumps([[name, memory], request])],
            stdin=file,
            stdout=answer,
            stderr=subprocess.DEVNULL,
            env=os.environ | _FRUGAL | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            for beat in count(1):
                heartbeat()
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(0.01) == 0
                if not beat % _BEATS_BETWEEN_WEIGHINGS and _memory_of(process.pid) > memory:
                    break
        finally:
            process.kill()
            process.wait()
    return False


def _memory_of(pid: int) -> int:
    """For systems that enforce no limit. With its children's, as a virtual environment's python.exe only launches."""
    import psutil  # A small file is parsed before this is needed.

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(one.memory_info().rss for one in (process, *process.children()))
    return 0


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, "--parse"]
    # Without -P, a student's random.py in the current folder would hide Python's own.
    return [sys.executable, "-P", "-m", "engine.data.read.parsers.child"]

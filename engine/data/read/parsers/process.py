"""Starts the parser's process, and waits for it. Files pass between the two, so no pipe can block a cancel."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from engine.data.read.parsers.book import Request
from engine.data.read.parsers.confinement import keeper

# Idle threads and backtraces would cost memory and time.
_FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"}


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
            while process.returncode is None:
                heartbeat()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.01)
        finally:
            process.kill()
            process.wait()
    return process.returncode == 0


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, "--parse"]
    # Without -P, a student's random.py in the current folder would hide Python's own.
    return [sys.executable, "-P", "-m", "engine.data.read.parsers.child"]

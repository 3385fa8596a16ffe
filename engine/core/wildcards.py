"""`*.fitscope` on a command line. On Windows the shell leaves that to the program."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path


def expand_wildcards(names: Iterable[str]) -> list[Path]:
    """As in a shell, a pattern that matches nothing stays as it is, and is then reported as a missing file."""
    return [Path(path) for name in names for path in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if os.path.lexists(name):
        return []
    # Only * and ? are wild on Windows, and a folder may well be called "class [2]".
    return sorted(glob.glob(name.replace("[", "[[]")))  # noqa: PTH207

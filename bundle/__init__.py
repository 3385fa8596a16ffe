"""Builds the self-contained app, and checks it and the wheel. See docs/install.md."""

import platform
import sys
from pathlib import Path

from engine import VERSION

HERE = Path(__file__).parent
ROOT = HERE.parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
WORK = ROOT / "build"
APP = ROOT / "dist" / "Fitscope"
SUFFIX = ".zip" if SYSTEM == "windows" else ".tar.xz"
ARCHIVE = APP.with_name(f"Fitscope-{VERSION}-{SYSTEM}-{platform.machine().lower()}{SUFFIX}")
NOTICES = "THIRD-PARTY-NOTICES.txt"
WINDOWED, CONSOLE = {
    "linux": ("fitscope", "fitscope"),
    "windows": ("Fitscope.exe", "fitscope-cli.exe"),
    "macos": ("Fitscope.app/Contents/MacOS/fitscope",) * 2,
}[SYSTEM]
"""The executables, inside APP."""


def resource_files(folder: Path = ROOT / "resources") -> set[Path]:
    """Relative to the folder: all but Python code and the translators' sources."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if path.suffix not in (".py", ".pyc", ".ts")}

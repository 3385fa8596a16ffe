"""Builds the self-contained app, and checks it and the wheel. See docs/install.md."""

import platform
import sys
from pathlib import Path

from engine import VERSION

HERE = Path(__file__).parent
ROOT = HERE.parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
ICON = ROOT / "resources" / "icon.png"
DIST = ROOT / "dist"
WORK = ROOT / "build" / SYSTEM
WINDOWS_APP = DIST / "windows" / "Fitscope"
"""Apart from the others, since Linux builds it beside its own."""
APP = WINDOWS_APP if SYSTEM == "windows" else DIST / "Fitscope"
SUFFIX = ".zip" if SYSTEM == "windows" else ".tar.xz"
ARCHIVE = DIST / f"Fitscope-{VERSION}-{SYSTEM}-{platform.machine().lower()}{SUFFIX}"
INSTALLER = DIST / f"Fitscope-{VERSION}-windows-setup.exe"
OLDER_INSTALLER = ROOT / "build" / "windows" / "older-setup.exe"
NOTICES = "THIRD-PARTY-NOTICES.txt"
WINDOWED, CONSOLE = {
    "linux": ("fitscope", "fitscope"),
    "windows": ("Fitscope.exe", "fitscope-cli.exe"),
    "macos": ("Fitscope.app/Contents/MacOS/fitscope",) * 2,
}[SYSTEM]
"""The executables, inside APP."""


def resource_files() -> dict[Path, Path]:
    """Where each lies in the app's resources, and where it comes from. Code and translators' sources stay out."""
    return {
        place / path.relative_to(folder): path
        for place, folder in ((Path(), ROOT / "resources"), (Path("manual"), ROOT / "docs"))
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc", ".ts")
    }


def tell_size(path: Path) -> None:
    print(f"{path.relative_to(ROOT).as_posix()}: {path.stat().st_size / 1e6:.1f} MB")

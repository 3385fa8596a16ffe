"""Proves what was built, in a temporary folder. Run `python -m bundle.check app|wheel|installer`."""

import argparse
import io
import re
import shutil
import subprocess
import sys
import venv
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from bundle import APP, ARCHIVE, CONSOLE, NOTICES, ROOT, SYSTEM, WINDOWED
from bundle.behaviour import Machine, check_behaviour, expect
from bundle.contents import XCB_HELPERS

MOST_BYTES = 125_000_000
"""Of the archive for Linux."""
CREDITED = (
    "Dean De Cock",
    "GNU LESSER GENERAL PUBLIC LICENSE",
    "- PySide6",
    "- numpy",
    "- openpyxl",
    "- polars",
    "- psutil",
    "- pyreadstat",
    "- python-calamine",
    "- Python",
)


def check_app(machine: Machine) -> None:
    expect(ARCHIVE.exists(), f"{ARCHIVE.name} is built", "Run scripts/build first.")
    if SYSTEM == "windows":
        shutil.unpack_archive(ARCHIVE, machine.folder)
    else:
        subprocess.run(["tar", "-xf", ARCHIVE], cwd=machine.folder, check=True)
    app = machine.folder / APP.name
    check_behaviour(machine, app / WINDOWED, app / CONSOLE)
    notices = (app / NOTICES).read_text("utf-8")
    missing = [name for name in CREDITED if name not in notices]
    expect(not missing, "the notices have the credits and licences", missing)
    if SYSTEM == "windows":
        from bundle.windows.check_files import check_windows_files

        check_windows_files(app)
    if SYSTEM == "linux":
        _check_xcb_helpers(machine, app)
        _check_desktop_entry(machine, app)
        size = ARCHIVE.stat().st_size
        expect(size <= MOST_BYTES, f"{size / 1e6:.1f} MB is within {MOST_BYTES / 1e6:.0f} MB")


def _check_xcb_helpers(machine: Machine, app: Path) -> None:
    listing = machine.run(
        "/usr/bin/ldd", next(app.rglob("libqxcb.so")), LD_LIBRARY_PATH=str(app / "_internal")
    )
    places = [
        place
        for name, place in re.findall(r"(\S+) => (.*)", listing)
        if any(fnmatch(name, pattern) for pattern in XCB_HELPERS)
    ]
    expect(
        places and all(place.startswith(str(app)) for place in places), "Qt's xcb helpers are inside", listing
    )


def _check_desktop_entry(machine: Machine, app: Path) -> None:
    machine.run(app / "install-desktop-entry", PATH="/usr/bin:/bin")
    entry = (machine.home / ".local/share/applications/fitscope.desktop").read_text("utf-8")
    expect(f'Exec="{app / WINDOWED}" %F' in entry, "the desktop entry starts this copy", entry)


def check_wheel(machine: Machine) -> None:
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", machine.folder, ROOT], check=True)
    venv.create(machine.folder / "venv", symlinks=SYSTEM != "windows")
    programs, suffix = ("venv/Scripts", ".exe") if SYSTEM == "windows" else ("venv/bin", "")
    python, windowed, console = (
        machine.folder / programs / f"{name}{suffix}" for name in ("python", "fitscope-gui", "fitscope")
    )
    subprocess.run(
        [*pip, "--python", python, "install", "--no-compile", *machine.folder.glob("*.whl")], check=True
    )
    check_behaviour(machine, windowed, console)


if __name__ == "__main__":
    checks = {"app": check_app, "wheel": check_wheel}
    if sys.platform == "win32":
        from bundle.windows.check_installer import check_installer

        checks["installer"] = check_installer
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=checks)
    check = checks[parser.parse_args().what]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with TemporaryDirectory(prefix="回归 课堂 ") as folder:
        check(Machine(Path(folder).resolve()))

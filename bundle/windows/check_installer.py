"""Installs, upgrades, uses and removes Fitscope as a user of Windows would, and judges each step."""

import ctypes
import os
import subprocess
import sys
import time
import winreg
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bundle import CONSOLE, INSTALLER, OLDER_INSTALLER, WINDOWED, WINDOWS_APP
from bundle.behaviour import MOST_SECONDS, Machine, check_behaviour, expect
from bundle.data_files import DATA_FILES
from bundle.windows.check_files import check_icon_and_version, check_windows_files
from engine import VERSION

assert sys.platform == "win32"  # For mypy.

MOST_BYTES = 100_000_000
CLASSES = r"Software\Classes"
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Fitscope"
CSV_OPENERS = rf"{CLASSES}\.csv\OpenWithProgids"
KEYS = (
    LISTING,
    *(rf"{CLASSES}\{name}" for name in (".csv", ".fitscope", "Fitscope.Lesson", "Fitscope.Table")),
)
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Fitscope.lnk")
USUAL = Path(os.environ["LOCALAPPDATA"], "Programs", "Fitscope")
SETTINGS = Path(os.environ["APPDATA"], "Fitscope", "Fitscope.ini")
OWN_WORK = {Path("mine.fitscope"), Path("_internal", "mine.csv")}
IS_RUNNING, FOLDER_LOCKED = 3, 5
WM_CLOSE = 0x10


def check_installer(machine: Machine) -> None:
    expect(
        INSTALLER.exists() and OLDER_INSTALLER.exists(),
        "the installer is built",
        "Run bundle.windows.installer first.",
    )
    size = INSTALLER.stat().st_size
    expect(size <= MOST_BYTES, f"{size / 1e6:.1f} MB is within {MOST_BYTES / 1e6:.0f} MB")
    check_icon_and_version(INSTALLER)
    expect(
        not _values(LISTING),
        "Fitscope is not installed yet",
        "The check would replace it. Uninstall it first.",
    )
    chosen = machine.folder / "软件 Fitscope"
    with _uninstalled_afterwards():
        _check_upgrade(chosen)
        check_windows_files(chosen)
        check_behaviour(machine, chosen / WINDOWED, chosen / CONSOLE)
    expect(_files(chosen) == OWN_WORK, "the user's own files stay, and no others", _files(chosen))
    # Wine cannot follow a shortcut into a folder with a Chinese name, unless its own language is Chinese.
    with _uninstalled_afterwards():
        expect(
            _install(INSTALLER) == 0 and (USUAL / WINDOWED).exists(), "it installs among the user's programs"
        )
        _check_ways_to_start(machine, USUAL)
    expect(not USUAL.exists() and SETTINGS.exists(), "its folder goes, and the settings stay")


@contextmanager
def _uninstalled_afterwards() -> Iterator[None]:
    with _another_program_for_csv():
        before = _registry()
        try:
            yield
        finally:
            # It hands over to a copy of itself, and returns at once.
            if command := _values(LISTING).get("QuietUninstallString"):
                subprocess.run(str(command), check=True)
                _comes_true(lambda: not _values(LISTING))
        expect(
            _registry() == before and not SHORTCUT.exists(),
            "the uninstaller leaves the registry and the Start menu as they were",
            _registry(),
        )


def _check_upgrade(app: Path) -> None:
    expect(_install(OLDER_INSTALLER, app) == 0, "an older version installs silently")
    for name in OWN_WORK:
        (app / name).write_text("work")
    older = _files(app)
    expect(
        _install(OLDER_INSTALLER, app / "mine.fitscope" / "no folder") == FOLDER_LOCKED
        and _files(app) == older,
        "a folder that cannot be written is refused, and the installed copy stays",
    )
    expect(_install(INSTALLER) == 0 and _values(LISTING)["DisplayVersion"] == VERSION, "this one upgrades it")
    wrong = _files(app) ^ (_files(WINDOWS_APP) | OWN_WORK | {Path("Uninstall.exe")})
    expect(not wrong, "the folder holds the new files and the user's, and none of the old", wrong)


def _check_ways_to_start(machine: Machine, app: Path) -> None:
    os.startfile(SHORTCUT)
    with _window("Fitscope", "the Start menu's entry opens the window"):
        installed = _files(app)
        expect(
            _install(OLDER_INSTALLER) == IS_RUNNING and _files(app) == installed,
            "a copy that is running is not replaced",
        )
    lesson_type = str(_values(rf"{CLASSES}\.fitscope")[""])
    _open_as(lesson_type, machine.seen / "lesson.fitscope", "a double-click on a lesson opens it")
    (table_type,) = (name for name in _values(CSV_OPENERS) if "Fitscope" in name)
    _open_as(table_type, machine.folder / "data" / DATA_FILES[0], "“Open with” opens a CSV")
    expect(
        "Fitscope" not in str(_values(rf"{CLASSES}\.csv")), "a double-click on a CSV is left to its program"
    )
    _comes_true(lambda: _is_closed(app / WINDOWED))


def _open_as(file_type: str, file: Path, claim: str) -> None:
    """Follows the registry as Explorer does. Wine's own Explorer overlooks the file types of a single user."""
    command = str(_values(rf"{CLASSES}\{file_type}\shell\open\command")[""])
    process = subprocess.Popen(command.replace("%1", str(file)))
    with _window(f"{file.name} – Fitscope", claim):
        pass
    expect(process.wait(MOST_SECONDS) == 0, "the window closes cleanly", process.returncode)


def _install(installer: Path, folder: Path | None = None) -> int:
    place = [f"/D={folder}"] if folder else []
    return subprocess.run([installer, "/S", *place], timeout=MOST_SECONDS).returncode


@contextmanager
def _window(title: str, claim: str) -> Iterator[None]:
    """Waits for it, and closes it afterwards."""
    user32 = ctypes.windll.user32
    expect(_comes_true(lambda: user32.IsWindowVisible(user32.FindWindowW(None, title))), claim)
    try:
        yield
    finally:
        user32.PostMessageW(user32.FindWindowW(None, title), WM_CLOSE, 0, 0)
        _comes_true(lambda: not user32.FindWindowW(None, title))


@contextmanager
def _another_program_for_csv() -> Iterator[None]:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, CSV_OPENERS) as key:
        winreg.SetValueEx(key, "Another.Program", 0, winreg.REG_SZ, "")
    try:
        yield
    finally:
        with suppress(OSError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, CSV_OPENERS) as key:
            winreg.DeleteValue(key, "Another.Program")


def _comes_true(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
    return bool(condition())


def _is_closed(program: Path) -> bool:
    with suppress(PermissionError), program.open("r+b"):
        return True
    return False


def _files(folder: Path) -> set[Path]:
    """And any folder that is empty."""
    return {
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() or not any(path.iterdir())
    }


def _values(name: str) -> dict[str, object]:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, name) as key:
        return dict(winreg.EnumValue(key, place)[:2] for place in range(winreg.QueryInfoKey(key)[1]))
    return {}


def _registry(*names: str) -> dict[str, dict[str, object]]:
    """The keys that the installer writes, with all that lies under them."""
    found = {}
    for name in names or KEYS:
        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, name) as key:
            found[name] = _values(name)
            for place in range(winreg.QueryInfoKey(key)[0]):
                found |= _registry(rf"{name}\{winreg.EnumKey(key, place)}")
    return found

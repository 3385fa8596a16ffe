"""Judges the files of the app for Windows, for faults that Wine or a builder's own machine would hide."""

from fnmatch import fnmatch
from pathlib import Path

import pefile

from bundle import CONSOLE, WINDOWED
from bundle.behaviour import expect
from bundle.contents import PART_OF_WINDOWS
from engine import VERSION

ALSO_IN_WINDOWS = (
    "advapi32 authz bcrypt comctl32 comdlg32 crypt32 d3d9 d3d11 d3d12 dwmapi dwrite dxgi gdi32 imm32 iphlpapi kernel32 "
    "mpr netapi32 ntdll ole32 oleaut32 pdh powrprof psapi rpcrt4 setupapi shell32 shlwapi uiautomationcore user32 "
    "userenv uxtheme version winmm ws2_32 wtsapi32"
)
WINDOWS_LIBRARIES = [*PART_OF_WINDOWS, *(f"{name}.dll" for name in ALSO_IN_WINDOWS.split())]


def check_windows_files(app: Path) -> None:
    programs = [path for path in app.rglob("*") if path.suffix.lower() in (".dll", ".exe", ".pyd")]
    shipped = {path.name.lower() for path in programs}
    copies = [path for path in programs if _is_windows_own(path.name.lower()) or _is_wines(path)]
    expect(not copies, "no library of Windows or of Wine is inside", copies)
    needed = {name for path in programs for name in _imports(path)}
    missing = [name for name in needed - shipped if not _is_windows_own(name)]
    expect("qt6core.dll" in needed and not missing, "every other library that is needed is inside", missing)
    for name in (WINDOWED, CONSOLE):
        check_icon_and_version(app / name)


def check_icon_and_version(program: Path) -> None:
    with pefile.PE(program) as parts:
        kinds = {entry.id for entry in parts.DIRECTORY_ENTRY_RESOURCE.entries}
        tables = [table for part in parts.FileInfo[0] for table in getattr(part, "StringTable", ())]
    details = tables[0].entries[b"ProductName"].decode(), tables[0].entries[b"ProductVersion"].decode()
    expect(
        pefile.RESOURCE_TYPE["RT_GROUP_ICON"] in kinds and details == ("Fitscope", VERSION),
        f"{program.name} has an icon and version details",
        details,
    )


def _is_windows_own(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in WINDOWS_LIBRARIES)


def _is_wines(program: Path) -> bool:
    """Wine signs its own files in their first bytes."""
    with program.open("rb") as stream:
        return b"Wine " in stream.read(128)


def _imports(program: Path) -> list[str]:
    with pefile.PE(program, fast_load=True) as parts:
        parts.parse_data_directories(
            [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]], import_dllnames_only=True
        )
        return [entry.dll.decode().lower() for entry in getattr(parts, "DIRECTORY_ENTRY_IMPORT", ())]

"""PyInstaller's recipe. `python -m bundle.build` runs it."""

from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from bundle import APP, CONSOLE, HERE, ICON, NOTICES, ROOT, SYSTEM, WINDOWED, WORK, contents, resource_files
from bundle.notices import notices
from engine import VERSION
from gui.shell.app import LATE_IMPORTS

if SYSTEM == "windows":
    from bundle.windows.version_details import version_details

icon = None if SYSTEM == "linux" else str(ICON)
found = Analysis(
    [str(ROOT / "main.py")],
    datas=[(str(source), str("resources" / place.parent)) for place, source in resource_files().items()],
    hiddenimports=[*LATE_IMPORTS, *contents.HIDDEN_IMPORTS],
    excludes=contents.EXCLUDED_MODULES,
    hookspath=[str(HERE / "hooks")],
    # Exported scripts are made from this source.
    module_collection_mode={"engine": "pyz+py"},
)
if SYSTEM == "linux":
    found.exclude_system_libraries(contents.SYSTEM_LIBRARIES)
files = [entry for entry in found.binaries + found.datas if contents.is_used(entry[0])]
(WORK / NOTICES).write_text(notices({Path(source) for _, source, _ in files + found.pure}), "utf-8")

modules = PYZ(found.pure)
executables = [
    EXE(
        modules,
        found.scripts,
        [("X utf8", None, "OPTION")],
        name=Path(name).stem,
        console=name != WINDOWED,
        icon=icon,
        version=version_details(name) if SYSTEM == "windows" else None,
        exclude_binaries=True,
    )
    for name in dict.fromkeys([WINDOWED, CONSOLE])
]
folder = COLLECT(*executables, files, name=APP.name)

if SYSTEM == "macos":
    opens = [
        {"CFBundleTypeExtensions": ["fitscope"], "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner"},
        {"CFBundleTypeExtensions": ["csv"], "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"},
    ]
    BUNDLE(
        folder, name="Fitscope.app", icon=icon, version=VERSION, info_plist={"CFBundleDocumentTypes": opens}
    )

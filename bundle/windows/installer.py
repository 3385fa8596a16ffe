"""Wraps the built app in its installer, with NSIS. Run `python -m bundle.windows.installer`, on Windows or Linux."""

import subprocess
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from PIL import Image

from bundle import HERE, ICON, INSTALLER, OLDER_INSTALLER, WINDOWS_APP, tell_size
from engine import VERSION

ICON_SIZES = [(side, side) for side in (16, 24, 32, 48, 64, 256)]
PANEL_SIZE = (328, 628)
"""Twice what NSIS asks for beside its last page, for dense screens."""


def compile_installer(app: Path, version: str, output: Path) -> None:
    with TemporaryDirectory() as folder:
        icon, panel, removals = (Path(folder, name) for name in ("icon.ico", "panel.bmp", "removals.nsh"))
        _draw(icon, panel)
        removals.write_text(_removals(app), "utf-8")
        names = {
            "APP": app,
            "VERSION": version,
            "OUTPUT": output,
            "ICON": icon,
            "PANEL": panel,
            "REMOVALS": removals,
        }
        defines = [f"-D{name}={value}" for name, value in names.items()]
        script = HERE / "windows" / "installer.nsi"
        subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script], check=True)


def _removals(app: Path) -> str:
    """In reverse order, a folder comes after all that is in it."""
    lines = []
    for path in sorted(app.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(app))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _draw(icon: Path, panel: Path) -> None:
    with Image.open(ICON) as logo:
        logo.save(icon, sizes=ICON_SIZES)
        ground = Image.new("RGB", PANEL_SIZE, logo.getpixel((logo.width // 2, logo.height // 10)))
        ground.paste(logo, ((ground.width - logo.width) // 2, logo.height // 2), logo)
        ground.save(panel)


def _compile_older_installer() -> None:
    """Something for `bundle.check installer` to upgrade, with a file that the new version lacks."""
    with TemporaryDirectory() as folder:
        Path(folder, "_internal", "retired").mkdir(parents=True)
        for name in ("Fitscope.exe", "_internal/retired/library.dll"):
            Path(folder, name).write_bytes(b"older")
        compile_installer(Path(folder), "0.0.1", OLDER_INSTALLER)


if __name__ == "__main__":
    _compile_older_installer()
    compile_installer(WINDOWS_APP, VERSION, INSTALLER)
    tell_size(INSTALLER)

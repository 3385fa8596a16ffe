"""What can be known about the app without building it. `scripts/check-app` does the rest."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bundle import HERE, ROOT
from bundle.contents import EXCLUDED_MODULES
from main import main


def test_no_import_however_late_needs_a_module_that_the_app_leaves_out():
    imported = set()
    for path in [*(ROOT / "engine").rglob("*.py"), *(ROOT / "gui").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {f"{package}{alias.name}." for alias in node.names}
    assert "PIL.Image." in imported
    assert not [name for name in imported if name.startswith(tuple(f"{one}." for one in EXCLUDED_MODULES))]


def test_a_windowed_program_gets_streams_to_write_to(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["fitscope", "--version"])
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="0"):
        main()
    with sys.stdout, sys.stderr:
        assert sys.stdout.write("总价") == sys.stderr.write("总价") == 2


@pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are for Linux.")
def test_the_desktop_entry_quotes_its_path_and_can_be_removed(tmp_path):
    app, data = tmp_path / '课 "$5"', tmp_path / "data"
    shutil.copytree(HERE / "linux", app)
    shutil.copytree(ROOT / "resources", app / "_internal" / "resources")

    def install(*options: str) -> set[Path]:
        environment = os.environ | {"XDG_DATA_HOME": str(data)}
        subprocess.run([app / "install-desktop-entry", *options], env=environment, check=True)
        return set(data.rglob("fitscope.*"))

    assert {path.suffix for path in install()} == {".desktop", ".png", ".xml"}
    entry = (data / "applications" / "fitscope.desktop").read_text("utf-8")
    assert rf'Exec="{tmp_path}/课 \\"\\$5\\"/fitscope" %F' in entry
    assert not install("--remove")

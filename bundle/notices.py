"""The credits and licence texts of what is in the app, found from the files that went into it."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from bundle import HERE, ROOT

Section = tuple[str, str]
LICENCE_NAME = re.compile(r"(?i)licen[cs]e|copying|notice")
NOT_TEXT = {".docx", ".rtf"}
QT_PACKAGES = {"pyside6_essentials", "shiboken6"}
"""These come without their licence, so `licenses/` holds it."""


def notices(sources: set[Path]) -> str:
    sections = [
        ("The house prices", _text(ROOT / "resources" / "samples" / "README.md")),
        *_packages(sources),
        _python(),
        *_conda_libraries(sources),
        *_system_libraries(sources),
        *((path.stem, _text(path)) for path in sorted((HERE / "licenses").iterdir())),
    ]
    contents = "".join(f"- {title}\n" for title, _ in sections)
    texts = "".join(f"\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections)
    return f"Fitscope includes this work by others, each under its own terms.\n\n{contents}{texts}"


def _packages(sources: set[Path]) -> Iterator[Section]:
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = [Path(file.locate()) for file in package.files or ()]
        if package.name == "fitscope" or sources.isdisjoint(files):
            continue
        about = [file for file in files if any(part.endswith(".dist-info") for part in file.parts)]
        texts = [_text(file) for file in about if LICENCE_NAME.search(file.name) or "licenses" in file.parts]
        if package.name.lower() in QT_PACKAGES:
            texts = ["See “Qt” below."]
        crates = [_crates(file) for file in about if file.name.endswith(".cyclonedx.json")]
        yield _section(package.name, package.version, texts, *crates)


def _section(name: str, version: str, licences: list[str], *more: str) -> Section:
    if not licences:
        raise SystemExit(f"{name} is in the app, but comes without a licence text.")
    return f"{name} {version}", "\n\n".join([*licences, *more])


def _crates(bill_of_materials: Path) -> str:
    lines = ["Built with these Rust crates:"]
    for crate in json.loads(_text(bill_of_materials))["components"]:
        terms = " ".join(licence.get("expression", "") for licence in crate.get("licenses", ()))
        lines.append(f"- {crate['name']} {crate['version']} ({terms}) {crate.get('author', '')}".rstrip())
    return "\n".join(lines)


def _python() -> Section:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    # conda-forge calls it LICENSE_PYTHON.txt.
    licence = next(path for folder in folders for path in Path(folder).glob("LICENSE*.txt"))
    return f"Python {platform.python_version()}", _text(licence)


def _conda_libraries(sources: set[Path]) -> Iterator[Section]:
    """A Python from conda-forge keeps zlib, the C++ runtime and the like in packages of their own."""
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(_text(record))
        if package["name"] == "python" or sources.isdisjoint(
            Path(sys.base_prefix, f) for f in package["files"]
        ):
            continue
        licences = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        texts = [
            _text(path) for path in sorted(licences) if path.is_file() and path.suffix.lower() not in NOT_TEXT
        ]
        yield _section(package["name"], package["version"], texts)


def _system_libraries(sources: set[Path]) -> Iterator[Section]:
    libraries = [path for path in sources if re.match(r"(/usr)?/lib(64)?/.*\.so\.", path.as_posix())]
    if not libraries:
        return
    if not shutil.which("dpkg-query"):
        raise SystemExit("Build on Debian or Ubuntu: the system libraries' licences are found through dpkg.")
    patterns = [f"*/{library.parent.name}/{library.name}" for library in libraries]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
        yield package, _text(Path("/usr/share/doc", package, "copyright"))


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")

"""Prints the tables of docs/speed.md. Name sections to run only those."""

import argparse
import compileall
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import command_line, features, solvers, window
from benchmarks.measure import ROOT

SECTIONS = {
    "window": window.report,
    "command-line": command_line.report,
    "solvers": solvers.report,
    "features": features.report,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="|".join(SECTIONS))
parser.add_argument("--file", type=Path, help="also race the solvers on this data file, in the window")
options = parser.parse_args()

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
# As an installed copy has them.
for package in ("engine", "gui"):
    compileall.compile_dir(ROOT / package, quiet=1)
with tempfile.TemporaryDirectory() as folder:
    for name in options.sections or SECTIONS:
        SECTIONS[name](Path(folder), *[options.file] * (name == "window"))

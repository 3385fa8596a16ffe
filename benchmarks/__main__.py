"""Prints the tables of docs/speed.md. Name sections to run only those."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import command_line, features, solvers, window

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
with tempfile.TemporaryDirectory() as folder:
    for name in options.sections or SECTIONS:
        SECTIONS[name](Path(folder), *[options.file] * (name == "window"))

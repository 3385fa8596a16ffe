"""The command line. It runs the window's engine, and imports no Qt."""

import argparse
import io
import sys
from collections.abc import Sequence

from engine import VERSION
from engine.cli import fit
from engine.notes import InputError


def run_command(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser = argparse.ArgumentParser(
        prog="fitscope",
        description="Teach regression. `fitscope [FILE]` opens the window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Fitscope {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    fit.add_command(commands.add_parser("fit", help="fit one file", allow_abbrev=False))
    options = parser.parse_args(arguments)
    try:
        return int(options.command(options))
    except InputError as error:
        print(f"fitscope: {' '.join(str(error).split())}", file=sys.stderr)
        return 1

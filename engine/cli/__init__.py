"""The command line. It runs the window's engine, and imports no Qt."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from engine import VERSION
from engine.cli import fit, replay
from engine.core import InputError
from engine.exports.terminal import printable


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
    replay.add_command(commands.add_parser("replay", help="rerun lesson files", allow_abbrev=False))
    options = parser.parse_args(arguments)
    try:
        status = int(options.command(options))
        print(end="", flush=True)
        return status
    except InputError as error:
        print(f"fitscope: {printable(' '.join(str(error).split()))}", file=sys.stderr)
    except MemoryError:
        print("fitscope: There is not enough memory for this.", file=sys.stderr)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush again on leaving, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 1

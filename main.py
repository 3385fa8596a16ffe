"""Starts the window, or hands `fit` and `replay` to the command line."""

import atexit
import gc
import os
import sys


def main() -> int:
    # A windowed program on Windows has neither stream.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    # Imported late, so that the command line loads no Qt.
    match arguments := sys.argv[1:]:
        case ["fit" | "replay" | "-h" | "--help" | "--version", *_]:
            # A command is over before its garbage matters, and collecting costs a tenth of its time.
            gc.set_threshold(200_000)
            atexit.register(gc.freeze)
            from engine.cli import run_command

            return run_command(arguments)
        case ["--parse", order]:
            # The frozen app has no Python to start, so it starts itself to parse a workbook.
            from engine.data.read.parsers.child import serve

            return serve(order)
        case ["--self-check", folder]:
            from gui.shell.selfcheck import run_self_check

            return run_self_check(folder)
        case _:
            from gui.shell.app import run_window

            return run_window(arguments)


if __name__ == "__main__":
    sys.exit(main())

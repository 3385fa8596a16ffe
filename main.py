"""Starts the window, or hands `fit` and `replay` to the command line."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    # Imported late, so that the command line loads no Qt.
    if arguments and arguments[0] in ("fit", "replay", "-h", "--help", "--version"):
        from engine.cli import run_command

        return run_command(arguments)
    from gui.app import run_window

    return run_window(arguments)


if __name__ == "__main__":
    sys.exit(main())

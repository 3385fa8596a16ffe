"""`fitscope replay`: reruns lesson files, and prints one CSV row for each run."""

import argparse
from pathlib import Path

from engine.cli.outputs import check_outputs
from engine.core import InputError, Note
from engine.core.wildcards import expand_wildcards
from engine.lessons.file import SUFFIX


def add_command(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="+", metavar="LESSON", help="a lesson file, a folder, or *.fitscope")
    parser.add_argument("--output", type=Path, metavar="FILE.csv", help="save the table for a spreadsheet")
    parser.add_argument("--time-limit", type=int, metavar="SECONDS", help="for each run (default 120)")
    parser.set_defaults(command=replay_lessons, parser=parser)


def replay_lessons(options: argparse.Namespace) -> int:
    # `fitscope fit` does without these.
    from engine.exports.spreadsheet import csv_line
    from engine.exports.terminal import printable
    from engine.marking import MOST_SECONDS, ROW_HEADINGS, UNREADABLE, replay, save_replay

    if options.time_limit is not None and not 0 < options.time_limit < 10**9:
        options.parser.error("--time-limit must be a positive number of seconds.")
    lessons = expand_wildcards(options.lessons)
    check_outputs([options.output], lessons)
    if options.output and options.output.suffix.lower() == SUFFIX:
        raise InputError(
            "“{name}” is a lesson file's name. Save under another name.", name=options.output.name
        )
    rows = replay(lessons, seconds=options.time_limit or MOST_SECONDS)
    if options.output:
        save_replay(rows, options.output)
    else:
        print(csv_line(ROW_HEADINGS).rstrip())
        for row in rows:
            # One line to a row, even where an answer has several.
            cells = [printable(str(cell)) if isinstance(cell, str | Note) else cell for cell in row]
            print(csv_line(cells).rstrip("\r\n"))
    if unreadable := [row.file for row in rows if row.outcome is UNREADABLE]:
        raise InputError("These files could not be read: {names}.", names=unreadable)
    return 0

"""The files that `fitscope fit` writes on request. What writes them is imported only then."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from engine.analysis.results import Results
from engine.analysis.statistics import fit_of
from engine.core import InputError
from engine.lessons.lesson import Lesson
from engine.objective.problem import Problem
from engine.running.experiment import Experiment
from engine.running.history import History

OUTPUTS = {
    "save": ("LESSON", "a lesson file, which the window opens and `fitscope replay` reruns"),
    "script": ("FILE.py", "a stand-alone script that reproduces the fit, with its data beside it"),
    "report": ("FILE.html", "a report of the data, settings and results"),
    "history": ("FILE.csv", "the recorded steps"),
    "predictions": ("FILE.csv", "the rows of --predict with their predictions, instead of printing them"),
}


def add_outputs(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("files to write")
    for name, (metavar, text) in OUTPUTS.items():
        group.add_argument(f"--{name}", type=Path, metavar=metavar, help=text)


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    taken = [*filter(None, inputs)]
    for output in filter(None, outputs):
        if any(_same_file(output, other) for other in taken):
            raise InputError(
                "“{name}” is already read or written by this command. Save under another name.",
                name=output.name,
            )
        taken.append(output)


def save_outputs(
    options: argparse.Namespace, experiment: Experiment, problem: Problem, history: History
) -> None:
    if options.save:
        from engine.lessons.file import save_lesson

        save_lesson(Lesson(experiment), options.save)
    if options.report:
        from engine.exports.report import save_report

        save_report(Lesson(experiment), problem, [history], fit_of(history), [], options.report)
    if options.history:
        from engine.exports.tables import save_history

        save_history(Results(experiment, problem), [history], options.history)
    # Last, so that its data take a name that none of the others has.
    if options.script:
        from engine.exports.script.saving import save_script

        save_script(experiment, problem, history.spec, options.script)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))

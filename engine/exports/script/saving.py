"""Puts a script together, with its data beside it."""

import os
import sys
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

import numpy as np

from engine.core import Floats, InputError, Note, Progress, atomic_write, unwatched
from engine.exports.script import standalone
from engine.exports.script.literals import Writer, identifiers, listed
from engine.exports.script.model import model_code
from engine.exports.script.source import Excerpt
from engine.exports.templates import TEMPLATES
from engine.exports.terminal import printable
from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.run import Run, run_to_end


def save_script(
    experiment: Experiment,
    problem: Problem,
    run: RunSpec,
    path: Path,
    progress: Progress = unwatched,
    until: int | None = None,
) -> None:
    """`until` is a step before the run's end, at which the script stops."""

    def save_array(name: str, array: Floats) -> str:
        columns = {f"{name}{place or ''}": part for place, part in enumerate(np.atleast_2d(array.T))}
        return _save_beside(path, name, columns, progress)

    if path.stem in {*sys.stdlib_module_names, "numpy", "scipy", "sko"}:
        raise InputError(
            "A script called “{name}” would hide a module that it needs. Choose another name.", name=path.name
        )
    # Opened first, so that a script which cannot be saved leaves no data behind.
    with atomic_write(path) as stream:
        solver = Run(problem, run, experiment.seed).solver
        steps, reason = until or 0, Note("The run went on from there.")
        if until is None:
            history = run_to_end(problem, run, experiment.seed, progress)
            assert history.outcome
            steps, reason = history.steps[-1].number, history.outcome.reason
        assert not problem.objective.penalty, "The script's own objective has none."
        method, writer = solver.scripted(steps, progress), Writer(save_array)
        frame = method.objective.frame
        columns = {**problem.train.inputs, problem.target.name: problem.train.y}
        body = TEMPLATES.get_template("script.py.jinja").render(
            {"code": writer.code, "use": writer.use, "standalone": standalone},
            **model_code(problem, scaled=not frame.in_data_units),
            frame=None if frame.axes is None or frame.in_data_units else frame,
            data_file=_save_beside(path, "data", columns, progress),
            loss=problem.objective.loss if solver.iterative else None,
            method=method,
            size=len(problem.model.names),
            global_seed=solver.global_seed,
            steps=steps,
            reason=reason,
            names=listed(map(printable, problem.model.names)),
        )
        stream.write(_whole(body, writer, run.kind.title).encode())


def _whole(body: str, writer: Writer, title: Note) -> str:
    excerpt = Excerpt([*writer.needed], body, writer.field_types)
    needs = "NumPy and scikit-opt" if "import sko" in excerpt.text else "NumPy"
    imports = {*excerpt.imports, "from pathlib import Path", *["import sys"] * ("sys.stdout" in body)}
    standard = sorted(imports - {"import numpy as np"}, key=lambda line: (line.startswith("from"), line))
    heading = f'"""{title}, as it was run in Fitscope. It needs {needs}, and its data beside it."""'
    return "\n".join([heading, "", *standard, "", "import numpy as np", "", "", excerpt.text, "", "", body])


def _save_beside(script: Path, kind: str, columns: Mapping[str, Floats], progress: Progress) -> str:
    """Under a name that is free, or that holds just this already: it may be the user's only copy of their data."""
    from engine.exports.columns import csv_pieces  # Slow to import.

    def contents() -> Iterator[bytes]:
        yield (",".join(identifiers([*columns]).values()) + "\r\n").encode("utf-8-sig")
        yield from csv_pieces([*columns.values()], progress)

    numbers = count(2)
    path = script.with_name(f"{script.stem}-{kind}.csv")
    while os.path.lexists(path):
        if _holds(path, contents()):
            return path.name
        path = script.with_name(f"{script.stem}-{kind}-{next(numbers)}.csv")
    with atomic_write(path) as stream:
        stream.writelines(contents())
    return path.name


def _holds(path: Path, contents: Iterator[bytes]) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as stream:
        return all(stream.read(len(part)) == part for part in contents) and not stream.read(1)

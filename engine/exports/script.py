"""A run as a short Python script that needs no Fitscope, with its data beside it."""

import os
import sys
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from engine.core.arrays import Floats
from engine.core.notes import InputError
from engine.core.progress import Progress, unwatched
from engine.core.saving import atomic_write
from engine.exports.script_model import coefficients_code, loss_pieces, model_pieces
from engine.exports.script_solver import algorithm
from engine.exports.source import Code, identifiers, joined, listed, piece
from engine.exports.terminal import printable
from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec

MODULES = {
    "math.comb(": "import math",
    "sys.stdout.reconfigure(": "import sys",
    "": "from pathlib import Path\n\nimport numpy as np",
    " = sko.": "import sko",
}
"""What a script imports, by a sign that it needs to."""


def save_script(
    experiment: Experiment, problem: Problem, run: RunSpec, path: Path, progress: Progress = unwatched
) -> None:
    def save_rates(rates: Floats) -> str:
        return _save_beside(path, "rates", {"rate": rates}, progress)

    if path.stem in {*sys.stdlib_module_names, "numpy", "scipy", "sko"}:
        raise InputError(
            "A script called “{name}” would hide a module that it needs. Choose another name.", name=path.name
        )
    # Opened first, so that a script which cannot be saved leaves no data behind.
    with atomic_write(path) as stream:
        solver = algorithm(problem, run, experiment.seed, save_rates, progress)
        names = [printable(name) for name in problem.model.names]
        body = joined(
            [
                "" if "".join(names).isascii() else piece("any-alphabet"),
                *model_pieces(problem, solver.scaled, solver.needs_derivatives),
                *loss_pieces(problem, solver.loss_functions),
                *solver.pieces,
                piece("printing", coefficients=coefficients_code(problem, solver.scaled)),
            ]
        )
        imports = [line for sign, line in MODULES.items() if sign in body]
        columns = {feature.name: problem.train.inputs[feature.name] for feature in problem.features}
        heading = piece(
            "heading",
            title=Code(run.kind.title),
            needs=Code("NumPy and scikit-opt" if "import sko" in imports else "NumPy"),
            imports=Code("\n".join(imports)),
            data_file=_save_beside(path, "data", columns | {problem.target.name: problem.train.y}, progress),
            names=listed(names),
        )
        stream.write(joined([heading, body.strip()]).encode())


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

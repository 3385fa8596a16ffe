"""For marking: reruns lesson files into one table, with a row for each run."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from engine.analysis.headings import HEADINGS
from engine.analysis.results import Result, Results, finite
from engine.core import Cancelled, InputError, Note, Progress, unwatched
from engine.core.progress import within
from engine.exports.spreadsheet import Translate, save_csv
from engine.lessons.file import SUFFIX, open_lesson
from engine.lessons.fingerprint import fingerprint
from engine.models.spec import ModelSpec
from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.history import History
from engine.running.run import run_to_end
from engine.views.fit import fit_view
from engine.views.hand import Drawing, hand_line

MOST_SECONDS = 120.0  # For one run, so that a student's billion steps do not hold up the class.
UNREADABLE = Note("unreadable")


class Row(NamedTuple):
    file: str
    student: str = ""
    answer: str = ""
    model: str = ""
    solver: Note | str = ""
    settings: str = ""
    """Those that differ from the defaults."""
    seed: int | None = None
    outcome: Note | str = ""
    steps: int | None = None
    mse: float | None = None
    coefficients: str = ""
    fingerprint: str = ""
    remark: Note | str = ""
    """Why the run stopped, or what is wrong with the file."""
    test_mse: float | None = None


ROW_HEADINGS = [HEADINGS[key] for key in Row._fields]


def replay(paths: Sequence[Path], progress: Progress = unwatched, seconds: float = MOST_SECONDS) -> list[Row]:
    """Folders are searched through, and a file that fails gets a row that says why."""
    files = [found for path in paths for found in _lesson_files(path, alone=len(paths) == 1)]
    if not files:
        raise InputError("No lesson files were found. Their names end in {suffix}.", suffix=SUFFIX)
    rows: list[Row] = []
    for index, (name, path) in enumerate(files):
        progress(done := index / len(files))
        try:
            rows += _replay_file(name, path, within(progress, done, done + 1 / len(files)), seconds)
        except Cancelled:
            raise
        except Exception as error:  # Whatever one file does, the rest of the class is still marked.
            remark = error.note if isinstance(error, InputError) else repr(error)
            rows.append(Row(name, outcome=UNREADABLE, remark=remark))
    return rows


def save_replay(rows: Sequence[Row], path: Path, translate: Translate = str) -> None:
    save_csv([ROW_HEADINGS, *rows], path, translate)


def _lesson_files(path: Path, alone: bool) -> list[tuple[str, Path]]:
    """Each with the name to show. macOS leaves a "._" twin beside each file that it copies."""
    if not path.is_dir():
        return [(str(path), path)]
    found = (p for p in path.rglob("*") if p.suffix.lower() == SUFFIX and not p.name.startswith("._"))
    return [
        ((file.relative_to(path) if alone else file).as_posix(), file)
        for file in sorted(found)
        if not file.is_dir()
    ]


def _replay_file(name: str, path: Path, progress: Progress, seconds: float) -> Iterator[Row]:
    lesson = open_lesson(path, progress)
    experiment = lesson.experiment
    shared = Row(
        name,
        lesson.student,
        lesson.answer,
        _model_text(experiment.model),
        seed=experiment.seed,
        fingerprint=fingerprint(experiment.table),
    )
    try:
        problem = experiment.problem(progress)
        if lesson.drawing:
            yield _hand_row(shared, problem, lesson.drawing)
        elif not experiment.runs:
            raise InputError("No solver is chosen.")
    except InputError as error:
        yield shared._replace(outcome=Note("cannot run"), remark=error.note)
        return
    for run in experiment.runs:
        row = shared._replace(solver=run.kind.title, settings=_listed(run.settings.changes()))
        try:
            history = _run_in_time(experiment, problem, run, progress, seconds)
            yield _with_result(row, Results(experiment, problem).latest(history))
        except TimeoutError:
            remark = Note("It was stopped after {seconds} seconds.", seconds=seconds)
            yield row._replace(outcome=Note("not finished"), remark=remark)


def _hand_row(shared: Row, problem: Problem, drawing: Drawing) -> Row:
    feature, target = drawing.axes
    coefficients = _listed({"intercept": drawing.intercept, feature: drawing.slope})
    row, view = shared._replace(solver=Note("By hand"), coefficients=coefficients), fit_view(problem, feature)
    if view.axis_names != drawing.axes:
        remark = Note("It was drawn for “{target}” against “{feature}”.", target=target, feature=feature)
        return row._replace(remark=remark)
    line = hand_line(view, drawing, view.box, aspect=1.0)
    return row._replace(mse=finite(line.mse), test_mse=finite(line.test_mse))


def _run_in_time(
    experiment: Experiment, problem: Problem, run: RunSpec, progress: Progress, seconds: float
) -> History:
    deadline = time.monotonic() + seconds

    def watch(share: float) -> None:
        progress(share)
        if time.monotonic() > deadline:
            raise TimeoutError

    return run_to_end(problem, run, experiment.seed, watch)


def _with_result(row: Row, result: Result) -> Row:
    row = row._replace(outcome=result.outcome, steps=result.steps, mse=result.mse, test_mse=result.test_mse)
    return row._replace(coefficients=_listed(result.coefficients), remark=result.notes[0])


def _model_text(model: ModelSpec) -> str:
    """Such as "price ~ area + quality; loss=huber"."""
    plain = asdict(ModelSpec(model.target, model.features))
    changes = _listed({name: value for name, value in asdict(model).items() if value != plain[name]})
    return f"{model.target} ~ {' + '.join(model.features)}; {changes}".removesuffix("; ")


def _listed(values: Mapping[str, object]) -> str:
    return "; ".join(f"{name}={value}" for name, value in values.items())

"""Results, step history and predictions as tables."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.analysis.prediction import Predictions
from engine.analysis.results import result_of, run_notes
from engine.core.notes import Note
from engine.core.progress import Progress, unwatched
from engine.core.saving import atomic_write
from engine.data.table import Table
from engine.exports.spreadsheet import Cell, Translate, csv_line, save_csv
from engine.objective.problem import Problem
from engine.running.experiment import Experiment
from engine.running.history import History
from engine.solvers.base import Step


def save_results(
    experiment: Experiment,
    problem: Problem,
    histories: Sequence[History],
    path: Path,
    translate: Translate = str,
) -> None:
    """One row for each run, as it stands."""
    headings = figure_headings(problem)
    rows: list[list[Cell]] = [[Note("Solver"), Note("Outcome"), Note("Steps"), *headings, Note("Notes")]]
    for history in histories:
        last = history.at(None)
        numbers = [last.number, *figures(problem, history, last)] if last else [None] * (1 + len(headings))
        notes = " ".join(note.render(translate) for note in run_notes(history))
        rows.append([experiment.title(history.spec), outcome_of(history), *numbers, notes])
    save_csv(rows, path, translate)


def save_history(
    experiment: Experiment,
    problem: Problem,
    histories: Sequence[History],
    path: Path,
    translate: Translate = str,
) -> None:
    """One row for each recorded step of each run."""

    def rows() -> Iterator[list[Cell]]:
        yield [Note("Solver"), Note("Step number"), *figure_headings(problem)]
        for history in histories:
            title = experiment.title(history.spec).render(translate)
            yield from ([title, step.number, *figures(problem, history, step)] for step in history.steps)

    save_csv(rows(), path, translate)


def save_predictions(
    table: Table,
    predictions: Predictions,
    problem: Problem,
    path: Path,
    translate: Translate = str,
    progress: Progress = unwatched,
) -> None:
    """The new rows with all their columns, and the prediction for each."""
    from engine.exports.columns import Cells, cells_of, csv_pieces, yes_or_no  # Slow to import.

    headings: list[Cell] = [
        *(column.title for column in table.columns),
        Note("Predicted {target}", target=problem.target.title),
        Note("95% low"),
        Note("95% high"),
        Note("Extrapolates"),
    ]
    answers = (Note("yes").render(translate), Note("no").render(translate))
    columns: list[Cells] = [
        *map(cells_of, table.columns),
        predictions.values,
        predictions.low,
        predictions.high,
        yes_or_no(predictions.extrapolates, *answers),
    ]
    with atomic_write(path) as stream:
        stream.write(BOM_UTF8 + csv_line(headings, translate).encode(errors="replace"))
        stream.writelines(csv_pieces(columns, progress))


def outcome_of(history: History) -> Note:
    if history.outcome:
        return history.outcome.status.label
    return Note("cannot run") if history.refusal else Note("not finished")


def figure_headings(problem: Problem) -> list[Cell]:
    held_out = [Note("Test MSE")] if problem.test else []
    return [Note("Rows read"), Note("Loss"), Note("MSE"), *held_out, Note("R²"), *problem.model.names]


def figures(problem: Problem, history: History, step: Step) -> list[Cell]:
    result = result_of(problem, history, step)
    held_out = [result.test_mse] if problem.test else []
    return [step.rows_read, result.loss, result.mse, *held_out, result.r2, *step.coefficients.tolist()]

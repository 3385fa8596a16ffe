"""Results, step history and predictions as tables."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from engine.analysis.headings import HEADINGS, Cell
from engine.analysis.prediction import Predictions
from engine.analysis.results import Results
from engine.core import Note, Progress, atomic_write, unwatched
from engine.data.table import Table
from engine.exports.spreadsheet import Translate, csv_line, save_csv
from engine.objective.problem import Problem
from engine.running.history import History


def save_results(
    results: Results, histories: Sequence[History], path: Path, translate: Translate = str
) -> None:
    """One row for each run, as it stands."""
    latest = [*map(results.latest, histories)]
    top, *rows = results.grid(latest, "solver", "outcome", "steps")
    top.append(HEADINGS["notes"])
    for row, result in zip(rows, latest, strict=True):
        row.append(" ".join(note.render(translate) for note in result.notes))
    save_csv([top, *rows], path, translate)


def save_history(
    results: Results, histories: Sequence[History], path: Path, translate: Translate = str
) -> None:
    """One row for each recorded step of each run."""
    rows = results.grid([results.of(h, step) for h in histories for step in h.steps], "solver", "steps")
    rows[0][1] = Note("Step number")
    save_csv(rows, path, translate)


def save_predictions(
    table: Table,
    predictions: Predictions,
    problem: Problem,
    path: Path,
    translate: Translate = str,
    progress: Progress = unwatched,
) -> None:
    """The new rows with all their columns as they were written, and the prediction for each."""
    # Slow to import.
    from engine.exports.columns import Cells, cells_of, csv_pieces, heading_of, repeated, yes_or_no

    headings: list[Cell] = [
        *map(heading_of, table.columns),
        Note("Predicted {target}", target=problem.target.title),
        *(HEADINGS[key] for key in ("low", "high", "extrapolates")),
        Note("Predicted by"),
    ]
    answers = (Note("yes").render(translate), Note("no").render(translate))
    columns: list[Cells] = [
        *map(cells_of, table.columns),
        predictions.values,
        predictions.low,
        predictions.high,
        yes_or_no(predictions.extrapolates, *answers),
        repeated(predictions.fit.source.render(translate), table.row_count),
    ]
    with atomic_write(path) as stream:
        stream.write(BOM_UTF8 + csv_line(headings, translate).encode(errors="replace"))
        stream.writelines(csv_pieces(columns, progress))

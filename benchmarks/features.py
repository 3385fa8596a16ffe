"""Each other feature at a usual size and at ten times that: its cost should grow no faster than the work."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import xlsxwriter

from benchmarks.measure import arrays, csv_file, duration, print_table, side_by_side, table_of
from engine.analysis.new_rows import read_new_rows
from engine.analysis.prediction import predict, table_inputs
from engine.analysis.results import Results
from engine.analysis.statistics import fit_of, statistics_of
from engine.core import unwatched
from engine.data.edits import move_row
from engine.data.options import ReadOptions
from engine.data.read.reader import read_file
from engine.exports.copying import copied_cells
from engine.exports.report import save_report
from engine.exports.script.saving import save_script
from engine.exports.tables import save_history, save_predictions, save_results
from engine.lessons.file import open_lesson, save_lesson
from engine.lessons.lesson import Lesson
from engine.running.build import build_problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.run import run_to_end
from engine.views.fit import fit_view
from engine.views.landscape import Survey, landscape

SIZES = (20_000, 200_000, 1_000_000)
MOST_SHEET_ROWS = 200_000


def works(folder: Path, rows: int) -> dict[str, Callable[[], object] | None]:
    table, model = table_of(*arrays(rows, 8))
    experiment = Experiment(table, model, (RunSpec.of("batch-gd"), RunSpec.of("pso")))
    problem = experiment.problem()
    histories = [run_to_end(problem, run) for run in experiment.runs]
    fit, lesson, out = fit_of(histories[0]), Lesson(experiment), folder / "out"
    x = np.random.default_rng(rows).uniform(0, 10, (rows, 1))
    curve, line = table_of(x, 5 * np.exp(-0.4 * x[:, 0]) + 2 + np.random.default_rng(1).normal(0, 0.2, rows))
    formula = replace(line, family="formula", formula="a*exp(-b*x) + c")
    huber = replace(model, loss="huber")
    mapped = {"formula": build_problem(curve, formula), "huber": build_problem(table, huber)}

    def solve(table, model, solver: str) -> Callable[[], object]:
        return lambda: run_to_end(Experiment(table, model, ()).problem(), RunSpec.of(solver))

    def drag() -> None:
        view = fit_view(build_problem(move_row(curve, 0, {"y": 9.0}), line), None)
        view.train.density(view.box, 160, 120)

    def predictions() -> None:
        new = read_new_rows(csv_file(folder, rows, 8), problem, ReadOptions())
        save_predictions(new, predict(problem, fit, table_inputs(problem, new)), problem, out)

    book = workbook(folder, table) if rows <= MOST_SHEET_ROWS else None
    return {
        "Read a CSV": lambda: read_file(csv_file(folder, rows, 8)),
        "Read a workbook": book and (lambda: read_file(book)),
        "Cubic in every feature, exact": solve(
            table, replace(model, family="polynomial", degree=3), "least-squares"
        ),
        "Typed formula, Levenberg-Marquardt": solve(curve, formula, "lm"),
        "Huber loss, Levenberg-Marquardt": solve(table, huber, "lm"),
        "Absolute loss, Levenberg-Marquardt": solve(table, replace(model, loss="absolute"), "lm"),
        "Landscape, squared loss": lambda: landscape(Survey(problem, (0, 1), True)),
        "Landscape, Huber loss": lambda: landscape(Survey(mapped["huber"], (0, 1), True)),
        "Landscape, typed formula": lambda: landscape(Survey(mapped["formula"], (0, 1), False)),
        "Statistics": lambda: statistics_of(problem, fit),
        "Drag a point: refit and redraw": drag,
        "Save a lesson": lambda: save_lesson(lesson, folder / f"{rows}.fitscope"),
        "Copy the table": lambda: [*copied_cells(table.columns, [range(rows)], unwatched)],
        "Open a lesson": lambda: open_lesson(folder / f"{rows}.fitscope"),
        "Results and step history as CSV": lambda: [
            s(Results(experiment, problem), histories, out) for s in (save_results, save_history)
        ],
        "Predictions for a CSV, as CSV": predictions,
        "HTML report": lambda: save_report(lesson, problem, histories, fit, [], out),
        "Script with its data": lambda: save_script(
            experiment, problem, experiment.runs[0], folder / f"run{rows}.py"
        ),
    }


def workbook(folder: Path, table) -> Path:
    path = folder / f"{table.row_count}.xlsx"
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(
            [table.names, *np.array([c.values for c in table.columns]).T.round(4).tolist()]
        ):
            sheet.write_row(number, 0, cells)
    return path


def rows(folder: Path) -> Iterator[list[str]]:
    by_size = [works(folder, size) for size in SIZES]
    for name in by_size[0]:
        times = side_by_side(*(one[name] for one in by_size if one[name]), rounds=1)
        yield [name, *map(duration, times), *["–"] * (len(SIZES) - len(times)), f"{times[1] / times[0]:.1f}×"]


def report(folder: Path) -> None:
    print_table(
        "Other features",
        ("Work", *(f"{size:,} rows" for size in SIZES), "Growth for 10× the rows"),
        rows(folder),
    )

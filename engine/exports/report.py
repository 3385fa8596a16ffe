"""A lesson's data, settings, plots and results as one HTML file that needs no network."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from engine import VERSION
from engine.analysis.equation import readable_equation
from engine.analysis.headings import Cell, grid
from engine.analysis.results import Results, problem_notes
from engine.analysis.statistics import Fit, statistics_of
from engine.core import Note, readable
from engine.core.saving import save_bytes
from engine.data.table import Column, Kind
from engine.exports.spreadsheet import Translate
from engine.exports.templates import TEMPLATES
from engine.lessons.fingerprint import fingerprint
from engine.lessons.lesson import Lesson
from engine.models.spec import FAMILIES
from engine.objective.problem import Problem
from engine.running.history import History


def save_report(
    lesson: Lesson,
    problem: Problem,
    histories: Sequence[History],
    fit: Fit | None,
    pictures: Sequence[tuple[str, bytes]],
    path: Path,
    translate: Translate = str,
    language: str = "en",
) -> None:
    """`pictures` are captions and PNG images. The lesson's title and notes are translated as whole texts."""

    def say(cell: Cell) -> str:
        if isinstance(cell, Note):
            return cell.render(translate)
        return readable(cell) if cell is None or isinstance(cell, float) else str(cell)

    results = Results(lesson.experiment, problem)
    begun = [results.latest(history) for history in histories if history.steps]
    html = TEMPLATES.get_template("report.html.jinja").render(
        {"say": say, "Note": Note, "grid": grid, "equation": readable_equation, "FAMILIES": FAMILIES},
        version=VERSION,
        language=language.replace("_", "-"),
        lesson=lesson.translated(translate),
        problem=problem,
        pictures=[(caption, b64encode(png).decode()) for caption, png in pictures],
        # Runs stand side by side, as there are usually fewer of them than figures.
        side_by_side=begun and [*zip(*results.grid(begun, "solver", "outcome", "steps"), strict=True)],
        runs=[(history, results.latest(history)) for history in histories],
        fit=fit,
        statistics=fit and statistics_of(problem, fit),
        fingerprint=fingerprint(problem.table),
        summaries=[_summary(column, problem) for column in (problem.target, *problem.features)],
        notes=problem_notes(problem),
    )
    save_bytes(html.encode(errors="replace"), path)


def _summary(column: Column, problem: Problem) -> list[Cell]:
    """Over the fitted rows."""
    values = column.values[problem.train.positions]
    if column.kind is Kind.TEXT:
        title = Note("{name} (categories: {count})", name=column.title, count=len(np.unique(values)))
        return [title, None, None, None, None]
    places = [float(values.min()), float(values.max()), float(values.mean())]
    shown: Iterable[Cell] = map(column.show, places) if column.kind is Kind.DATE else places
    return [column.title, *shown, float(values.std(ddof=1))]

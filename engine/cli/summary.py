"""The report of a fit, laid out for a person at a terminal."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from engine.analysis.equation import readable_equation
from engine.analysis.headings import HEADINGS
from engine.analysis.statistics import Statistics
from engine.core import readable
from engine.exports.terminal import printable
from engine.objective.problem import Problem
from engine.running.history import History

ROW_COUNTS = {"rows_used": "Rows used", "rows_held_out": "Rows held out", "rows_left_out": "Rows left out"}
FIGURES = ("steps", "epochs", *ROW_COUNTS, "mse", "test_mse", *Statistics.MEASURES)


def summary(report: dict[str, Any], problem: Problem, history: History) -> str:
    figures = {"solver": history.spec.kind.title, "outcome": report["status"]}
    figures |= {key: report[key] for key in FIGURES if key in report}
    fitted = readable_equation(problem, history.steps[-1].coefficients, most_terms=None)
    headings = HEADINGS | ROW_COUNTS
    parts = [[fitted] * bool(report["equation"]), _aligned([headings[key], figures[key]] for key in figures)]
    for table, own in (("estimates", {}), ("predictions", {"value": "Prediction"})):
        if rows := report.get(table):
            top = [(headings | own)[key] for key in rows[0]]
            parts.append(_aligned([top, *(row.values() for row in rows)]))
    parts.append([f"- {note}" for note in report["notes"]])
    return "\n\n".join("\n".join(map(printable, lines)) for lines in parts if lines)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return readable(value) if value is None or isinstance(value, float) else str(value)


def _aligned(cells: Iterable[Iterable[object]]) -> list[str]:
    rows = [[*map(_cell, row)] for row in cells]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)) for row in rows
    )
    return ["  ".join(row).rstrip() for row in padded]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

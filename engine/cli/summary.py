"""The report of a fit, laid out for a person at a terminal."""

import unicodedata
from typing import Any

from engine.analysis.equation import readable_equation
from engine.core.notes import readable
from engine.exports.terminal import printable
from engine.objective.problem import Problem
from engine.running.history import History

FIGURES = {
    "status": "Outcome",
    "steps": "Steps",
    "epochs": "Epochs",
    "rows_used": "Rows used",
    "rows_held_out": "Rows held out",
    "rows_left_out": "Rows left out",
    "mse": "MSE",
    "test_mse": "Test MSE",
    "r2": "R²",
    "adjusted_r2": "Adjusted R²",
    "rmse": "RMSE",
    "mae": "MAE",
}
TABLES = {
    "estimates": ("", "Estimate", "Std. error", "t", "p", "95% low", "95% high"),
    "predictions": ("Prediction", "95% low", "95% high", "Extrapolates"),
}


def summary(report: dict[str, Any], problem: Problem, history: History) -> str:
    figures = [["Solver", str(history.spec.kind.title)]]
    figures += [[label, _cell(report[key])] for key, label in FIGURES.items() if key in report]
    fitted = readable_equation(problem, history.steps[-1].coefficients, most_terms=None)
    parts = [[fitted] if report["equation"] else [], _aligned(figures)]
    for key, headings in TABLES.items():
        if key in report:
            parts.append(_aligned([list(headings), *([*map(_cell, row.values())] for row in report[key])]))
    parts.append([f"- {note}" for note in report["notes"]])
    return "\n\n".join("\n".join(map(printable, lines)) for lines in parts if lines)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return readable(value) if value is None or isinstance(value, float) else str(value)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)) for row in rows
    )
    return ["  ".join(row).rstrip() for row in padded]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

"""What each figure is called, in the window, the exports, the terminal and marking alike."""

from collections.abc import Iterable

from engine.core import Note

Cell = Note | str | int | float | None

HEADINGS = {
    "solver": Note("Solver"),
    "outcome": Note("Outcome"),
    "equation": Note("Equation"),
    "coefficients": Note("Coefficients"),
    "steps": Note("Steps"),
    "epochs": Note("Epochs"),
    "rows_read": Note("Rows read"),
    "seconds": Note("Time"),
    "loss": Note("Loss"),
    "mse": Note("MSE"),
    "test_mse": Note("Test MSE"),
    "excess": Note("Excess"),
    "notes": Note("Notes"),
    "r2": Note("R²"),
    "adjusted_r2": Note("Adjusted R²"),
    "rmse": Note("RMSE"),
    "mae": Note("MAE"),
    "name": Note("Coefficient"),
    "value": Note("Estimate"),
    "error": Note("Std. error"),
    "t": Note("{value}", value="t"),
    "p": Note("{value}", value="p"),
    "low": Note("95% low"),
    "high": Note("95% high"),
    "extrapolates": Note("Extrapolates"),
    "file": Note("File"),
    "student": Note("Student"),
    "answer": Note("Answer"),
    "model": Note("Model"),
    "settings": Note("Settings"),
    "seed": Note("Seed"),
    "fingerprint": Note("Fingerprint"),
    "remark": Note("Remark"),
}
TIPS = {
    "equation": Note("In the data's own units. A copy has every digit."),
    "seconds": Note("Spent computing, after the one pass over the data that all solvers share."),
    "loss": Note("What the solvers minimise."),
    "mse": Note("The mean squared residual of the fitted rows."),
    "test_mse": Note("The mean squared residual of the held-out rows."),
    "excess": Note("The distance from the optimum: how far the MSE lies above the least."),
    "r2": Note("The share of the target's variance that the fit explains."),
    "error": Note("How much the estimate would vary from sample to sample."),
    "t": Note("The estimate, in standard errors."),
    "p": Note("The chance of a t this large if the true coefficient were 0."),
}


def grid(rows: Iterable[object], *keys: str) -> list[list[Cell]]:
    """These attributes of each row, under their headings."""
    return [[HEADINGS[key] for key in keys], *([getattr(row, key) for key in keys] for row in rows)]

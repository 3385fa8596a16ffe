"""The best known fit of a formula or under a robust loss."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.core import Floats, Progress
from engine.guessing.box import search_box
from engine.guessing.conventions import conventional, may_be_faster, positive_by_convention
from engine.guessing.origins import check_range
from engine.guessing.search import Search, sample_with_ends
from engine.guessing.start import rough_start
from engine.models.formula import FormulaModel
from engine.models.rows import Rows
from engine.models.spec import ModelSpec
from engine.objective.objective import Objective
from engine.solvers.marquardt import FIRST_DAMPING, descend

FEW_ROWS, MANY_ROWS = 1000, 20_000  # Fits are compared on the first, and the best is polished on the second.
MOST_STEPS = 100
MOST_WORK = 2 * 10**6  # Rows × coefficients², for one step.
SUBSETS = 300
POOR, FASTER = 0.05, 10  # If a wave leaves this share of y's variance, waves this much faster are tried.
CLEARLY, ODDS = 1.25, 1000  # One of them must divide the MSE by the first, and be likelier by the second.
NEIGHBOURS, TRUSTED = 7, 0.8


def least_squares_of_formula(squares: Objective, model: FormulaModel, progress: Progress) -> Floats:
    best = _polished(squares, Search(model, squares.rows, {}).best_fits(progress)[:1])
    sample = _over(squares, FEW_ROWS)
    if may_be_faster(model, sample.rows) and (slow := sample.mse(best)) > POOR * sample.rows.y.var():
        # Unevenly placed rows can show a faster wave. Among so many, some fit a little better by chance.
        fast = _polished(squares, Search(model, squares.rows, {}, FASTER).best_fits(progress)[:1])
        gain = slow / (sample.mse(fast) or np.finfo(float).tiny)
        if gain > CLEARLY and (len(sample.rows) - len(best)) / 2 * np.log(gain) > np.log(ODDS):
            return fast
    return best


def robust_fit(objective: Objective, least_squares: Floats, progress: Progress) -> Floats:
    """Outliers may have led the least squares into the wrong valley, so fits that ignore them are tried too."""
    model, size, starts = objective.model, len(least_squares), [least_squares]
    if isinstance(model, FormulaModel):
        trusted = _without_outliers(objective.rows.sample(MANY_ROWS))
        starts += [*Search(model, trusted, {}).best_fits(progress)[:2]]
    elif 4 * size**3 > MOST_WORK:
        return least_squares
    elif not objective.loss.convex:
        # Of the fits through as few rows as will do, some have missed every outlier.
        sample = objective.sampled(FEW_ROWS)
        x, residuals = sample.linearised(least_squares)
        chosen = np.random.default_rng(0).integers(len(x), size=(min(SUBSETS, MOST_WORK // size**3), size))
        thetas = least_squares - (np.linalg.pinv(x[chosen]) @ residuals[chosen, None])[:, :, 0]
        starts.append(thetas[sample.values(thetas).argmin()])
    return _polished(objective, starts)


def settle_formula(
    objective: Objective, model: FormulaModel, spec: ModelSpec, best: Floats, progress: Progress
) -> Floats:
    """Gives the model its start and its box. Gives back the best known fit, which a typed start may better."""
    sample, typed = _over(objective, FEW_ROWS), spec.starts
    check_range(model, best, sample.rows)
    start = np.array([*map(typed.get, model.names, best)], dtype=np.float64)
    if typed and not objective.quadratic:
        end = descend(sample, start, MOST_STEPS, FIRST_DAMPING)
        best = _polished(objective, [end.theta]) if end.loss < 0.9999 * sample.value(best) else best
    positive = positive_by_convention(model, best, sample.rows)
    box = search_box(model, best, positive, start * best < 0, sample.rows, progress)
    if len(typed) < len(best):
        rough = rough_start(sample, best, box, typed)
        if rough is None and typed:
            found = Search(model, objective.rows, typed).best_fits(progress)[0]
            rough = conventional(model, found, sample.rows, typed)
        start = start if rough is None else rough
    model.settle(start, box, spec.bounds, objective.rows)
    return best


def _polished(objective: Objective, starts: Iterable[Floats]) -> Floats:
    model, sample = objective.model, _over(objective, FEW_ROWS)
    best = min((descend(sample, start, MOST_STEPS) for start in starts), key=lambda end: end.loss).theta
    if sample.rows is not objective.rows:
        best = descend(_over(objective, MANY_ROWS), best, MOST_STEPS // 4).theta
    return conventional(model, best, sample.rows) if isinstance(model, FormulaModel) else best


def _over(objective: Objective, most_rows: int) -> Objective:
    rows = sample_with_ends(objective.rows, min(most_rows, MOST_WORK // len(objective.model.names) ** 2))
    return replace(objective, predictor=objective.model.on(rows))


def _without_outliers(rows: Rows) -> Rows:
    """The rows that lie nearest the median of their neighbours along the first column."""
    if len(rows) < 2 * NEIGHBOURS:
        return rows
    order = np.argsort(next(iter(rows.inputs.values())))
    neighbours = sliding_window_view(np.pad(rows.y[order], NEIGHBOURS // 2, "reflect"), NEIGHBOURS)
    distances = np.abs(rows.y[order] - np.median(neighbours, axis=1))
    return rows[np.sort(order[distances <= np.quantile(distances, TRUSTED)])]

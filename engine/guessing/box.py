"""Where the heuristics search a formula: a box that holds the best known fit, well off its centre."""

import numpy as np

from engine.core import Floats, Mask, Progress
from engine.guessing.search import sample_with_ends
from engine.models.formula import FormulaModel
from engine.models.frame import Frame
from engine.models.reduction import lengths_of
from engine.models.rows import Rows

SWEEP = 5  # From the centre to a wall, the curve moves by up to this many deviations of y,
BEND = 0.22  # and strays from a straight path by this share of that.
SHARES = np.geomspace(1e-6, 1, 41)
OFF_CENTRE = 0.35, 0.65  # Of the way to a wall.
MOST_WORK = 200_000  # Rows × parameters³.
STRAIGHTER = 1.5  # A log scale must let the box grow by this factor.


def search_box(
    model: FormulaModel, best: Floats, positive: Mask, crossing: Mask, rows: Rows, progress: Progress
) -> Frame:
    """Its axes follow the valley, which a log scale may straighten.

    `positive` parameters stay so. `crossing` ones have a typed start of the other sign, and so get no log scale.
    """
    logs, rows = np.zeros(len(best), dtype=bool), sample_with_ends(rows, max(60, MOST_WORK // len(best) ** 3))
    axes, straightness = _axes(model, best, logs, rows)
    # Twice, because a log scale for one parameter may make it worth while for another.
    for place in np.tile(np.flatnonzero((best != 0) & ~crossing), 2):
        progress(0)
        must = positive[place] and np.abs(axes[place]).sum() * (1 + OFF_CENTRE[1]) > best[place]
        if not logs[place] and (must or STRAIGHTER * straightness < 1):
            trial = logs | (np.arange(len(best)) == place)
            other_axes, other = _axes(model, best, trial, rows)
            if must or other > STRAIGHTER * straightness:
                logs, axes, straightness = trial, other_axes, other
    if not np.isfinite(np.linalg.slogdet(axes)[1]):  # At the end of the number range.
        axes, logs = np.diag(np.abs(best).clip(1e-300, 1e300)), np.zeros_like(logs)
    random, signs = np.random.default_rng(0), np.sign(best) * logs if logs.any() else None
    place = random.uniform(*OFF_CENTRE, len(best)) * random.choice([-1, 1], len(best))
    return Frame(Frame(best, signs=signs).inward(best) - axes @ place, axes, signs=signs)


def _axes(model: FormulaModel, best: Floats, logs: Mask, rows: Rows) -> tuple[Floats, float]:
    """Each is cut short where the valley bends away from it. Also the share of their product that is left."""
    strengths, directions, units = model.directions(best, rows)
    here, signs = model.predict(best, rows.inputs), np.sign(best) * logs
    sweep = SWEEP * (rows.y.std() or np.abs(rows.y).max() or 1.0)
    axes = units[:, None] * directions.T * sweep / np.where(strengths, strengths, 1)
    slopes, axes = model.jacobian(best, rows.inputs) @ axes, axes / np.where(logs, best, 1)[:, None]
    frame = Frame(Frame(best, signs=signs).inward(best), axes, signs=signs)
    shares = []
    for axis, slope in zip(np.eye(len(best)), slopes.T, strict=True):
        ways = np.append(-SHARES, SHARES)[:, None]
        astray = model.predict(frame.outward(ways * axis), rows.inputs) - here - ways * slope
        near = lengths_of(astray.T) <= BEND * sweep * np.sqrt(len(rows))
        reached = np.logical_and.accumulate(near.reshape(2, -1), axis=1).sum(axis=1).min()
        shares.append(SHARES[max(0, reached - 1)])
    return axes * shares, float(np.prod(shares))

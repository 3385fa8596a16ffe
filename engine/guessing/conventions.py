"""Of fits that are the same curve, the one that a textbook would print."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from engine.core import Floats, Mask
from engine.formula.expression import Call, Node, columns_in, differentiate, walk
from engine.guessing.projection import Projection
from engine.guessing.waves import WAVES, highest_frequency
from engine.models.formula import FormulaModel
from engine.models.rows import Rows

SAME = 1e-6  # Of y's spread: how far apart two curves may be.


def conventional(model: FormulaModel, theta: Floats, rows: Rows, held: Collection[str] = ()) -> Floats:
    """Widths, periods and rates are positive if they can be, then amplitudes; a phase lies within half a turn of 0."""
    projection = _onto_curve(model, theta, rows, held)
    turns = _turns(projection, theta)
    linear, signed = projection.mask(projection.linear), projection.mask(projection.curved) & (turns == 0)

    def minuses(one: Floats) -> tuple[int, int]:
        return int((one[signed] < 0).sum()), int((one[linear] < 0).sum())

    while minuses(other := min(_equals(projection, theta), key=minuses, default=theta)) < minuses(theta):
        theta = other
    turns = _turns(projection, theta)
    return np.asarray(theta - turns * np.round(theta / np.where(turns, turns, np.inf)))


def positive_by_convention(model: FormulaModel, theta: Floats, rows: Rows) -> Mask:
    projection = _onto_curve(model, theta, rows)
    others = np.reshape([*_equals(projection, theta)], (-1, len(theta)))
    return np.asarray((others < 0).any(axis=0) & (theta > 0) & (_turns(projection, theta) == 0))


def too_fast(model: FormulaModel, thetas: Floats, rows: Rows, pace: float) -> Mask:
    """Which θ make a wave turn faster than the rows can show."""
    parameters, fast = dict(zip(model.names, thetas.T[:, :, None], strict=True)), np.zeros(len(thetas), bool)
    for angle in _angles(model):
        x = rows.inputs[columns_in(angle)[0]]
        ends = rows[np.array([x.argmin(), x.argmax()])]
        swept = np.diff(differentiate(angle, ends.inputs, parameters, model.names)[0])
        fast |= np.abs(swept).ravel() > 1.001 * highest_frequency(x, pace) * np.ptp(x)
    return fast


def may_be_faster(model: FormulaModel, rows: Rows) -> bool:
    """Whether it has a wave along a column whose values lie unevenly."""
    columns = [rows.inputs[columns_in(angle)[0]] for angle in _angles(model)]
    return any(highest_frequency(x, pace=2) > 1.2 * highest_frequency(x) for x in columns)


def _onto_curve(model: FormulaModel, theta: Floats, rows: Rows, held: Collection[str] = ()) -> Projection:
    return Projection(model, replace(rows, y=model.predict(theta, rows.inputs)), held)


def _equals(projection: Projection, theta: Floats) -> Iterator[Floats]:
    """The same curve with one or two signs changed, or with a wave turned half round, or a squared one a quarter."""
    curved, places = np.flatnonzero(projection.mask(projection.curved)), np.arange(len(theta))
    flips = [
        np.where(np.isin(places, some), -theta, theta) for n in (1, 2) for some in combinations(curved, n)
    ]
    turns = [turn for turn in np.diag(_turns(projection, theta)) if turn.any()]
    halves = [theta + share * turn for turn in turns for share in (0.5, 0.25)]
    if flips:
        model, rows = projection.model, projection.rows
        others = projection.solved(np.array([*flips, *halves]))[0]
        apart = np.abs(model.predict(others, rows.inputs) - model.predict(theta, rows.inputs)).max(axis=1)
        yield from others[apart <= SAME * rows.y.std()]


def _turns(projection: Projection, theta: Floats) -> Floats:
    """For a phase, how much of it makes a whole turn; 0 for other parameters."""
    model, rows = projection.model, projection.rows
    turns, here = np.zeros(len(theta)), model.predict(theta, rows.inputs)
    parameters = dict(zip(model.names, theta, strict=True))
    for angle in _angles(model):
        for name, slope in differentiate(angle, rows.inputs, parameters, projection.held)[1].items():
            turn = np.where(projection.mask([name]), 2 * np.pi / np.abs(np.mean(slope)), 0)
            # A shift that another part of the formula shares does not come round again.
            apart = np.abs(model.predict(theta + turn, rows.inputs) - here).max()
            if np.ndim(slope) == 0 and apart <= SAME * rows.y.std():
                turns = np.maximum(turns, turn)
    return turns


def _angles(model: FormulaModel) -> list[Node]:
    waves = (node for node in walk(model.formula.tree) if isinstance(node, Call) and node.operation in WAVES)
    return [wave.arguments[0] for wave in waves if columns_in(wave)]

"""The fit along one feature: the points, and each solver's curve."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.analysis.prediction import Predictions
from engine.core import Floats, Indices
from engine.data.table import Column, Kind
from engine.models.base import Predictor
from engine.models.rows import Rows
from engine.objective.problem import Problem
from engine.views.cloud import Box, Cloud, box_around

CURVE_POINTS = 240
MOST_FAINT_CURVES = 30
FAINT_CURVE_POINTS = 80
FAR = 200  # A diverging curve is cut this many heights of the plot away, as Qt draws huge coordinates slowly.


@dataclass(frozen=True, eq=False)
class FitView:
    problem: Problem
    feature: Column
    typical: dict[str, float]
    """Where the other features are held."""
    train: Cloud
    test: Cloud | None
    box: Box
    _grids: dict[tuple[Box, int], Predictor] = field(default_factory=dict)

    def curve(self, theta: Floats, box: Box) -> Cloud:
        return Cloud(*self._trace(theta, box, CURVE_POINTS))

    def curves(self, thetas: Floats, box: Box) -> Cloud:
        """Those of a population, or of an even share of a large one, with a gap after each."""
        chosen = np.linspace(0, len(thetas) - 1, min(len(thetas), MOST_FAINT_CURVES)).round().astype(int)
        x, y = self._trace(thetas[chosen], box, FAINT_CURVE_POINTS)
        gaps = np.full((len(y), 1), np.nan)
        return Cloud(np.tile(np.append(x, x[-1]), len(y)), np.hstack([y, gaps]).ravel())

    def points(self, rows: Indices) -> Cloud:
        """Of these training rows."""
        return Cloud(self.train.x[rows], self.train.y[rows])

    @np.errstate(all="ignore")
    def _trace(self, thetas: Floats, box: Box, points: int) -> tuple[Floats, Floats]:
        grid = self._grid(box, points)
        x, y = grid.rows.y, grid.predict(thetas, slice(None))
        height = box.top - box.bottom
        y = np.clip(y, box.bottom - FAR * height, box.top + FAR * height)
        if self.problem.spec.family in ("hyperbola", "formula"):
            # A jump from far above to far below is a pole, not a steep stretch of the curve.
            side = (y > box.top).astype(int) - (y < box.bottom)
            y[..., 1:][side[..., 1:] * side[..., :-1] < 0] = np.nan
        return x, y

    def predict(self, theta: Floats, x: Floats) -> Floats:
        return self.problem.predictions(theta, self._rows_at(x))

    def _rows_at(self, x: Floats) -> Rows:
        held = {name: np.broadcast_to(value, len(x)) for name, value in self.typical.items()}
        return Rows(held | {self.feature.name: x}, x, np.arange(len(x)))

    def _grid(self, box: Box, points: int) -> Predictor:
        """Where to draw. Every run in every frame shares it."""
        if (box, points) not in self._grids:
            x = np.linspace(box.left, box.right, 9 if self.problem.spec.family == "linear" else points)
            x = self.train.levels if self.feature.kind is Kind.TEXT else x
            for stale in [key for key in self._grids if key[0] != box]:
                del self._grids[stale]
            self._grids[box, points] = self.problem.model.on(self._rows_at(x))
        return self._grids[box, points]

    @cached_property
    def tight_box(self) -> Box:
        return box_around(self.train, self.test, margin=0)

    @property
    def axis_names(self) -> tuple[str, str]:
        return self.feature.name, self.problem.target.name

    def prediction_marks(self, prediction: Predictions) -> tuple[Cloud, Cloud] | None:
        """One prediction's point, and the two ends of its interval."""
        x = prediction.inputs.get(self.feature.name)
        if x is None or np.isnan(prediction.values).any():
            return None
        return Cloud(x, prediction.values), Cloud(np.repeat(x, 2), np.append(prediction.low, prediction.high))

    def row_near(self, x: float, y: float, reach_x: float, reach_y: float) -> int | None:
        """The table row of the point within reach of (x, y), if there is one."""
        best, nearest = None, 1.0
        for cloud, rows in ((self.train, self.problem.train), (self.test, self.problem.test)):
            if cloud and rows:
                near = np.flatnonzero(np.abs(cloud.x - x) < reach_x)
                distances = np.hypot((cloud.x[near] - x) / reach_x, (cloud.y[near] - y) / reach_y)
                if near.size and distances.min() < nearest:
                    best, nearest = int(rows.positions[near[distances.argmin()]]), float(distances.min())
        return best


def fit_view(problem: Problem, feature_name: str | None) -> FitView:
    """With several features, the best known fit's share of the others is taken out of each point."""
    feature = next((f for f in problem.features if f.name == feature_name), None) or _most_telling(problem)
    typical = {f.name: typical_value(problem, f) for f in problem.features if f is not feature}
    reference = problem.reference
    bare = FitView(problem, feature, typical, Cloud(np.zeros(0), np.zeros(0)), None, Box(0, 1, 0, 1))

    def cloud(rows: Rows) -> Cloud:
        x = rows.inputs[feature.name]
        if not typical:
            return Cloud(x, rows.y)
        return Cloud(x, rows.y - problem.predictions(reference, rows) + bare.predict(reference, x))

    train, test = cloud(problem.train), cloud(problem.test) if problem.test else None
    box = box_around(train, test)
    if feature.kind is Kind.TEXT:
        box = replace(box, left=float(train.x.min()) - 0.6, right=float(train.x.max()) + 0.6)
    return FitView(problem, feature, typical, train, test, box)


@np.errstate(all="ignore")
def _most_telling(problem: Problem) -> Column:
    """The numeric feature that is best correlated with the target."""
    sample = problem.train.sample(2000)

    def strength(feature: Column) -> float:
        x = sample.inputs[feature.name]
        if feature.kind is Kind.TEXT:
            return -1.0
        return float(np.nan_to_num(abs((x - x.mean()) @ sample.y) / x.std()))

    return max(problem.features, key=strength)


def typical_value(problem: Problem, feature: Column) -> float:
    values = problem.train.inputs[feature.name]
    if feature.kind is Kind.TEXT:
        return float(np.bincount(values.astype(np.intp)).argmax())
    # A mean can be zero, where 1/x and log x have no value; a value from the data cannot.
    if problem.spec.family in ("hyperbola", "formula"):
        return float(np.quantile(values, 0.5, method="lower"))
    return float(values.mean())

"""The loss along one coefficient: J(w).

While a run moves the other coefficients too, no one curve holds all its points. The curve is therefore cut through
each run's present point. There its height is the run's loss and its slope a part of the run's gradient.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.core import Floats, Indices, Progress, unwatched
from engine.objective.objective import Objective
from engine.running.experiment import MOST_RUNS
from engine.solvers.base import Step
from engine.views.cloud import Box, Cloud
from engine.views.coordinates import Coordinates, Move
from engine.views.labels import Sheet
from engine.views.landscape import Survey, Trace, extent, highest_rise, thetas_of
from engine.views.relief import MOST_ROWS
from engine.views.ticks import round_up

BEYOND = np.geomspace(0.02, 3, 10)  # In widths of the plot: a hop that leaves it still has somewhere to land.
MOST_HOPS = 120
"""That can be told apart. More would only fill the bowl with ink."""
MOST_GROWTH = 4
ARC = np.linspace(0, 1, 15)


@dataclass(frozen=True, eq=False)
class Section:
    """What all the cuts along one coefficient share."""

    coordinates: Coordinates
    index: int
    objective: Objective
    left: float
    right: float
    _recent: dict[Step, "Cut | None"] = field(default_factory=dict)

    @property
    def sampled(self) -> bool:
        return self.objective.rows is not self.coordinates.problem.train

    @property
    def has_others(self) -> bool:
        return len(self.coordinates.problem.model.names) > 1

    @cached_property
    def grid(self) -> Floats:
        count = 241 if self.objective.quadratic or len(self.objective.rows) < 500 else 101
        shares = np.concatenate([-BEYOND[::-1], np.linspace(0, 1, count), 1 + BEYOND])
        return self.left + shares * (self.right - self.left)

    @cached_property
    def best(self) -> "Cut":
        return self._cut(self.coordinates.problem.reference)

    def along(self, thetas: Floats) -> Floats:
        return np.atleast_2d(self.coordinates.of(thetas))[:, self.index]

    @np.errstate(all="ignore")
    def point(self, theta: Floats) -> Cloud:
        return Cloud(self.along(theta), np.array([self.objective.value(theta)]))

    def through(self, theta: Floats) -> "Cut | None":
        """None for a point so far off that no plot could show both it and the curve's shape."""
        if not self.grid[0] < self.along(theta)[0] < self.grid[-1]:
            return None
        cut = self._cut(theta)
        return cut if cut.loss < 1e300 and cut.span[0] <= 1e9 * self.best.span[1] else None

    def of_run(self, steps: Sequence[Step]) -> "Cut | None":
        """Through its present point or, once it has left the plot, through the last that was on it."""
        w = self.along(thetas_of(steps))
        on_plot = np.flatnonzero((self.left <= w) & (w <= self.right))
        step = steps[on_plot[-1] if len(on_plot) else -1]
        if step not in self._recent:
            if len(self._recent) > 2 * MOST_RUNS:
                self._recent.clear()
            self._recent[step] = self.through(step.theta)
        return self._recent[step]

    def worth_framing(self, runs: Iterable[Sequence[Step]]) -> list["Cut"]:
        """A run whose loss soars may leave the plot, and must not flatten the others."""
        cuts = (self.of_run(steps) for steps in runs if steps[-1].loss <= MOST_GROWTH * steps[0].loss)
        return [cut for cut in cuts if cut]

    @np.errstate(all="ignore")
    def _cut(self, theta: Floats) -> "Cut":
        w, frame = float(self.along(theta)[0]), self.coordinates.frame(theta, [self.index])
        grid = np.union1d(self.grid, [w])
        losses = self.objective.in_frame(frame).values(grid[:, None] - w)
        assert frame.axes is not None
        direction = frame.axes[:, 0] * (theta[self.index] if self.coordinates.signs[self.index] else 1)
        slope = float(self.objective.gradient(theta) @ direction)
        return Cut(self, Cloud(grid, losses), w, float(losses[grid == w][0]), slope)


@dataclass(frozen=True, eq=False)
class Cut:
    """J(w), with the other coefficients held as one θ has them."""

    section: Section
    curve: Cloud
    w: float
    loss: float
    slope: float

    @property
    def has_slope(self) -> bool:
        return abs(self.slope) < 1e300

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest loss on show, and the highest that is worth showing."""
        section, (w, losses) = self.section, (self.curve.x, self.curve.y)
        known = losses[(section.left <= w) & (w <= section.right) & (losses < 1e300)]
        if not known.size:
            return 0.0, 1.0
        low = float(known.min())
        high = min(float(known.max()), low + highest_rise(section.coordinates.problem))
        if section.left <= self.w <= section.right and self.loss <= known.max():
            high = max(high, self.loss)
        return low, high if high > low * (1 + 1e-12) + 1e-290 else 2 * low + 1

    def holding(self, thetas: Floats) -> Cloud:
        """Each at its own w. One beyond the curve's ends stops there, far outside the plot."""
        w = self.section.along(thetas).clip(self.curve.x[0], self.curve.x[-1])
        return Cloud(w, np.interp(w, self.curve.x, self.curve.y))

    def drawn(self, box: Box) -> Cloud:
        """Qt draws huge coordinates slowly."""
        y, highest = self.curve.y, box.at(0, 200)[1]
        return Cloud(self.curve.x, np.where(np.isfinite(y), np.minimum(y, highest), np.nan))


@np.errstate(all="ignore")
def section(survey: Survey, progress: Progress = unwatched) -> Section:
    problem, coordinates, (index,) = survey.problem, survey.coordinates, survey.shown
    objective = problem.objective.sampled(MOST_ROWS)
    if survey.box:
        left, right = survey.box.left, survey.box.right
    else:
        left, right = _width(survey, coordinates)
    made = Section(coordinates, index, objective, left, right)
    made.best  # noqa: B018  The first cut is the slow one.
    return made


def _width(survey: Survey, coordinates: Coordinates) -> tuple[float, float]:
    problem, (index,) = survey.problem, survey.shown
    ends, centre = extent(coordinates, [index], None)[:, 0], coordinates.of(problem.reference)[index]
    most = 2 * (ends[1] - ends[0])
    for thetas in survey.walks() + [thetas_of([step]) for step in survey.firsts]:
        reached = centre + 1.1 * (coordinates.of(thetas)[:, index] - centre)
        ends = np.append(ends, reached[np.isfinite(reached)].clip(centre - most, centre + most))
    return float(ends.min()), float(ends.max())


def box_for(cuts: Sequence[Cut], covered: float = 0) -> Box:
    """It holds these curves below the `covered` share, and follows them in round steps, so they are seen to sink."""
    low, high = min(cut.span[0] for cut in cuts), max(cut.span[1] for cut in cuts)
    unit = round_up((high - low) / 8)
    bottom, top = unit * np.floor(low / unit), unit * np.ceil(high / unit)
    section, room = cuts[0].section, top - bottom
    bottom, height = bottom - 0.07 * room, 1.17 * room / (1 - min(covered, 0.4))
    return Box(section.left, section.right, float(bottom), float(bottom + height))


@dataclass(frozen=True, eq=False)
class CutView:
    """Sets each run's points on its own cut, at their own w. `cut` is the highlighted run's."""

    cut: Cut
    box: Box
    sheet: Sheet

    def places(self, thetas: Floats) -> Cloud:
        return self.cut.holding(thetas).near(self.box, 200)

    def under(self, x: float, y: float) -> Move:
        return {self.cut.section.index: x}

    def tangent(self) -> Cloud:
        """As long on the screen whatever its slope."""
        box, sheet = self.box, self.sheet
        pixels = np.hypot(
            sheet.width / (box.right - box.left), self.cut.slope * sheet.height / (box.top - box.bottom)
        )
        w = np.array([-1, 1]) * 0.11 * (sheet.width + sheet.height) / pixels
        return Cloud(self.cut.w + w, self.cut.loss + self.cut.slope * w)

    @np.errstate(all="ignore")
    def trace(self, steps: Sequence[Step]) -> Trace:
        if not (cut := self.cut.section.of_run(steps)):
            return Trace()
        points, population = cut.holding(thetas_of(steps)), steps[-1].detail.population
        pixels = self.sheet.pixels(points, self.box)
        starts, chords = pixels[:-1], np.diff(pixels)
        # Late in a long run only some steps are kept, and the way from one to the next is no single hop.
        is_hop = (np.diff([step.number for step in steps]) == 1) & (abs(chords) > 2) & np.isfinite(chords)
        on_show = (self.box.left < points.x) & (points.x < self.box.right) & (points.y < self.box.top)
        hops = np.flatnonzero(is_hop & (on_show[:-1] | on_show[1:]))
        hops = hops[_told_apart(starts[hops].real + 1j * pixels[hops + 1].real)]
        # Of a hop from or to somewhere far off, the part near the plot will do.
        parts = chords * np.minimum(1, 2 * (self.sheet.width + self.sheet.height) / abs(chords))
        starts = np.where(on_show[:-1], starts, pixels[1:] - parts)
        arcs, tips = _arrows(starts[hops], parts[hops], self.sheet)
        dots = _told_apart(pixels)
        marks = Cloud(points.x[dots], points.y[dots]) if population is None else cut.holding(population)
        is_shared = cut is self.cut or not cut.section.has_others
        return Trace(
            self._from_pixels(arcs),
            marks.near(self.box, 200),
            points.last.near(self.box, 200),
            hidden=None if is_shared else cut.drawn(self.box),
            tips=self._from_pixels(tips),
        )

    def _from_pixels(self, rows: Floats) -> Cloud:
        """Each row is a line of its own."""
        pixels, box = np.column_stack([rows, np.full(len(rows), np.nan)]).ravel(), self.box
        x = box.left + pixels.real / self.sheet.width * (box.right - box.left)
        return Cloud(x, box.bottom + pixels.imag / self.sheet.height * (box.top - box.bottom))


def _told_apart(places: Floats) -> Indices:
    """The first of those that fall within the same two pixels, and always the last few."""
    firsts = np.sort(np.unique(np.round(places / 2), return_index=True)[1])[:MOST_HOPS]
    return np.union1d(firsts, np.arange(len(places))[-5:])


def _arrows(starts: Floats, chords: Floats, sheet: Sheet) -> tuple[Floats, Floats]:
    """Arcs that bow upwards, and a head for each that is long enough to carry one."""
    lengths, size = abs(chords), 0.3 * sheet.line
    bows = 1j * chords / lengths * np.sign(chords.real) * np.minimum(0.35 * lengths, 0.12 * sheet.height)
    arcs = starts[:, None] + chords[:, None] * ARC + bows[:, None] * 4 * ARC * (1 - ARC)
    long = lengths > 4 * size
    landings = (chords - 3.5 * bows)[long]
    barbs = size * np.array([-2.3 + 0.7j, -0.9, -2.3 - 0.7j])
    return arcs, arcs[long, -1:] + (landings / abs(landings))[:, None] * barbs

"""A solver's own figures over its steps, such as annealing's temperature."""

from dataclasses import dataclass

import numpy as np

from engine.core import Note
from engine.running.history import History
from engine.solvers.base import Step
from engine.views.cloud import Cloud, box_around
from engine.views.loss import thinned
from engine.views.ticks import Ticks, log_ticks, plain_ticks


@dataclass(frozen=True)
class Gauge:
    """Places are shares of the chart's width and height, from its bottom left."""

    title: Note
    value: float
    """At the step on show."""
    curve: list[tuple[float, float]]
    shown: int
    """How many of its points have been reached."""
    across: Ticks
    up: Ticks


@np.errstate(all="ignore")
def gauges(history: History, step: Step) -> list[Gauge]:
    """The axes are those of the whole run, so that they hold still in a rewind."""
    if not step.detail.gauges():
        return []
    steps = sorted({step, *thinned(history.steps[1:])}, key=lambda one: one.number)
    numbers = np.array([one.number for one in steps], dtype=np.float64)
    readings = np.array([[value for _, value, _ in one.detail.gauges()] for one in steps])
    last = max(numbers[-1], 10)
    across = {number / last: text for number, text in plain_ticks(0, last, 4).items()}
    made = []
    for (title, value, log), values in zip(step.detail.gauges(), readings.T, strict=True):
        heights = np.log10(values) if log else values
        box = box_around(Cloud(numbers, heights), None if log else Cloud(numbers[:1], np.zeros(1)))
        span, ticks = box.top - box.bottom, (log_ticks if log else plain_ticks)(box.bottom, box.top, 6)
        curve = zip(
            (numbers / last).tolist(), ((heights - box.bottom) / span).clip(0, 1).tolist(), strict=True
        )
        up = {(height - box.bottom) / span: text for height, text in ticks.items()}
        made.append(Gauge(title, value, list(curve), steps.index(step) + 1, across, up))
    return made

"""What a step shows of itself. A run that has diverged is shown too, with its infinities."""

from collections.abc import Sequence

import numpy as np

from engine.core import Note
from engine.objective.problem import Problem
from engine.solvers.base import Step
from engine.solvers.showing.maths import Line, told_apart
from engine.solvers.showing.sketch import Focus


@np.errstate(all="ignore")
def working_of(problem: Problem, steps: Sequence[Step], focus: Focus) -> list[Line]:
    """Of the last of these steps, with what it did to the loss."""
    (previous, *_), step = steps[-2:], steps[-1]
    lines = list(step.detail.working(problem, step.detail.within(focus)))
    if step.detail.losses is not None and step.number:
        return lines  # A heuristic tells of its many losses itself.
    before, after = told_apart(previous.loss, step.loss, digits=7)
    change = f"J = {before}  →  {after}" if previous.number == step.number - 1 else f"J = {after}"
    labelled = [line for line in lines if line.label]
    return [*labelled, Line(Note("Loss"), change), *lines[len(labelled) :]]


@np.errstate(all="ignore")
def board_of(problem: Problem, step: Step, focus: Focus) -> list[Line]:
    return list(step.detail.board(problem, step.detail.within(focus)))

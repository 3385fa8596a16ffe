"""The second half of an exported script: the algorithm, with the numbers that this run used."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import InputError
from engine.core.progress import Progress
from engine.exports.source import Code, has_piece, listed, piece
from engine.models.linear import LinearModel
from engine.objective.problem import Problem
from engine.running.experiment import RunSpec
from engine.running.run import Run, run_to_end
from engine.solvers.descent.descent import Descent
from engine.solvers.exact.least_squares import NormalEquation
from engine.solvers.search.genetic import Genetic
from engine.solvers.search.scikit_opt import Heuristic

SOLVABLE_CONDITION = 1e7
"""Of X'X. Beyond this, solving it directly would lose digits that show."""

SaveRates = Callable[[Floats], str]
"""Saves the rates beside the script, and gives the name of their file."""


@dataclass(frozen=True)
class Algorithm:
    pieces: list[str]
    scaled: bool
    """Whether its theta weighs the scaled features."""
    loss_functions: tuple[str, ...] = ()
    needs_derivatives: bool = False


def algorithm(
    problem: Problem, run: RunSpec, seed: int, save_rates: SaveRates, progress: Progress
) -> Algorithm:
    solver, model = Run(problem, run, seed).solver, problem.model
    linear = isinstance(model, LinearModel)
    if isinstance(solver, Descent):
        pieces = _descent(solver, _ending(problem, run, seed, progress), save_rates, progress)
        return Algorithm([*pieces], solver.surface.scaled, ("slope",), needs_derivatives=True)
    if not has_piece(run.solver):
        raise InputError("{solver} cannot be written as a script.", solver=run.kind.title)
    if isinstance(solver, Heuristic):
        return Algorithm([*_search(solver, run.solver, seed)], linear, ("cost",))
    if solver.iterative:
        values = asdict(run.settings) | _ending(problem, run, seed, progress)
        accepted = Code("trial" if problem.squared else "stretched(theta, trial)")
        loop = piece(run.solver, start=listed(model.start), accepted=accepted, **values)
        return Algorithm(
            ["" if problem.squared else piece("stretched"), loop],
            linear,
            ("cost", "weight"),
            needs_derivatives=True,
        )
    assert isinstance(model, LinearModel)
    if isinstance(solver, NormalEquation) and (model.null_space.size or model.condition > SOLVABLE_CONDITION):
        # "Nearest zero" means in the data's own units.
        return Algorithm([piece("pseudo-inverse")], scaled=not model.null_space.size)
    return Algorithm([piece(run.solver)], scaled=True)


def _ending(problem: Problem, run: RunSpec, seed: int, progress: Progress) -> dict[str, Any]:
    """The script takes as many steps as the run did, which spares the reader our stop rules."""
    history = run_to_end(problem, run, seed, progress)
    assert history.outcome
    return {"steps": history.steps[-1].number, "reason": Code(history.outcome.reason)}


def _descent(
    solver: Descent[Any], ending: dict[str, Any], save_rates: SaveRates, progress: Progress
) -> Iterator[str]:
    rule, schedule = solver.settings.rule, solver.schedule
    yield piece("descent-start", start=listed(solver.theta), **ending)
    if solver.searches_line or solver.next_tuning >= 0:
        yield piece("recorded-rates", rates_file=save_rates(_rates(solver, ending["steps"], progress)))
    else:
        yield piece("decaying-rate" if schedule.decay else "constant-rate", **asdict(schedule))
    if has_piece(f"{rule}-start"):
        yield piece(f"{rule}-start", momentum=solver.rule.momentum, memory=solver.rule.memory)
    seed = getattr(solver.random.bit_generator.seed_seq, "entropy", None)
    drawn = "\nrandom.random(len(theta))  # These went into the random start."
    skip = Code(drawn if solver.settings.begin == "random" else "")
    rows = "some-rows" if solver.stochastic else "all-rows"
    loop = piece(rows, batch_size=solver.batch_size, seed=seed, skip=skip)
    yield loop + "\n" + piece(f"{rule}-step")


@np.errstate(all="ignore")
def _rates(solver: Descent[Any], steps: int, progress: Progress) -> Floats:
    """A history is thinned, so the run is taken again a step at a time."""
    rates = np.empty(steps)
    for number in range(steps):
        progress(number / steps)
        solver.leap(1)
        assert solver.last
        rates[number] = solver.last[-1]
    return rates


def _search(solver: Heuristic[Any], name: str, seed: int) -> Iterator[str]:
    problem, values = solver.problem, asdict(solver.settings)
    if isinstance(problem.model, LinearModel):
        axes = "decorrelated-axes" if solver.settings.decorrelate else "plain-axes"
        level = Code("y.mean()" if problem.spec.intercept else "0")
        yield piece("linear-box", level=level) + "\n" + piece(axes, rank=solver.dimensions)
    else:
        low, high = solver.frame.points(np.outer([-1, 1], np.ones(solver.dimensions)))
        yield piece("formula-box", low=listed(low), high=listed(high))
    yield piece("search", seed=seed, negligible=float(f"{problem.negligible_loss / 1000:.2g}"), **values)
    if "patience" in values:
        yield piece("patience", **values)
    if isinstance(solver, Genetic):
        values |= {"population": solver.size, "mutation": solver.pool.prob_mut}
    yield piece(name, start=listed(solver.best_position), **values)

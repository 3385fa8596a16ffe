"""A first guess at a formula's parameters, for those that the user has not given."""

import numpy as np

from engine.core import Floats, Progress
from engine.models.base import Model
from engine.models.rows import Rows
from engine.objective.losses import Squared
from engine.objective.objective import Objective
from engine.solvers.marquardt import descend

CANDIDATES = 4000
TRIED = 12
PARENTS = 40
ROUNDS = 6


def guess_start(model: Model, rows: Rows, given: dict[str, float], progress: Progress) -> Floats:
    """Round numbers of the data's own sizes, from which a short trial on a few rows gets furthest."""
    if len(given) == len(model.names):
        return np.array([given[name] for name in model.names], dtype=np.float64)
    sample, random = rows.sample(200), np.random.default_rng(0)
    objective = Objective(model.on(sample), Squared())

    def with_given(candidates: Floats) -> Floats:
        for name, value in given.items():
            candidates[..., model.names.index(name)] = value
        return candidates

    def ranked(candidates: Floats) -> Floats:
        distinct = np.unique(with_given(candidates), axis=0)
        return distinct[np.argsort(objective.values(distinct), kind="stable")]

    def trial(start: Floats) -> float:
        return descend(objective, start, steps=40).loss

    def bred(parents: Floats) -> Floats:
        for _ in range(ROUNDS):
            parents = ranked(np.vstack([parents, _variations(parents, pool, random)]))[:PARENTS]
        return parents

    pool = _candidates(sample, len(model.names), random)
    first = ranked(pool)
    # Nearest first, and plain ones as a last resort.
    nearest = bred(first[:PARENTS])[::10]
    starts = np.vstack([nearest, first[: 3 * TRIED : 3], with_given(np.ones_like(pool[:1]))])
    ends = []
    for index, start in enumerate(starts):
        progress(index / len(starts))
        ends.append(trial(start))
    good = 1.001 * min(ends) + 1e-12 * sample.y.var()
    place = int(np.argmax(np.array(ends) <= good))
    chosen: Floats = starts[place]
    if place >= len(nearest) and trial(nearer := bred(chosen[None])[0]) <= good:
        chosen = nearer

    # As rough as will do: finding the digits is the solvers' job, and is what there is to watch.
    for digits in (1, 2):
        rough = with_given(_rounded(chosen, digits))
        if objective.mse(rough) <= objective.mse(chosen) + sample.y.var() / 2 and trial(rough) <= good:
            return rough
    return chosen


def _variations(parents: Floats, pool: Floats, random: np.random.Generator) -> Floats:
    """The parents with their numbers stretched a little, and a few swapped for fresh ones."""
    count = CANDIDATES // 4
    children = random.choice(parents, count) * 10 ** random.normal(0, 0.15, (count, parents.shape[1]))
    return _rounded(np.where(random.random(children.shape) < 0.15, random.choice(pool, count), children))


def _rounded(values: Floats, digits: int = 3) -> Floats:
    unit = 10 ** (np.floor(np.log10(np.abs(values) + 1e-300)) + 1 - digits)
    return np.asarray(np.round(values / unit) * unit)


def _candidates(sample: Rows, count: int, random: np.random.Generator) -> Floats:
    sizes = [1.0, sample.y.mean(), sample.y.std(), np.abs(sample.y).max()]
    for x in sample.inputs.values():
        spread = x.std() or 1.0
        sizes += [
            x.mean(),
            spread,
            1 / spread,
            4 / spread,
            1 / (np.abs(x).max() or 1.0),
            sample.y.std() / spread,
        ]
    shape = (CANDIDATES, count)
    usable = [abs(size) for size in sizes if 0 < abs(size) < np.inf]
    stretch = np.where(random.random(shape) < 0.3, 1.0, 10 ** random.uniform(-0.6, 0.6, shape))
    return _rounded(random.choice(usable, shape) * stretch * random.choice([1.0, 1.0, -1.0], shape))

"""A first guess at a formula's parameters, for those that the user has not given."""

import numpy as np

from engine.arrays import Floats
from engine.model.formula import FormulaModel
from engine.model.losses import Loss
from engine.model.marquardt import descend
from engine.model.rows import Rows
from engine.progress import Progress

CANDIDATES = 4000
TRIED = 12


def guess_start(model: FormulaModel, rows: Rows, given: dict[str, float], progress: Progress) -> Floats:
    """Round numbers of the data's own sizes, from which a short trial on a few rows gets furthest."""
    if len(given) == len(model.names):
        return np.array([given[name] for name in model.names], dtype=np.float64)
    sample = rows.sample(200)
    candidates = _candidates(sample, len(model.names))
    for name, value in given.items():
        candidates[:, model.names.index(name)] = value

    losses = ((model.predict(candidates, sample.inputs) - sample.y) ** 2).mean(axis=1)
    promising = candidates[np.argsort(losses, kind="stable")[: 3 * TRIED : 3]]
    starts = np.vstack([candidates[0], promising])
    reached = []
    for index, start in enumerate(starts):
        progress(index / len(starts))
        reached.append(descend(model, Loss(), sample, start, most_moves=40).loss)
    ends = np.nan_to_num(reached, nan=np.inf)
    # The first of those that end about equally well, which favours plain ones and a near start.
    return np.array(starts[np.argmax(ends <= 1.001 * ends.min() + 1e-12 * sample.y.var())])


def _candidates(sample: Rows, count: int) -> Floats:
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
    random = np.random.default_rng(0)
    shape = (CANDIDATES, count)
    usable = [abs(size) for size in sizes if 0 < abs(size) < np.inf]
    stretch = np.where(random.random(shape) < 0.3, 1.0, 10 ** random.uniform(-0.6, 0.6, shape))
    values = random.choice(usable, shape) * stretch
    unit = 10 ** (np.floor(np.log10(values)) - 2)
    candidates: Floats = np.round(values / unit) * unit * random.choice([1.0, 1.0, -1.0], shape)
    candidates[0] = 1
    return candidates

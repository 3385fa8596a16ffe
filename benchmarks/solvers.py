"""Each solver from arrays, beside its best peer. Fitscope's times include preparing the problem, except for a step."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor
from sklearn.preprocessing import StandardScaler

from benchmarks.measure import RATIO_HEADINGS, arrays, print_table, ratio_row, side_by_side, table_of
from engine.running.build import build_problem
from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.running.run import run_to_end
from engine.solvers.search.scikit_opt import load_library


def fit(x: np.ndarray, y: np.ndarray, solver: str, **settings: object) -> History:
    return run_to_end(build_problem(*table_of(x, y)), RunSpec.of(solver, **settings))


def exact(rows: int, features: int) -> Iterator[list[str]]:
    x, y = arrays(rows, features)
    # scikit-learn gets whichever layout it is quicker on.
    layouts = (x, np.ascontiguousarray(x))
    peers = {"`LinearRegression`": LinearRegression(), '`Ridge(solver="cholesky")`': Ridge(solver="cholesky")}
    works = [
        lambda peer=peer, layout=layout: peer.fit(layout, y) for peer in peers.values() for layout in layouts
    ]
    ours, *theirs = side_by_side(lambda: fit(x, y, "least-squares"), *works, rounds=3)
    for place, name in enumerate(peers):
        yield ratio_row(
            f"Exact fit, {rows:,} × {features}", ours, name, min(theirs[2 * place : 2 * place + 2])
        )


def batch_step(rows: int) -> Iterator[list[str]]:
    x, y = arrays(rows, 8)
    problem = build_problem(*table_of(x, y))
    design = np.asfortranarray(problem.model.design(problem.train, scaled=True))

    def textbook(steps: int = 1000 if rows < 1e5 else 20) -> None:
        theta, record = np.zeros(9), []
        for _ in range(steps):
            residual = design @ theta - y
            theta = theta - 0.01 * (design.T @ residual) / rows
            record.append((theta, residual @ residual / (2 * rows)))

    def ours(steps: int) -> History:
        return run_to_end(problem, RunSpec.of("batch-gd", rate=0.01, epsilon=0.0, steps=steps))

    every, thinned, theirs = side_by_side(lambda: ours(1000), lambda: ours(20_000), textbook)
    theirs /= 1000 if rows < 1e5 else 20
    yield ratio_row(
        f"A batch step at {rows:,} × 8, every one recorded", every / 1000, "Textbook NumPy loop", theirs
    )
    yield ratio_row(
        f"A batch step at {rows:,} × 8, in a run of 20,000", thinned / 20_000, "Textbook NumPy loop", theirs
    )


def stochastic() -> Iterator[list[str]]:
    x, y = arrays(1_000_000, 20)
    scaled = np.ascontiguousarray(StandardScaler().fit_transform(x))
    ours, theirs = side_by_side(
        lambda: fit(x, y, "sgd"), lambda: SGDRegressor(random_state=0).fit(scaled, y), rounds=3
    )
    yield ratio_row(
        "Stochastic descent, default fit, 1,000,000 × 20", ours, "`SGDRegressor`, on scaled rows", theirs
    )
    problem, epoch = build_problem(*table_of(x, y)), RunSpec.of("sgd", rate=0.001, epsilon=0.0, steps=len(y))
    peer = SGDRegressor(max_iter=1, tol=None, random_state=0)
    ours, theirs = side_by_side(lambda: run_to_end(problem, epoch), lambda: peer.fit(scaled, y))
    yield ratio_row("Stochastic descent, one shuffled epoch", ours, "`SGDRegressor`", theirs)


def heuristics() -> Iterator[list[str]]:
    x, y = arrays(20_000, 8)
    problem = build_problem(*table_of(x, y))
    design = np.asfortranarray(problem.model.design(problem.train, scaled=True))
    sko, steps, box = load_library(), 80, {"n_dim": 9, "lb": -30, "ub": 30}

    def loss(theta: np.ndarray) -> float:
        return np.mean((design @ theta - y) ** 2)

    peers = {
        "pso": lambda: sko.PSO.PSO(loss, pop=60, max_iter=steps, **box).run(),
        "ga": lambda: sko.GA.GA(loss, size_pop=100, max_iter=steps, precision=1.5e-5, **box).run(),
        "sa": lambda: sko.SA.SimulatedAnnealingBase(
            loss, np.zeros(9), T_max=1, T_min=0.7 ** (steps - 0.5), L=100
        ).run(),
    }
    for solver, peer in peers.items():
        last = fit(x, y, solver, steps=steps).steps[-1]
        assert last.number == steps, "the two must make as many evaluations"
        ours, theirs = side_by_side(lambda solver=solver: fit(x, y, solver, steps=steps), peer, rounds=3)
        work = f"{RunSpec.of(solver).kind.title}, 20,000 × 8, {last.rows_read // len(y):,} evaluations"
        yield ratio_row(work, ours, "scikit-opt, loss over the rows", theirs)


def rows() -> Iterator[list[str]]:
    for shape in ((200, 1), (20_000, 8), (1_000_000, 20), (20_000, 500)):
        yield from exact(*shape)
    for count in (20_000, 1_000_000):
        yield from batch_step(count)
    yield from stochastic()
    yield from heuristics()


def report(folder: Path) -> None:
    print_table("The solvers", RATIO_HEADINGS, rows())

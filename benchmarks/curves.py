"""Everyday curves with no start given: how often the least squares are found, and how soon.

Usage: python -m benchmarks.curves [--seed S] [--count N] [--solvers lm pso ga sa] [--rows R]

The least squares are taken to be the lower of what SciPy reaches from the true parameters and what any solver finds.
"""

import argparse
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import curve_fit, least_squares

from engine.core import Floats
from engine.data.samples import points
from engine.formula.expression import evaluate
from engine.formula.parser import parse
from engine.models.spec import ModelSpec
from engine.running.build import build_problem
from engine.running.experiment import RunSpec
from engine.running.run import run_to_end

TOLERANCE = 1e-3
Truth = Callable[[Callable[[float, float], float], float, float], dict[str, float]]
"""True parameters, given a draw between two numbers, the lowest x and the span of x."""

# Each is the formula, where x may lie, and its truth for y of about 1.
ANYWHERE, FROM_ZERO, POSITIVE, YEARS, DOSES = "anywhere", "from zero", "positive", "years", "doses"
CURVES: dict[str, list[tuple[str, str, Truth]]] = {
    "Growth": [
        ("a*exp(b*x)", FROM_ZERO, lambda u, o, s: {"a": 1, "b": u(1, 6) / s}),
        ("a*exp(b*x) + c", FROM_ZERO, lambda u, o, s: {"a": u(-1, 1), "b": u(1, 5) / s, "c": u(-3, 9)}),
        ("a*b^x", FROM_ZERO, lambda u, o, s: {"a": 1, "b": np.exp(u(1, 5) / s)}),
        (
            "a/(1 + exp(-b*(x - c)))",
            ANYWHERE,
            lambda u, o, s: {"a": 1, "b": u(6, 30) / s, "c": o + u(0.3, 0.7) * s},
        ),
        ("K/(1 + A*exp(-r*x))", FROM_ZERO, lambda u, o, s: {"K": 1, "A": u(10, 300), "r": u(7, 15) / s}),
        ("a*exp(-b*exp(-c*x))", FROM_ZERO, lambda u, o, s: {"a": 1, "b": u(3, 30), "c": u(5, 12) / s}),
        ("a*(1 - exp(-b*x))", FROM_ZERO, lambda u, o, s: {"a": 1, "b": u(2, 12) / s}),
    ],
    "Decay": [
        ("a*exp(-x/T) + c", FROM_ZERO, lambda u, o, s: {"a": 1, "T": u(0.05, 0.5) * s, "c": u(-1, 3)}),
        ("a*2^(-x/h)", FROM_ZERO, lambda u, o, s: {"a": 1, "h": u(0.05, 0.5) * s}),
        (
            "a*exp(-b*x) + c*exp(-d*x)",
            FROM_ZERO,
            lambda u, o, s: {"a": 1, "b": u(10, 25) / s, "c": u(0.4, 1), "d": u(1, 2.5) / s},
        ),
        (
            "a*(exp(-b*x) - exp(-c*x))",
            FROM_ZERO,
            lambda u, o, s: {"a": 1, "b": u(2, 5) / s, "c": u(15, 40) / s},
        ),
        ("a*exp(-(x/T)^k)", POSITIVE, lambda u, o, s: {"a": 1, "T": u(0.3, 0.7) * s, "k": u(0.6, 4)}),
    ],
    "Dose-response": [
        ("V*x/(K + x)", FROM_ZERO, lambda u, o, s: {"V": 1, "K": u(0.03, 0.5) * s}),
        ("V*x^n/(K^n + x^n)", DOSES, lambda u, o, s: {"V": 1, "K": s * 10 ** u(-3, -1), "n": u(0.7, 3)}),
        (
            "d + (a - d)/(1 + (x/c)^b)",
            DOSES,
            lambda u, o, s: {"a": u(0, 0.2), "b": u(0.7, 3), "c": s * 10 ** u(-3, -1), "d": 1},
        ),
        (
            "a + b/(1 + 10^((m - x)*h))",
            ANYWHERE,
            lambda u, o, s: {"a": u(0, 1), "b": u(-1, 1) * 3, "h": u(3, 30) / s, "m": o + u(0.25, 0.75) * s},
        ),
    ],
    "Peaks": [
        (
            "a*exp(-(x - m)^2/(2*s^2))",
            ANYWHERE,
            lambda u, o, s: {"a": 1, "m": o + u(0.1, 0.9) * s, "s": u(0.02, 0.2) * s},
        ),
        (
            "a*g^2/((x - m)^2 + g^2) + c",
            ANYWHERE,
            lambda u, o, s: {"a": 1, "c": u(0, 2), "g": u(0.02, 0.15) * s, "m": o + u(0.1, 0.9) * s},
        ),
        (
            "a*exp(-((x - m)/w)^2) + b*exp(-((x - n)/v)^2) + c",
            ANYWHERE,
            lambda u, o, s: (
                {"a": 1, "b": u(0.4, 1), "c": u(0, 1), "m": o + u(0.2, 0.42) * s, "n": o + u(0.55, 0.8) * s}
                | {"w": u(0.04, 0.12) * s, "v": u(0.04, 0.12) * s}
            ),
        ),
        ("a*x^b*exp(-c*x)", POSITIVE, lambda u, o, s: {"a": s**-2.0, "b": u(1, 3), "c": u(5, 12) / s}),
    ],
    "Dips": [
        (
            "a*exp(-(x - m)^2/(2*s^2)) + c",
            ANYWHERE,
            lambda u, o, s: {"a": -1, "c": u(1, 5), "m": o + u(0.1, 0.9) * s, "s": u(0.015, 0.12) * s},
        ),
        (
            "c + d*x - a/(1 + ((x - m)/g)^2)",
            ANYWHERE,
            lambda u, o, s: {
                "a": 1,
                "c": 3,
                "d": u(-1, 1) / s,
                "g": u(0.02, 0.1) * s,
                "m": o + u(0.1, 0.9) * s,
            },
        ),
    ],
    "Waves": [
        (
            "a*sin(b*x + c) + d",
            ANYWHERE,
            lambda u, o, s: {"a": 1, "b": u(5, 55) / s, "c": u(-3, 3), "d": u(-3, 9)},
        ),
        ("A*cos(2*pi*x/T + p)", ANYWHERE, lambda u, o, s: {"A": 1, "T": s / u(1, 9), "p": u(-3, 3)}),
        (
            "A*exp(-g*x)*cos(w*x + p)",
            FROM_ZERO,
            lambda u, o, s: {"A": 1, "g": u(1, 4) / s, "w": u(15, 55) / s, "p": u(-3, 3)},
        ),
        (
            "a + b*x + c*sin(w*(x - m))",
            ANYWHERE,
            lambda u, o, s: {"a": 1, "b": u(-9, 9) / s, "c": 1, "m": o + u(0, 1) * s, "w": u(15, 55) / s},
        ),
    ],
    "Power laws": [
        ("a*x^b", POSITIVE, lambda u, o, s: {"a": 1, "b": u(-2, 3)}),
        ("a*x^b + c", POSITIVE, lambda u, o, s: {"a": s**-2.0, "b": 2 + u(-0.3, 0.3), "c": u(0, 1)}),
        ("a*(x - c)^b", ANYWHERE, lambda u, o, s: {"a": 1, "b": u(0.2, 0.6), "c": o - u(0.01, 0.1) * s}),
        ("a + b*ln(x + c)", FROM_ZERO, lambda u, o, s: {"a": 1, "b": 1, "c": u(0.02, 0.3) * s}),
    ],
    "Calendar years": [
        ("a*exp(b*x)", YEARS, lambda u, o, s: {"a": np.exp(-(b := u(1, 4) / s) * o), "b": b}),
        (
            "a*exp(b*x) + c",
            YEARS,
            lambda u, o, s: {"a": np.exp(-(b := u(2, 4) / s) * o), "b": b, "c": u(0, 9)},
        ),
        (
            "K/(1 + A*exp(-r*x))",
            YEARS,
            lambda u, o, s: {"K": 1, "A": np.exp((r := u(5, 9) / s) * (o + s / 2)), "r": r},
        ),
        ("exp(a + b*x)", YEARS, lambda u, o, s: {"a": -(b := u(-4, 4) / s) * o, "b": b}),
        ("a*sin(2*pi*x/T + p) + c", YEARS, lambda u, o, s: {"a": 1, "T": s / u(2, 9), "p": u(-3, 3), "c": 2}),
    ],
    "Huge or tiny parameters": [
        ("A*exp(-E/(8.314*x))", "kelvins", lambda u, o, s: {"A": 1e12, "E": u(4e4, 1.2e5)}),
        ("A/(x^5*(exp(B/x) - 1))", POSITIVE, lambda u, o, s: {"A": 1e15, "B": u(1, 2) * s}),
        ("I*(exp(x/V) - 1)", FROM_ZERO, lambda u, o, s: {"I": 1e-12, "V": s / u(5, 20)}),
        (
            "10^(A - B/(C + x))",
            "kelvins",
            lambda u, o, s: {"A": u(4, 8), "B": u(1000, 1800), "C": u(-70, -30)},
        ),
    ],
}


@dataclass(frozen=True, eq=False)
class Curve:
    kind: str
    formula: str
    x: Floats
    y: Floats
    truth: Floats

    def at(self, x: Floats, *theta: float) -> Floats:
        parsed = parse(self.formula, ["x", "y"], "y", ["x"])
        return np.asarray(evaluate(parsed.tree, {"x": x}, dict(zip(parsed.parameters, theta, strict=True))))

    def mse(self, theta: Floats) -> float:
        return float(np.fmin(np.mean((self.at(self.x, *theta) - self.y) ** 2), np.inf))

    def from_the_truth(self) -> float:
        """SciPy's least MSE, in units in which each parameter and y are about 1."""
        unit = self.y.std()
        fit = least_squares(
            lambda z: (self.at(self.x, *z * self.truth) - self.y) / unit,
            np.ones(len(self.truth)),
            method="lm",
        )
        return min(self.mse(fit.x * self.truth), self.mse(self.truth))

    def by_curve_fit(self) -> float:
        try:
            return self.mse(curve_fit(self.at, self.x, self.y, np.ones(len(self.truth)))[0])
        except RuntimeError:
            return np.inf


def _places(random: np.random.Generator, where: str, rows: int) -> tuple[Floats, float, float]:
    span = 10 ** random.uniform(-1, 3.5) if where == FROM_ZERO else 10 ** random.uniform(-7, 5)
    origin = {ANYWHERE: span * random.choice([0, -0.5, 1, 30]), POSITIVE: span / 12}.get(where, 0.0)
    if where in (YEARS, "kelvins"):
        origin, span = (random.integers(1900, 1980), 60.0) if where == YEARS else (280.0, 120.0)
    shares = np.linspace(0, 1, rows) if random.random() < 0.6 else np.sort(random.random(rows))
    return (span * 10 ** (4 * shares - 4) if where == DOSES else origin + span * shares), origin, span


@np.errstate(all="ignore")
def curves(seed: int, count: int, rows: int | None = None) -> Iterator[Curve]:
    """`count` of each formula: 40 to 1,000 rows, evenly or randomly placed, with noise of 1% to 20% of y's spread."""
    random = np.random.default_rng(seed)
    for kind, formulas in CURVES.items():
        for formula, where, truth in formulas * count:
            x, origin, span = _places(random, where, rows or int(40 * 25 ** random.random() ** 2))
            values = truth(random.uniform, origin, span)
            theta = np.array(
                [values[name] for name in parse(formula, ["x", "y"], "y", ["x"]).parameters], float
            )
            y = Curve(kind, formula, x, x, theta).at(x, *theta)
            yield Curve(
                kind, formula, x, y + random.normal(0, y.std() * 0.01 * 20 ** random.random(), len(x)), theta
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--solvers", nargs="+", default=["lm", "pso", "ga", "sa"])
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    solved, seconds, mislabelled = defaultdict(list), [], 0
    for curve in curves(options.seed, options.count, options.rows):
        began = time.perf_counter()
        problem = build_problem(
            points("curve", curve.x, curve.y), ModelSpec("y", ("x",), "formula", formula=curve.formula)
        )
        prepared = time.perf_counter() - began
        runs = [run_to_end(problem, RunSpec.of(solver)) for solver in options.solvers]
        seconds.append(prepared + runs[0].seconds)
        ends = [*(curve.mse(run.steps[-1].coefficients) for run in runs), curve.by_curve_fit()]
        found = np.array(ends) <= (1 + TOLERANCE) * min(*ends, curve.from_the_truth())
        mislabelled += sum(
            run.outcome.status == "converged" and not good for run, good in zip(runs, found, strict=False)
        )
        for group in (curve.kind, "**All**"):
            solved[group].append(found)
    solved["**All**"] = solved.pop("**All**")
    titles = [str(RunSpec.of(solver).kind.title) for solver in options.solvers]
    print(f"| Curves | Count | {' | '.join(titles)} | `curve_fit` |\n|---|{'---:|' * (len(titles) + 2)}")
    for group, found in solved.items():
        print(
            f"| {group} | {len(found)} | {' | '.join(f'{share:.1%}' for share in np.mean(found, axis=0))} |"
        )
    print(f"\nRuns that missed and were called converged: {mislabelled}.")
    print(f"{titles[0]}, with the search: median {np.median(seconds):.2f} s, longest {max(seconds):.2f} s.")


if __name__ == "__main__":
    main()

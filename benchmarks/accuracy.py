"""Correct digits on NIST's reference regressions, beside the usual libraries at their defaults.

Usage: python benchmarks/accuracy.py FOLDER, where FOLDER holds nist-linear/ and nist-nonlinear/.
"""

import argparse
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from scipy.optimize import curve_fit
from sklearn.linear_model import LinearRegression

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.nist import Case, finds_least_squares, fitscope, linear_case, nonlinear_cases
from engine.core import Floats
from engine.formula.expression import evaluate
from engine.formula.parser import parse


def design(case: Case, with_ones: bool = True) -> Floats:
    columns = [x**power for x in case.data.T[1:] for power in range(1, case.degree + 1)]
    return np.column_stack([np.ones(len(case.data))] * (with_ones and case.intercept) + columns)


def scikit_learn(case: Case) -> Floats:
    fit = LinearRegression(fit_intercept=case.intercept).fit(design(case, with_ones=False), case.data[:, 0])
    return np.array([fit.intercept_] * case.intercept + [*fit.coef_])


def scipy_curve_fit(case: Case) -> Floats:
    formula = parse(case.formula, case.features, "y", case.features)
    columns = dict(zip(case.features, case.data.T[1:], strict=True))

    def curve(_: object, *values: float) -> Floats:
        return np.asarray(evaluate(formula.tree, columns, dict(zip(formula.parameters, values, strict=True))))

    try:
        return np.asarray(curve_fit(curve, None, case.data[:, 0], case.start)[0])
    except RuntimeError:
        return np.full(len(case.start), np.nan)


LINEAR: dict[str, Callable[[Case], Floats]] = {
    "Fitscope": fitscope,
    "scikit-learn": scikit_learn,
    "statsmodels": lambda case: sm.OLS(case.data[:, 0], design(case)).fit().params,
    "NumPy lstsq": lambda case: np.linalg.lstsq(design(case), case.data[:, 0])[0],
}
NONLINEAR = {"Fitscope": fitscope, "SciPy curve_fit": scipy_curve_fit}


def show(headings: list[str], digits: dict[str, list[float]], goal: int) -> None:
    """A Markdown table. Digits are rounded down."""
    table = np.floor(np.array(list(digits.values())) * 10) / 10
    rows = [["Set", *headings], ["---"] + ["---:"] * len(headings)]
    rows += [[name, *row] for name, row in zip(digits, table, strict=True)]
    rows.append(["**Worst**", *table.min(axis=0)])
    rows.append([f"**Sets with {goal} digits**", *(table >= goal).sum(axis=0)])
    print("".join(f"| {' | '.join(map(str, row))} |\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    linear = [linear_case(path) for path in sorted(folder.glob("nist-linear/*.dat"))]
    pairs = [nonlinear_cases(path) for path in sorted(folder.glob("nist-nonlinear/*.dat"))]
    if not (linear and pairs):
        parser.error("the folder needs NIST's .dat files in nist-linear/ and nist-nonlinear/")
    warnings.simplefilter("ignore")  # The other libraries warn on the hard sets.
    show([*LINEAR], {case.name: [case.digits(fit(case)) for fit in LINEAR.values()] for case in linear}, 13)
    show(
        [f"{name}, start {start}" for name in NONLINEAR for start in (1, 2)],
        {pair[0].name: [c.digits(fit(c)) for fit in NONLINEAR.values() for c in pair] for pair in pairs},
        6,
    )
    print(f"With no start: {sum(finds_least_squares(pair[0]) for pair in pairs)} of {len(pairs)}.")


if __name__ == "__main__":
    main()

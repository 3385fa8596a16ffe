"""Whole processes: `fitscope fit` beside a pandas and scikit-learn script."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import (
    FITSCOPE,
    RATIO_HEADINGS,
    csv_file,
    print_table,
    process,
    ratio_row,
    side_by_side,
)

PEER = """
import sys, pandas
from sklearn.linear_model import LinearRegression
data = pandas.read_csv(sys.argv[1])
x, y = data.iloc[:, :-1], data.iloc[:, -1]
fit = LinearRegression().fit(x, y)
print(fit.intercept_, fit.coef_, fit.score(x, y))
"""


def rows(folder: Path) -> Iterator[list[str]]:
    for count, features in ((7, 1), (200, 1), (20_000, 8), (20_000, 500), (1_000_000, 10)):
        path, names = csv_file(folder, count, features), [f"x{n}" for n in range(1, features + 1)]
        ours = process(*FITSCOPE, "fit", path, "--json", "--features", *names)
        times = side_by_side(ours, process(sys.executable, "-c", PEER, path))
        yield ratio_row(
            f"`fitscope fit`, {count:,} × {features + 1} CSV", times[0], "pandas + scikit-learn", times[1]
        )


def report(folder: Path) -> None:
    print_table("The command line", RATIO_HEADINGS, rows(folder))

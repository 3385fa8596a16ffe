"""NIST's reference regressions, read from their .dat files and fitted through `fitscope fit`."""

import contextlib
import io
import json
import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from engine.cli import run_command
from engine.core import Floats
from engine.formula.expression import evaluate
from engine.formula.parser import parse

HEADER_LINES = 60


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    data: Floats
    """y, then the features."""
    certified: Floats
    intercept: bool = True
    degree: int = 1
    formula: str = ""
    start: tuple[float, ...] = ()

    @property
    def features(self) -> list[str]:
        count = self.data.shape[1] - 1
        return ["x"] if count == 1 else [f"x{number + 1}" for number in range(count)]

    def digits(self, found: Floats) -> float:
        """Correct digits in the worst coefficient, of the 15 at most that are certified."""
        error = np.nan_to_num(np.abs(found / self.certified - 1), nan=1).max()
        return float(-np.log10(np.clip(error, 1e-15, 1))) + 0.0


def linear_case(path: Path) -> Case:
    lines = path.read_text(encoding="ascii").splitlines()
    certified = dict(line.split()[:2] for line in lines[:HEADER_LINES] if re.match(r"\s+B\d+\s", line))
    data, intercept = np.loadtxt(lines[HEADER_LINES:]), "B0" in certified
    degree = len(certified) - intercept if data.shape[1] == 2 else 1
    return Case(path.stem, data, np.array([*map(float, certified.values())]), intercept, degree)


def nonlinear_cases(path: Path) -> list[Case]:
    """One for each of the two starts."""
    text = path.read_text(encoding="ascii")
    data = np.loadtxt(text.splitlines()[HEADER_LINES:])
    values = np.loadtxt(re.findall(r"^\s+b\d+ =(.*)", text, re.MULTILINE))
    left, right = re.findall(r"^\s+(y|log\[y\])\s+=(.*?)\+\s+e\s*$", text, re.DOTALL | re.MULTILINE)[0]
    if left != "y":
        data[:, 0] = np.log(data[:, 0])
    formula = " ".join(right.split())
    return [
        Case(path.stem, data, values[:, 2], formula=formula, start=tuple(start)) for start in values.T[:2]
    ]


def fitscope(case: Case) -> Floats:
    """The coefficients that the command line gives with its default solver; NaN unless it converged."""
    options = ["--target", "y", "--features", *case.features, "--json"]
    if case.formula:
        starts = [f"b{number + 1}={value}" for number, value in enumerate(case.start)]
        options += ["--formula", case.formula, *(["--start", *starts] if starts else [])]
    if case.degree > 1:
        options += ["--model", "polynomial", "--degree", str(case.degree)]
    if not case.intercept:
        options.append("--no-intercept")
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as output:
        path = Path(folder, "data.csv")
        rows = [["y", *case.features], *case.data.tolist()]
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="ascii")
        run_command(["fit", str(path), *options])
    report = json.loads(output.getvalue())
    found = [report["intercept"]] * (case.intercept and not case.formula) + [*report["coefficients"].values()]
    return np.array(found) if report["status"] == "converged" else np.full(len(found), np.nan)


def finds_least_squares(case: Case) -> bool:
    """With no start. The terms of a sum may come in another order, so the residuals are compared."""
    formula = parse(case.formula, case.features, "y", case.features)
    columns = dict(zip(case.features, case.data.T[1:], strict=True))
    found, least = (
        np.mean(
            (
                evaluate(formula.tree, columns, dict(zip(formula.parameters, theta, strict=True)))
                - case.data[:, 0]
            )
            ** 2
        )
        for theta in (fitscope(replace(case, start=())), case.certified)
    )
    return bool(found <= least * (1 + 1e-6))

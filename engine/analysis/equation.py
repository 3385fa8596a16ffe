"""A fit written out: rounded for reading, or in full so that it reproduces the fit."""

import math

import numpy as np

from engine.core import Floats, readable
from engine.formula.notation import READABLE, TEXT, Notation
from engine.objective.problem import Problem

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def equation(
    problem: Problem, coefficients: Floats, notation: Notation = TEXT, most_terms: int | None = None
) -> str:
    right = problem.model.written(coefficients, notation, most_terms)
    return f"{notation.name(problem.target.name)} = {right}"


def readable_equation(problem: Problem, coefficients: Floats, most_terms: int | None = 12) -> str:
    digits = _digits_needed(problem, coefficients)
    notation = Notation(
        lambda number: readable(float(number), digits),
        str,
        "·",
        lambda a, b: a + b.translate(SUPERSCRIPTS) if b.isdecimal() else f"{a}^{b}",
        minus="−",
        constants=READABLE.constants,
    )
    return equation(problem, coefficients, notation, most_terms)


@np.errstate(all="ignore")
def _digits_needed(problem: Problem, coefficients: Floats) -> int:
    """Five, or more where large terms nearly cancel and rounding them would move the line."""
    if not problem.variance:
        return 6
    sizes = problem.model.effects(coefficients, problem.train)
    largest = float(np.abs(coefficients * sizes).max()) / math.sqrt(problem.variance)
    return min(17, max(5, 4 + math.ceil(math.log10(largest)))) if 1 < largest < math.inf else 5

"""A fit written out: rounded for reading, or in full so that it reproduces the fit."""

import math
from collections.abc import Callable

import numpy as np

from engine.core import Floats, printed, readable
from engine.formula.notation import READABLE, TEXT, Notation
from engine.objective.problem import Problem

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def equation(
    problem: Problem, coefficients: Floats, notation: Notation = TEXT, most_terms: int | None = None
) -> str:
    right = problem.model.written(coefficients, notation, most_terms)
    return f"{notation.name(problem.target.name)} = {right}"


def readable_equation(
    problem: Problem,
    coefficients: Floats,
    most_terms: int | None = 12,
    rounded: Callable[[float, int], str] = readable,
) -> str:
    digits = digits_needed(problem, coefficients)
    notation = Notation(
        lambda number: rounded(float(number), digits),
        str,
        "·",
        lambda a, b: a + b.translate(SUPERSCRIPTS) if b.isdecimal() else f"{a}^{b}",
        minus="−",
        constants=READABLE.constants,
    )
    return equation(problem, coefficients, notation, most_terms)


def printed_equation(problem: Problem, coefficients: Floats) -> str:
    """For the window, with powers of ten as a book has them."""
    return readable_equation(problem, coefficients, rounded=printed)


@np.errstate(all="ignore")
def digits_needed(problem: Problem, coefficients: Floats) -> int:
    """Five, or more where large terms nearly cancel and rounding them would move the line."""
    if not problem.variance:
        return 6
    sizes = problem.model.effects(coefficients, problem.train)
    largest = float(np.abs(coefficients * sizes).max()) / math.sqrt(problem.variance)
    return min(17, max(5, 4 + math.ceil(math.log10(largest)))) if 1 < largest < math.inf else 5

"""A fit written out: rounded for reading, or in full so that it reproduces the fit."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import readable
from engine.formula.expression import FUNCTIONS, Call, Node, Number, Parameter, Variable
from engine.formula.latex import latex_name, latex_number
from engine.models.formula import FormulaModel
from engine.models.linear import LinearModel
from engine.models.terms import Term
from engine.objective.problem import Problem

PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "negate": 2, "^": 4}
ATOM = 5
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Notation:
    number: Callable[[float], str]
    name: Callable[[str], str]
    times: str
    power: Callable[[str, str], str]
    function: Callable[[str, str], str] = lambda name, argument: f"{name}({argument})"
    brackets: Callable[[str], str] = lambda inner: f"({inner})"
    minus: str = "-"


def exact_number(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


TEXT = Notation(exact_number, lambda n: n if n.isidentifier() else f"`{n}`", "*", lambda a, b: f"{a}^{b}")
"""What the formula box itself accepts."""
LATEX = Notation(
    lambda number: latex_number(exact_number(number)),
    latex_name,
    r" \cdot ",
    lambda base, exponent: f"{{{base}}}^{{{exponent}}}",
    lambda name, argument: rf"\operatorname{{{name}}}\left({argument}\right)",
    lambda inner: rf"\left({inner}\right)",
)


def equation(
    problem: Problem, coefficients: Floats, notation: Notation = TEXT, most_terms: int | None = None
) -> str:
    model = problem.model
    if isinstance(model, FormulaModel):
        right = write(model.formula.tree, notation, dict(zip(model.names, coefficients, strict=True)))
    else:
        assert isinstance(model, LinearModel)
        terms = [None] * model.basis.intercept + list(model.basis.terms)
        right = ""
        for term, value in zip(terms[:most_terms], coefficients, strict=False):
            sign = notation.minus if value < 0 else "+" if right else ""
            right += (f" {sign} " if right else sign) + notation.number(abs(value)) + _factor(term, notation)
        right += " + …" if most_terms and len(terms) > most_terms else ""
    return f"{notation.name(problem.target.name)} = {right}"


def readable_equation(problem: Problem, coefficients: Floats, most_terms: int | None = 12) -> str:
    digits = _digits_needed(problem, coefficients)
    notation = Notation(
        lambda number: readable(float(number), digits),
        str,
        "·",
        lambda a, b: a + b.translate(SUPERSCRIPTS) if b.isdecimal() else f"{a}^{b}",
        minus="−",
    )
    return equation(problem, coefficients, notation, most_terms)


def write(node: Node, notation: Notation, values: dict[str, float] | None = None, least: int = 0) -> str:
    """A formula, with `values` for its parameters, and in brackets if it binds less tightly than `least`."""
    precedence = ATOM
    match node:
        case Call(operation, (argument,)) if operation in FUNCTIONS:
            text = notation.function(operation, write(argument, notation, values))
        case Call(operation, (argument,)):
            precedence, text = 1, notation.minus + write(argument, notation, values, PRECEDENCE[operation])
        case Call("^", (base, exponent)):
            precedence = PRECEDENCE["^"]
            text = notation.power(
                write(base, notation, values, ATOM), write(exponent, notation, values, ATOM)
            )
        case Call("+" | "-" as operation, (left, Parameter(name))) if values and values[name] < 0:
            flipped = Call("-" if operation == "+" else "+", (left, Number(-values[name], "")))
            return write(flipped, notation, values, least)
        case Call(operation, (left, right)):
            precedence = PRECEDENCE[operation]
            sign = {"*": notation.times, "-": f" {notation.minus} "}.get(operation, f" {operation} ")
            # A leading minus needs no brackets on the left of a product.
            first = write(left, notation, values, precedence if _is_sum(left) else 0)
            text = first + sign + write(right, notation, values, precedence + 1)
            precedence = 1 if first.startswith(notation.minus) else precedence
        case Parameter(name) if values is not None:
            negative = values[name] < 0
            precedence, text = (
                1 if negative else ATOM,
                notation.minus * bool(negative) + notation.number(abs(values[name])),
            )
        case Parameter(name) | Variable(name):
            text = notation.name(name)
        case Number(value):
            precedence, text = ATOM if value >= 0 else 1, notation.number(value)
    return notation.brackets(text) if precedence < least else text


def _is_sum(node: Node) -> bool:
    return isinstance(node, Call) and node.operation in "+-"


def _factor(term: Term | None, notation: Notation) -> str:
    if term is None:
        return ""
    if term.level is not None:
        return notation.times + notation.name(term.name if notation is TEXT else f"[{term.name}]")
    name = notation.name(term.feature)
    if term.reciprocal:
        return f" / {name}"
    return notation.times + (notation.power(name, str(term.power)) if term.power > 1 else name)


@np.errstate(all="ignore")
def _digits_needed(problem: Problem, coefficients: Floats) -> int:
    """Five, or more where large terms nearly cancel and rounding them would move the line."""
    model = problem.model
    if not problem.variance:
        return 6
    if isinstance(model, LinearModel):
        sizes = model.column_sizes
    else:
        sizes = np.abs(model.jacobian(coefficients, problem.train.sample(50).inputs)).max(axis=0)
    largest = float(np.abs(coefficients * sizes).max()) / math.sqrt(problem.variance)
    return min(17, max(5, 4 + math.ceil(math.log10(largest)))) if 1 < largest < math.inf else 5

"""A typed formula as a tree, evaluated with its exact derivatives by the chain rule."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

Value = Any
"""A number or an array; NumPy broadcasts between them."""


@dataclass(frozen=True)
class Operation:
    apply: Callable[..., Value]
    partials: list[Callable[..., Value]]
    """The derivative by each argument, given the result and the arguments."""


FUNCTIONS = {
    "exp": Operation(np.exp, [lambda f, x: f]),
    "ln": Operation(np.log, [lambda f, x: 1 / x]),
    "log10": Operation(np.log10, [lambda f, x: 1 / (x * math.log(10))]),
    "log2": Operation(np.log2, [lambda f, x: 1 / (x * math.log(2))]),
    "sqrt": Operation(np.sqrt, [lambda f, x: 0.5 / f]),
    "abs": Operation(np.abs, [lambda f, x: np.sign(x)]),
    "sin": Operation(np.sin, [lambda f, x: np.cos(x)]),
    "cos": Operation(np.cos, [lambda f, x: -np.sin(x)]),
    "tan": Operation(np.tan, [lambda f, x: 1 + f * f]),
    "arcsin": Operation(np.arcsin, [lambda f, x: 1 / np.sqrt(1 - x * x)]),
    "arccos": Operation(np.arccos, [lambda f, x: -1 / np.sqrt(1 - x * x)]),
    "arctan": Operation(np.arctan, [lambda f, x: 1 / (1 + x * x)]),
    "sinh": Operation(np.sinh, [lambda f, x: np.cosh(x)]),
    "cosh": Operation(np.cosh, [lambda f, x: np.sinh(x)]),
    "tanh": Operation(np.tanh, [lambda f, x: 1 - f * f]),
}
OPERATIONS = {
    "+": Operation(np.add, [lambda f, a, b: 1.0, lambda f, a, b: 1.0]),
    "-": Operation(np.subtract, [lambda f, a, b: 1.0, lambda f, a, b: -1.0]),
    "*": Operation(np.multiply, [lambda f, a, b: b, lambda f, a, b: a]),
    "/": Operation(np.divide, [lambda f, a, b: 1 / b, lambda f, a, b: -f / b]),
    "^": Operation(np.power, [lambda f, a, b: b * np.power(a, b - 1), lambda f, a, b: f * np.log(a)]),
    "negate": Operation(np.negative, [lambda f, x: -1.0]),
    **FUNCTIONS,
}


@dataclass(frozen=True)
class Number:
    value: float
    text: str


@dataclass(frozen=True)
class Variable:
    column: str


@dataclass(frozen=True)
class Parameter:
    name: str


@dataclass(frozen=True)
class Call:
    operation: str
    arguments: tuple["Node", ...]


Node = Number | Variable | Parameter | Call


def evaluate(node: Node, columns: Mapping[str, Value], parameters: Mapping[str, Value]) -> Value:
    match node:
        case Call(operation, arguments):
            return OPERATIONS[operation].apply(*[evaluate(a, columns, parameters) for a in arguments])
        case Parameter(name):
            return parameters[name]
        case Variable(column):
            return columns[column]
        case Number(value):
            return np.float64(value)


def differentiate(
    node: Node, columns: Mapping[str, Value], parameters: Mapping[str, Value], held: Collection[str] = ()
) -> tuple[Value, dict[str, Value]]:
    """The value, and its derivative by each parameter that it depends on and that is not `held`."""
    if not isinstance(node, Call):
        own = {node.name: 1.0} if isinstance(node, Parameter) and node.name not in held else {}
        return evaluate(node, columns, parameters), own
    operation = OPERATIONS[node.operation]
    values, slopes = zip(*[differentiate(a, columns, parameters, held) for a in node.arguments], strict=True)
    result = operation.apply(*values)
    derivatives: dict[str, Value] = {}
    for partial, inner in zip(operation.partials, slopes, strict=True):
        outer = partial(result, *values) if inner else None
        for name, slope in inner.items():
            derivatives[name] = derivatives[name] + outer * slope if name in derivatives else outer * slope
    return result, derivatives


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.arguments) if isinstance(node, Call) else ()


def parameters_in(node: Node) -> set[str]:
    return {part.name for part in walk(node) if isinstance(part, Parameter)}


def columns_in(node: Node) -> list[str]:
    return list(dict.fromkeys(part.column for part in walk(node) if isinstance(part, Variable)))


def is_linear_in(node: Node, names: Collection[str]) -> bool:
    """Whether it is a sum of these parameters, each times something free of them all, plus a rest."""
    return _degree(node, names) <= 1


def _degree(node: Node, names: Collection[str]) -> int:
    if not isinstance(node, Call):
        return int(isinstance(node, Parameter) and node.name in names)
    degrees = [_degree(argument, names) for argument in node.arguments]
    if node.operation in ("+", "-", "negate"):
        return max(degrees)
    if node.operation == "*" or (node.operation == "/" and not degrees[1]):
        return sum(degrees)
    return 2 * any(degrees)

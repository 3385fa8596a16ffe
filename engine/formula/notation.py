"""A formula written out: as the formula box reads it, as LaTeX, or in any other notation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from engine.formula.expression import FUNCTIONS, Call, Node, Number, Parameter, Variable
from engine.formula.latex import latex_name, latex_number

PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "negate": 2, "^": 4}
ATOM = 5


@dataclass(frozen=True)
class Notation:
    number: Callable[[float], str]
    name: Callable[[str], str]
    times: str
    power: Callable[[str, str], str]
    function: Callable[[str, str], str] = lambda name, argument: f"{name}({argument})"
    brackets: Callable[[str], str] = lambda inner: f"({inner})"
    minus: str = "-"
    over: str = " / "
    constants: Mapping[str, str] = field(default_factory=dict)
    """For pi and e, which are otherwise written as numbers."""


def exact_number(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


TEXT = Notation(exact_number, lambda n: n if n.isidentifier() else f"`{n}`", "*", lambda a, b: f"{a}^{b}")
"""What the formula box itself accepts."""
AS_TYPED = replace(TEXT, over="/", constants={"pi": "pi", "e": "e"})
READABLE = replace(TEXT, times="·", minus="−", constants={"pi": "π", "e": "e"})
LATEX = Notation(
    lambda number: latex_number(exact_number(number)),
    latex_name,
    r" \cdot ",
    lambda base, exponent: f"{{{base}}}^{{{exponent}}}",
    lambda name, argument: rf"\operatorname{{{name}}}\left({argument}\right)",
    lambda inner: rf"\left({inner}\right)",
)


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
            sign = {"*": notation.times, "/": notation.over, "-": f" {notation.minus} ", "+": " + "}[
                operation
            ]
            # A leading minus needs no brackets on the left of a product.
            first = write(left, notation, values, precedence if _is_sum(left) else 0)
            text = first + sign + write(right, notation, values, precedence + 1)
            precedence = 1 if first.startswith(notation.minus) else precedence
        case Parameter(name) if values is not None:
            negative = values[name] < 0
            text = notation.minus * bool(negative) + notation.number(abs(values[name]))
            precedence = 1 if negative else _binding(text)
        case Parameter(name) | Variable(name):
            text = notation.name(name)
        case Number(_, word) if word in notation.constants:
            text = notation.constants[word]
        case Number(value):
            text = notation.number(value)
            precedence = _binding(text) if value >= 0 else 1
    return notation.brackets(text) if precedence < least else text


def _binding(number: str) -> int:
    """2×10⁶ is a product: x / 2×10⁶ would be misread."""
    return PRECEDENCE["*"] if "×" in number else ATOM


def _is_sum(node: Node) -> bool:
    return isinstance(node, Call) and node.operation in "+-"

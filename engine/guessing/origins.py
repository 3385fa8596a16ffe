"""a*exp(b*x) on calendar years may need an a of 10⁻⁴⁰⁰, which no float can hold. Measured from 2010, it does not."""

import numpy as np

from engine.core import Floats, InputError
from engine.formula.expression import Call, Node, Number, Variable
from engine.formula.notation import AS_TYPED, write
from engine.models.formula import FormulaModel
from engine.models.rows import Rows

MOST_DIGITS = 270  # Near the 308 of a float, it is the number range that stops a search.
FAR = 2  # In spans, from zero.


def check_range(model: FormulaModel, best: Floats, rows: Rows) -> None:
    sizes = np.maximum(np.abs(best), np.abs(model.jacobian(best, rows.inputs)).max(axis=0))
    extreme = [name for name, size in zip(model.names, sizes, strict=True) if size > 10.0**MOST_DIGITS]
    origins = {
        name: float(np.floor(x.min())) for name, x in rows.inputs.items() if x.min() > FAR * np.ptp(x) + 1
    }
    if extreme and (moved := _moved(model.formula.tree, origins)) != model.formula.tree:
        raise InputError(
            "So far from 0, the fit needs numbers that a computer cannot hold: {names}. Did you mean {correction} ?",
            names=extreme,
            correction=write(moved, AS_TYPED),
        )


def _moved(node: Node, origins: dict[str, float], in_exponent: bool = False) -> Node:
    match node:
        case Variable(column) if in_exponent and column in origins:
            return Call("-", (node, Number(origins[column], "")))
        case Call("^", (Variable(column) as base, exponent)) if column in origins and not isinstance(
            exponent, Number
        ):
            return Call("^", (Call("/", (base, Number(origins[column], ""))), exponent))
        case Call("^", (base, exponent)):
            return Call(
                "^", (_moved(base, origins, in_exponent), _moved(exponent, origins, in_exponent=True))
            )
        case Call(operation, arguments):
            inside = in_exponent or operation == "exp"
            return Call(operation, tuple(_moved(argument, origins, inside) for argument in arguments))
    return node

"""A model, as the template of a script needs it."""

from typing import Any

from engine.exports.script.literals import Code, identifiers, listed
from engine.formula.notation import Notation, write
from engine.models.formula import FormulaModel
from engine.models.linear import LinearModel
from engine.models.terms import Term
from engine.objective.problem import Problem

IN_PYTHON = {"abs": "absolute", "ln": "np.log"}


def model_code(problem: Problem, scaled: bool) -> dict[str, Any]:
    model, features = problem.model, [feature.name for feature in problem.features]
    if isinstance(model, FormulaModel):
        variables = identifiers([*features, *model.names])
        python = Notation(
            number=lambda number: repr(float(number)),
            name=variables.__getitem__,
            times=" * ",
            power=lambda base, exponent: f"{base} ** {exponent}",
            function=lambda name, argument: f"{IN_PYTHON.get(name, 'np.' + name)}({argument})",
        )
        formula = write(model.formula.tree, python)
        return {"variables": listed(variables.values()), "formula": formula, "powers": None, "scaled": False}
    assert isinstance(model, LinearModel)
    variables, terms = identifiers(features), model.basis.terms
    centred = scaled and model.intercept and any(term.power > 1 for term in terms)
    centres = [term.centre if centred and term.level is None else 0.0 for term in terms]
    columns = (_column(t, variables[t.feature], centre) for t, centre in zip(terms, centres, strict=True))
    return {
        "variables": listed(variables.values()),
        "formula": None,
        "columns": listed(columns, 4),
        "powers": centred and listed(zip((term.power for term in terms), centres, strict=True), 4),
        "intercept": model.intercept,
        "scaled": scaled,
    }


def _column(term: Term, variable: str, centre: float) -> Code:
    if term.level is not None:
        return Code(f"{variable} == {term.level}")
    if term.reciprocal:
        return Code(f"1 / {variable}")
    base = f"({variable} {'-' if centre > 0 else '+'} {abs(centre)!r})" if centre else variable
    return Code(f"{base} ** {term.power}" if term.power > 1 else base.strip("()"))

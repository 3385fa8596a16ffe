"""The first half of an exported script: the model and the loss."""

from collections.abc import Iterator

from engine.analysis.equation import Notation, write
from engine.exports.source import Code, identifiers, listed, literal, piece
from engine.models.formula import FormulaModel
from engine.models.linear import LinearModel
from engine.models.terms import Term
from engine.objective.problem import Problem


def model_pieces(problem: Problem, scaled: bool, with_derivatives: bool) -> Iterator[str]:
    """They define `predict(theta)`, and perhaps `derivatives(theta)`."""
    model = problem.model
    if isinstance(model, FormulaModel):
        yield from _formula(problem, model, scaled)
    else:
        assert isinstance(model, LinearModel)
        yield from _linear(problem, model, scaled)
    if with_derivatives:
        yield piece("formula-derivatives" if isinstance(model, FormulaModel) else "linear-derivatives")


def loss_pieces(problem: Problem, functions: tuple[str, ...]) -> Iterator[str]:
    """`functions` are any of cost, slope and weight."""
    pieces = [piece(f"{problem.spec.loss}-{function}") for function in functions]
    if any("SCALE" in text for text in pieces):
        yield piece("loss-scale", scale=problem.loss.scale)
    yield from pieces


def coefficients_code(problem: Problem, scaled: bool) -> Code:
    """How `theta` becomes coefficients in the data's units."""
    if _centres_powers(problem, scaled):
        return Code("multiplied_out(unscaled(theta))")
    return Code("unscaled(theta)" if scaled else "theta")


def _centres_powers(problem: Problem, scaled: bool) -> bool:
    model = problem.model
    powers = isinstance(model, LinearModel) and any(term.power > 1 for term in model.basis.terms)
    return scaled and powers and problem.spec.intercept


def _linear(problem: Problem, model: LinearModel, scaled: bool) -> Iterator[str]:
    variables = identifiers([feature.name for feature in problem.features])
    terms, centred = model.basis.terms, _centres_powers(problem, scaled)
    centres = [term.centre if centred and term.level is None else 0.0 for term in terms]
    columns = (_column(t, variables[t.feature], centre) for t, centre in zip(terms, centres, strict=True))
    design = "[np.ones(m), *columns(*features.T)]" if model.basis.intercept else "columns(*features.T)"
    yield piece(
        "linear", variables=listed(variables.values()), columns=listed(columns, 4), design=Code(design)
    )
    if scaled:
        yield piece("scaled" if model.basis.intercept else "scaled-without-intercept")
    if centred:
        yield piece("multiplied-out", powers=listed(zip((t.power for t in terms), centres, strict=True), 4))
    yield piece("linear-predict")


def _column(term: Term, variable: str, centre: float) -> Code:
    if term.level is not None:
        return Code(f"{variable} == {term.level}")
    if term.reciprocal:
        return Code(f"1 / {variable}")
    base = f"({variable} {'-' if centre > 0 else '+'} {abs(centre)!r})" if centre else variable
    return Code(f"{base} ** {term.power}" if term.power > 1 else base.strip("()"))


def _formula(problem: Problem, model: FormulaModel, scaled: bool) -> Iterator[str]:
    variables = identifiers([*(feature.name for feature in problem.features), *model.names])
    python = Notation(
        number=lambda number: literal(float(number)),
        name=variables.__getitem__,
        times=" * ",
        power=lambda base, exponent: f"{base} ** {exponent}",
        function=lambda name, argument: f"{'absolute' if name == 'abs' else 'np.' + name}({argument})",
    )
    formula = Code(write(model.formula.tree, python))
    if "absolute(" in formula:
        yield piece("absolute-value")
    yield piece("formula", variables=listed(variables.values()), formula=formula)
    if scaled:
        yield piece("formula-scaled", sensitivity=listed(model.sensitivity))
    yield piece("formula-predict", parameters=coefficients_code(problem, scaled))

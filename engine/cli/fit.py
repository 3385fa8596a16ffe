"""`fitscope fit`: one fit, as a readable summary or as JSON."""

import argparse
import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from engine.analysis.equation import equation
from engine.analysis.prediction import Predictions, predict, table_inputs, typed_inputs
from engine.analysis.results import Results, finite, problem_notes, run_notes
from engine.analysis.statistics import Fit, fit_of, statistics_of
from engine.cli.options import add_options, check_usage, experiment_of, named_values, read_options
from engine.cli.outputs import OUTPUTS, add_outputs, check_outputs, save_outputs
from engine.cli.summary import summary
from engine.core import InputError, Note
from engine.data.options import SIDEWAYS, suggests_transposing
from engine.lessons.file import SUFFIX
from engine.models.formula import FormulaModel
from engine.objective.problem import Problem
from engine.running.experiment import Experiment
from engine.running.history import History
from engine.running.run import run_to_end


def add_command(parser: argparse.ArgumentParser) -> None:
    add_options(parser)
    printing = parser.add_argument_group("what to print")
    output, new_rows = printing.add_argument, printing.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print one JSON object")
    output(
        "--stats", action="store_true", help="add standard errors, t, p, intervals, adjusted R², RMSE and MAE"
    )
    new_rows("--at", **named_values("COL=VALUE", str), help="predict at these feature values")
    new_rows("--predict", type=Path, metavar="FILE", help="predict for a file of new rows")
    add_outputs(parser)
    parser.set_defaults(command=fit, parser=parser)


def fit(options: argparse.Namespace) -> int:
    try:
        check_usage(options)
    except InputError as error:
        options.parser.error(str(error))
    if options.file.suffix.lower() == SUFFIX:
        raise InputError("“{name}” is a lesson file: use `fitscope replay`.", name=options.file.name)
    check_outputs([getattr(options, name) for name in OUTPUTS], [options.file, options.predict])
    experiment, notes = _experiment(options)
    problem = experiment.problem()
    experiment = experiment.started_at(dict(options.start), problem.model.names)
    history = run_to_end(problem, experiment.runs[0], experiment.seed)
    if history.outcome is None:
        raise InputError("{reason}", reason=history.refusal)

    results, fitted = Results(experiment, problem), fit_of(history)
    report = _report(results, history)
    if isinstance(problem.model, FormulaModel):
        formula = problem.model.formula
        notes.append(Note("The formula is read as {text}. {roles}", text=formula.text, roles=formula.roles))
    notes = problem_notes(problem) + notes + run_notes(history)
    if options.stats and fitted:
        statistics = statistics_of(problem, fitted)
        report |= {key: getattr(statistics, key) for key in statistics.MEASURES if key not in report}
        report["estimates"] = [asdict(estimate) for estimate in statistics.estimates]
        notes += statistics.notes
    if (options.at or options.predict) and fitted:
        predictions = _predictions(options, problem, fitted)
        notes += predictions.notes
        if not options.predictions:
            report["predictions"] = _prediction_rows(predictions)
    report["notes"] = list(dict.fromkeys(map(_naming_option, notes)))

    save_outputs(options, experiment, problem, history)
    if options.json:
        print(json.dumps(_without_nan(report), ensure_ascii=False, allow_nan=False))
    else:
        print(summary(report, problem, history))
    return int(history.diverged)


def _experiment(options: argparse.Namespace) -> tuple[Experiment, list[Note]]:
    from engine.data.read.reader import read_file  # Slow to import, and --help does without.

    table = None
    try:
        table = read_file(options.file, read_options(options)).table
        return experiment_of(options, table)
    except InputError as error:
        # A column that was asked for may be one of the rows.
        advice = [SIDEWAYS] if table and suggests_transposing(*table.notes) else []
        reason = " ".join(map(_naming_option, (error.note, *advice)))
        raise InputError("{reason}", reason=reason) from None


def _naming_option(note: Note) -> str:
    return f"{note} Add --transpose." if suggests_transposing(note) else str(note)


def _predictions(options: argparse.Namespace, problem: Problem, fitted: Fit) -> Predictions:
    from engine.analysis.new_rows import read_new_rows
    from engine.exports.tables import save_predictions

    if options.at:
        typed = {problem.table.column(name).name: text for name, text in options.at}
        return predict(problem, fitted, typed_inputs(problem, typed))
    table = read_new_rows(options.predict, problem, read_options(options))
    predictions = predict(problem, fitted, table_inputs(problem, table))
    if options.predictions:
        save_predictions(table, predictions, problem, options.predictions)
    return replace(predictions, notes=(*table.notes, *predictions.notes))


def _without_nan(value: object) -> object:
    """JSON has no NaN or Infinity: an undefined figure is null."""
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_without_nan, value)]
    return finite(value) if isinstance(value, float) else value


def _report(results: Results, history: History) -> dict[str, Any]:
    assert history.outcome
    problem, result = results.problem, results.latest(history)
    model, slopes = problem.model, dict(result.coefficients)
    report = {
        "solver": history.spec.solver,
        "status": history.outcome.status.value,
        "steps": result.steps,
        "rows_used": problem.rows_used,
        "rows_left_out": problem.rows_left_out,
        "intercept": slopes.pop(model.names[0]) if model.intercept else 0.0 if model.through_origin else None,
        "coefficients": slopes,
        "mse": result.mse,
        "r2": result.r2,
        "target": problem.target.name,
        "loss": result.loss,
        "equation": None if history.diverged else equation(problem, history.steps[-1].coefficients),
    }
    if result.epochs is not None:
        report["epochs"] = result.epochs
    if problem.objective.loss.usual_multiple:
        report["loss_scale"] = problem.objective.loss.scale
    if problem.test:
        report |= {"rows_held_out": problem.rows_held_out, "test_mse": result.test_mse}
    return report


def _prediction_rows(predictions: Predictions) -> list[dict[str, Any]]:
    rows = zip(predictions.values, predictions.low, predictions.high, predictions.extrapolates, strict=True)
    return [
        {"value": value, "low": low, "high": high, "extrapolates": bool(outside)}
        for value, low, high, outside in rows
    ]

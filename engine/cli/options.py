"""The options of `fitscope fit`, and the experiment that they describe."""

import argparse
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar, get_args

from engine.core import InputError, Note, Setting, parse_number
from engine.data.options import SPACES, ReadOptions
from engine.data.ranges import CellRange
from engine.data.table import Kind, Table
from engine.models.spec import Family, LossName, ModelSpec
from engine.running.experiment import Experiment, RunSpec, default_model
from engine.solvers.registry import SOLVERS, default_solver

T = TypeVar("T")
SEPARATOR_NAMES = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "space": SPACES,
    "spaces": SPACES,
}


def solver_settings() -> dict[str, Setting]:
    return {setting.name: setting for solver in SOLVERS.values() for setting in solver.Settings.describe()}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    model = parser.add_argument_group("the model").add_argument
    model("--target", metavar="COL", help="a column's name, or its number from 1")
    model("--features", nargs="+", metavar="COL")
    model("--model", choices=[family for family in get_args(Family) if family != "formula"])
    model("--degree", type=int, metavar="K", help="of a polynomial (default 2)")
    model("--no-intercept", action="store_true")
    model("--formula", metavar="EXPR", help="a typed model, such as 'a*exp(-b*x) + c'")
    model("--start", **named_values("NAME=VALUE", parse_number), help="where iteration begins")
    model(
        "--bounds",
        **named_values("NAME=LOW:HIGH", _bounds),
        help="where heuristics search a formula's parameters",
    )
    model("--loss", choices=get_args(LossName), default="squared")
    model("--loss-scale", type=_checked(parse_number), metavar="S", help="of the Huber or Cauchy loss")
    model(
        "--holdout", type=_checked(parse_number), default=0.0, metavar="SHARE", help="rows kept for testing"
    )

    solver = parser.add_argument_group("the solver").add_argument
    solver("--solver", choices=SOLVERS, help="default: least-squares, or lm where that cannot be used")
    solver("--seed", type=int, default=0, metavar="S")
    for setting in solver_settings().values():
        flag, tip = setting.name.replace("_", "-"), str(setting.tip).replace("%", "%%")
        shared: dict[str, Any] = {"dest": setting.name, "default": argparse.SUPPRESS}
        if setting.kind is bool:
            solver(f"--no-{flag}", action="store_false", help=f"turn this off: {tip}", **shared)
        else:
            metavar = "|".join(setting.choices) or "N"
            solver(f"--{flag}", type=_checked(setting.parse), metavar=metavar, help=tip, **shared)

    reading = parser.add_argument_group("reading the file (default: detected)").add_argument
    reading(
        "--separator", type=lambda text: SEPARATOR_NAMES.get(text, text), help="a character, tab or space"
    )
    reading("--decimal", choices=[".", ","], metavar=".|,")
    reading("--header-row", type=int, metavar="N", help="the line with the names; 0 for none")
    reading(
        "--range",
        dest="cell_range",
        type=_checked(CellRange.parse),
        metavar="B3:F20",
        help="read only these cells; B3:F and B3: go on to the end",
    )
    reading("--transpose", action="store_true", help="the variables run along the rows")
    reading("--encoding")
    reading("--sheet")
    reading("--missing", nargs="+", action="extend", default=[], metavar="TEXT", help="also means missing")
    reading("--type", dest="kinds", **named_values("COL=number|date|text", Kind))
    reading("--day-first", action="store_true", default=None, help="03/04/2024 is 3 April")
    reading("--month-first", action="store_false", default=None, dest="day_first", help="it is 4 March")


def check_usage(options: argparse.Namespace) -> None:
    """Raises InputError for what is wrong whatever the file holds."""
    if options.formula is not None and (options.model or options.degree is not None or options.no_intercept):
        raise InputError("--formula cannot be combined with --model, --degree or --no-intercept.")
    if options.degree is not None and options.model not in (None, "polynomial"):
        raise InputError("--degree needs --model polynomial.")
    if options.bounds and options.formula is None:
        raise InputError("--bounds needs --formula.")
    if options.predictions and not options.predict:
        raise InputError("--predictions needs --predict.")
    if options.loss_scale is not None and options.loss not in ("huber", "cauchy"):
        raise InputError("--loss-scale needs --loss huber or cauchy.")
    Experiment(Table("", ()), _model(options, ModelSpec("", ())), (), options.seed).model.check()


def read_options(options: argparse.Namespace) -> ReadOptions:
    given = {part.name: getattr(options, part.name) for part in fields(ReadOptions) if part.name in options}
    return replace(ReadOptions(**given), missing=tuple(options.missing), kinds=dict(options.kinds))


def experiment_of(options: argparse.Namespace, table: Table) -> tuple[Experiment, list[Note]]:
    """Also notes on the options that this solver has no use for."""
    model = _model(options, default_model(table, options.target, options.features))
    solver = options.solver or default_solver(model, table)
    given = {name: getattr(options, name) for name in solver_settings() if name in options}
    known = {setting.name for setting in SOLVERS[solver].Settings.describe()}
    run = RunSpec.of(solver, **{name: value for name, value in given.items() if name in known})
    run = run.started_at(given["begin_at"]) if "begin_at" in given else run
    unused = [solver_settings()[name].label for name in given if name not in known]
    if options.start and not (model.starts or run.takes_start):
        unused.append(solver_settings()["begin"].label)
    note = Note("{solver} has no use for: {settings}.", solver=run.kind.title, settings=unused)
    return Experiment(table, model, (run,), options.seed), [note] if unused else []


def _model(options: argparse.Namespace, columns: ModelSpec) -> ModelSpec:
    typed = options.formula is not None
    return replace(
        columns,
        family="formula"
        if typed
        else options.model or ("linear" if options.degree is None else "polynomial"),
        degree=columns.degree if options.degree is None else options.degree,
        intercept=not options.no_intercept,
        formula=options.formula or "",
        starts=dict(options.start) if typed else {},
        bounds=dict(options.bounds),
        loss=options.loss,
        loss_scale=options.loss_scale,
        holdout=options.holdout,
    )


def _checked(parse: Callable[[str], T]) -> Callable[[str], T]:
    def checked(text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def named_values(form: str, parse: Callable[[str], object]) -> dict[str, Any]:
    """What argparse needs for an option that takes NAME=VALUE pairs."""

    def pair(text: str) -> tuple[str, object]:
        name, _, value = text.rpartition("=")
        try:
            if name:
                return name.strip(), parse(value)
        except (InputError, ValueError):
            pass
        raise argparse.ArgumentTypeError(f"write {form}, not {text!r}")

    return {"nargs": "+", "action": "extend", "default": [], "type": pair, "metavar": form}


def _bounds(text: str) -> tuple[float, float]:
    low, high = map(parse_number, text.split(":"))
    return low, high

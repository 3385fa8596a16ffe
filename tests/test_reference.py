"""Files from outside the project, with fits computed elsewhere. No other module reads them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from benchmarks import nist
from engine.cli import run_command
from engine.data.read.reader import read_file
from engine.data.table import Kind
from engine.running.build import build_problem
from engine.running.experiment import RunSpec, default_model
from engine.running.run import run_to_end
from engine.solvers.registry import SOLVERS

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
if not DATA.is_dir():
    pytest.skip("the reference data in ../shared/data is not here", allow_module_level=True)

EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
MISREAD = json.loads((DATA / "misread" / "cases.json").read_text(encoding="utf-8"))
CURVES = json.loads((DATA / "curves" / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_real_and_awkward_files_give_their_fit(case, capsys):
    assert run_command(["fit", str(DATA / case["file"]), *case["args"], "--json"]) == 0
    fit = json.loads(capsys.readouterr().out)
    assert fit["rows_used"] == case["rows_used"]
    assert fit["intercept"] == pytest.approx(case["intercept"], rel=1e-8)
    assert list(fit["coefficients"].values()) == pytest.approx(case["slopes"], rel=1e-8)


def test_real_and_awkward_files_give_their_fit_when_dropped_on_the_window(user):
    for case in EXPECTED:
        user.document.give_up()
        user.drop(DATA / case["file"])
        table, (_, target, _, *features) = user.document.experiment.table, case["args"]
        assert table.name == Path(case["file"]).name
        user.choose("Target", table.column(target).name)
        user.setup.edit_model(features=tuple(table.column(name).name for name in features))
        user.settle()
        fit = user.player.problem.optimum.coefficients
        assert fit == pytest.approx([case["intercept"], *case["slopes"]], rel=1e-8), case["file"]


def assert_holds(case, target, rows_used, coefficients, notes):
    assert (target, rows_used) == (case.get("target", target), case.get("rows_used", rows_used))
    assert case.get("says", "") in notes
    if "slopes" in case:
        assert coefficients == pytest.approx([case["intercept"], *case["slopes"]], rel=1e-8)


@pytest.mark.parametrize("case", MISREAD, ids=lambda case: case["file"])
def test_files_that_are_easily_misread_give_their_fit(case, capsys):
    status = run_command(["fit", str(DATA / "misread" / case["file"]), *case["args"], "--json"])
    printed = capsys.readouterr()
    if status and "or" in case:
        assert printed.err.startswith("fitscope: ")
        return
    fit = json.loads(printed.out)
    coefficients = [fit["intercept"], *fit["coefficients"].values()]
    assert_holds(case, fit["target"], fit["rows_used"], coefficients, " ".join(fit["notes"]))


def test_files_that_are_easily_misread_give_their_fit_in_the_window(user):
    for case in MISREAD:
        user.document.give_up()
        user.drop(DATA / "misread" / case["file"])
        if "or" in case and user.document.experiment.table.name != case["file"]:
            assert user.state.notice.bad
            continue
        options = {name: values for name, *values in map(str.split, " ".join(case["args"]).split("--")[1:])}
        if "type" in options:
            column, kind = options["type"][0].split("=")
            user.press("Change…")
            dialog = user.window.findChild(QDialog)
            user.choose("Column", column, dialog)
            user.choose("Its type", Kind(kind), dialog)
            user.press("Read again", dialog)
        table = user.document.experiment.table
        assert table.name == case["file"]
        if options:
            user.choose("Target", table.column(*options["target"]).name)
            user.setup.edit_model(features=tuple(table.column(name).name for name in options["features"]))
            user.settle()
        problem = user.player.problem
        assert_holds(
            case, problem.target.name, problem.rows_used, problem.optimum.coefficients, user.text_on_show()
        )


def test_all_eight_solvers_fit_the_california_file_in_the_window(user):
    user.drop(DATA / "real" / "california_housing.csv")
    user.only(*list(SOLVERS)[:8])
    user.finish()
    assert [row["Why it stopped"].split()[0] for row in user.results()] == ["converged"] * 8


@pytest.mark.parametrize("path", sorted(DATA.glob("nist-linear/*.dat")), ids=lambda path: path.stem)
def test_nist_linear_has_13_digits(path):
    case = nist.linear_case(path)
    assert case.digits(nist.fitscope(case)) >= 13


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("path", sorted(DATA.glob("nist-nonlinear/*.dat")), ids=lambda path: path.stem)
def test_nist_nonlinear_has_6_digits(path, start):
    case = nist.nonlinear_cases(path)[start]
    assert case.digits(nist.fitscope(case)) >= 6


@pytest.mark.parametrize("path", sorted(DATA.glob("nist-nonlinear/*.dat")), ids=lambda path: path.stem)
def test_nist_nonlinear_needs_no_start(path):
    case = nist.nonlinear_cases(path)[0]
    assert nist.finds_least_squares(case)


@pytest.mark.parametrize("case", CURVES, ids=lambda case: case["file"])
def test_curves_get_their_best_fit_in_its_usual_form(case, capsys):
    assert (
        run_command(["fit", str(DATA / "curves" / case["file"]), "--formula", case["formula"], "--json"]) == 0
    )
    fit = json.loads(capsys.readouterr().out)
    assert (fit["status"], fit["mse"]) == ("converged", pytest.approx(case["mse"], rel=1e-6))
    assert fit["coefficients"] == pytest.approx(case["parameters"], rel=1e-3)


@pytest.mark.parametrize("solver", ["sgd", "minibatch-gd"])
def test_small_batches_find_the_slope_of_wages(solver, capsys):
    run_command(["fit", str(DATA / "curves" / "wages.csv"), "--solver", solver, "--json"])
    # Its standard error is 1.83.
    assert json.loads(capsys.readouterr().out)["coefficients"]["hours"] == pytest.approx(-0.532, abs=1.83 / 4)


@pytest.mark.parametrize(
    ("file", "target", "degree"),
    [
        ("california_housing.csv", "median_house_value", 1),
        ("california_housing.csv", "median_house_value", 3),
        ("winequality-red.csv", "quality", 1),
    ],
)
def test_every_solver_converges_on_real_data_by_default(file, target, degree):
    table = read_file(DATA / "real" / file).table
    problem = build_problem(table, replace(default_model(table, target), family="polynomial", degree=degree))
    assert len(problem.features) >= 8
    outcomes = {solver: run_to_end(problem, RunSpec.of(solver)).outcome.status for solver in SOLVERS}
    assert outcomes == dict.fromkeys(SOLVERS, "converged")

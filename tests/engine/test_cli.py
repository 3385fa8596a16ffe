import csv
import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.cli import run_command
from engine.solvers.registry import SOLVERS

ROOT = Path(__file__).parents[2]
X, Y = np.arange(1.0, 14, 2), np.array([100.0, 111, 130, 144, 149, 166, 179])
SLOPE, INTERCEPT = np.polyfit(X, Y, 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("seven.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))


@pytest.fixture
def command(capsys):
    def command(line):
        try:
            status = run_command(shlex.split(line))
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def fit(command):
    def fit(options="", file="seven.csv", status=0):
        actual, out, err = command(f"fit {file} --json {options}")
        assert (actual, err) == (status, "")
        return json.loads(out, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))

    return fit


def test_the_default_fit(fit):
    report = fit()
    counts = {
        "solver": "least-squares",
        "status": "converged",
        "steps": 1,
        "rows_used": 7,
        "rows_left_out": 0,
    }
    assert counts.items() <= report.items()
    assert (report["intercept"], report["coefficients"]["x"]) == pytest.approx((INTERCEPT, SLOPE))
    assert report["mse"] == pytest.approx(np.mean((INTERCEPT + SLOPE * X - Y) ** 2))
    assert report["r2"] == pytest.approx(np.corrcoef(X, Y)[0, 1] ** 2)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_converges_and_its_saved_lesson_replays(fit, command, solver):
    report = fit(f"--solver {solver} --seed 4 --save run.fitscope")
    assert report["status"] == "converged"
    assert report["mse"] <= 7.2449 * (1.01 if "epochs" in report else 1.001)
    Path("seven.csv").unlink()
    status, out, _ = command("replay run.fitscope")
    (row,) = csv.DictReader(out.splitlines())
    assert (status, float(row["MSE"]), int(row["Steps"])) == (0, report["mse"], report["steps"])


def test_one_step_by_hand(fit):
    report = fit("--solver batch-gd --rate 0.01 --no-scale --steps 1")
    assert (report["status"], report["steps"]) == ("step-limit", 1)
    assert (report["intercept"], report["coefficients"]["x"]) == pytest.approx((Y.mean() / 100, X @ Y / 700))


@pytest.mark.parametrize("rate", ["0.031", "1e100 --start x=1e100"])
def test_divergence_still_prints_and_saves(fit, command, rate):
    options = f"--solver batch-gd --no-scale --rate {rate} --stats --at x=1 --report r.html --history h.csv"
    assert fit(options, status=1)["status"] == "diverged"
    status, out, _ = command(f"fit seven.csv {options}")
    assert (status, out.split()[0]) == (1, "Solver")
    assert Path("r.html").exists()


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        ("--model polynomial --degree 3", {"x": X, "x^2": X**2, "x^3": X**3}),
        ("--model hyperbola", {"1/x": 1 / X}),
    ],
)
def test_curved_models(fit, options, columns):
    report = fit(options)
    assert [*report["coefficients"]] == [*columns]
    expected = np.linalg.lstsq(np.column_stack([np.ones(7), *columns.values()]), Y)[0]
    assert [report["intercept"], *report["coefficients"].values()] == pytest.approx(expected)


def test_no_intercept_formula_and_loss(fit):
    assert fit("--no-intercept")["coefficients"]["x"] == pytest.approx(X @ Y / (X @ X))
    report = fit("--formula 'a + b*x' --start a=-1 b=2")
    assert (report["solver"], report["intercept"]) == ("lm", None)
    assert report["coefficients"] == pytest.approx({"a": INTERCEPT, "b": SLOPE})
    assert fit("--loss huber --loss-scale 100")["coefficients"]["x"] == pytest.approx(SLOPE)


def test_columns_by_name_before_number_and_in_the_order_given(fit):
    Path("t.csv").write_text("面积,1,c\n1,2,4\n2,1,5\n3,5,11\n4,2,10\n5,,1\n", "utf-8")
    report = fit("--target 3 --features 1 面积", "t.csv")
    assert [*report["coefficients"]] == ["1", "面积"]
    assert [*report["coefficients"].values()] == pytest.approx([1, 2])
    assert (report["rows_used"], report["rows_left_out"]) == (4, 1)


def test_undefined_figures_are_null(fit):
    Path("flat.csv").write_text("x,y\n1,5\n2,5\n3,5\n")
    report = fit("--stats --at x=2", "flat.csv")
    assert report["r2"] is report["adjusted_r2"] is report["estimates"][0]["t"] is None


def test_predictions(fit):
    (typed,) = fit("--at x=20")["predictions"]
    assert (typed["value"], typed["extrapolates"]) == (pytest.approx(INTERCEPT + 20 * SLOPE), True)
    Path("new.csv").write_text("who,x\nA,20\nB,\n")
    first, second = fit("--predict new.csv")["predictions"]
    assert (first, second["value"]) == (pytest.approx(typed), None)
    assert "predictions" not in fit("--predict new.csv --predictions out.csv")
    who, _, value, *_ = Path("out.csv").read_text("utf-8").splitlines()[1].split(",")
    assert (who, float(value)) == ("A", first["value"])


def test_the_summary_is_readable_and_sends_the_terminal_no_commands(command):
    Path("t.csv").write_text(Path("seven.csv").read_text().replace("x", "x\x1b[2J"))
    status, out, _ = command("fit t.csv --stats")
    assert (status, out[:20]) == (0, "y = 94.107 + 6.5357·")
    assert "\x1b" not in out + command("fit t.csv --target absent")[2]


@pytest.mark.parametrize(
    "line",
    [
        "fit absent.csv",
        "fit .",
        "fit a.fitscope",
        "fit seven.csv --target absent",
        "fit seven.csv --target y --features y",
        "fit seven.csv --formula a*",
        "fit seven.csv --formula a*x --start b=1",
        "fit seven.csv --loss huber --solver least-squares",
        "fit seven.csv --at x=many",
        "fit seven.csv --encoding klingon",
        "fit seven.csv --save absent/a.fitscope",
        "fit seven.csv --save a --script a",
        *(f"fit seven.csv --{option} ./seven.csv" for option in ("save", "script", "report", "history")),
        "fit seven.csv --predict seven.csv --predictions seven.csv",
        "replay .",
        "replay *.csv --output seven.csv",
        "replay seven.csv --output seven.csv",
        "replay . --output a.fitscope",
    ],
)
def test_unusable_input_gets_one_line_and_changes_nothing(command, line):
    before = Path("seven.csv").read_bytes()
    status, out, err = command(line)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"seven.csv": before}


@pytest.mark.parametrize(
    "options",
    [
        "--solver magic",
        "--rate -1",
        "--rate nan",
        "--steps 1.5",
        "--seed -1",
        "--degree 99",
        "--holdout 1",
        "--model hyperbola --degree 2",
        "--formula a*x --no-intercept",
        "--start a",
        "--loss-scale 2",
        "--predictions out.csv",
        "--at x=1 --predict seven.csv",
    ],
)
def test_wrong_usage(command, options):
    assert command(f"fit seven.csv {options}")[:2] == (2, "")


def test_replay_goes_on_past_a_damaged_file(fit, command):
    Path("a.fitscope").write_bytes(b"PK")
    fit("--save b.fitscope")
    status, out, err = command("replay .")
    assert [row["Outcome"] for row in csv.DictReader(out.splitlines())] == ["unreadable", "converged"]
    assert (status, err) == (1, "fitscope: These files could not be read: a.fitscope.\n")
    assert command("replay b.fitscope --output marks.csv") == (0, "", "")
    assert Path("marks.csv").read_text("utf-8").startswith("\ufeffFile,")


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("*.fitscope", ["a.fitscope", "b1.fitscope"]),
        ("?.fitscope", ["a.fitscope"]),
        ("'class [2]/*.fitscope'", ["李雷.fitscope"]),
        ("class*", ["李雷.fitscope"]),
    ],
)
def test_replay_expands_the_wildcards_that_the_shell_did_not(fit, command, pattern, found):
    Path("class [2]").mkdir()
    for name in ("b1", "a", "class [2]/李雷"):
        fit(f"--save '{name}.fitscope'")
    status, out, _ = command(f"replay {pattern}")
    assert (status, [Path(row["File"]).name for row in csv.DictReader(out.splitlines())]) == (0, found)


def test_a_wildcard_that_matches_nothing_is_named(command):
    status, out, err = command("replay *.fitscope")
    assert (status, err) == (1, "fitscope: These files could not be read: *.fitscope.\n")
    assert "There is no file" in out


@pytest.mark.parametrize(
    ("options", "unwanted"),
    [
        ("", {"scipy", "sko", "PIL", "msgspec", "contourpy", "python_calamine", "pyreadstat"}),
        ("--save a.fitscope --script a.py --report a.html --history a.csv", set()),
    ],
)
def test_fit_imports_no_qt_and_nothing_that_it_does_not_need(options, unwanted):
    line = [sys.executable, "-X", "importtime", ROOT / "main.py", "fit", "seven.csv", *options.split()]
    listing = subprocess.run(line, capture_output=True, check=True, encoding="utf-8").stderr
    imported = {line.split("|")[-1].strip().split(".")[0] for line in listing.splitlines()}
    assert "numpy" in imported
    assert not imported & {"PySide6", "pyqtgraph", "gui", *unwanted}


def test_a_formula_is_shown_as_understood_or_refused_with_a_correction(fit, command):
    report = fit("--formula 'a + b*log(2x)'")
    assert report["solver"] == "least-squares"
    assert "ln(2*x)" in report["equation"]
    assert "The formula is read as a + b*ln(2*x). Columns: x. Parameters: a, b." in report["notes"]
    assert fit("--formula 'a + b*x' --start b=3")["solver"] == "lm"
    status, _, error = command("fit seven.csv --formula 'a + bX'")
    assert (status, "Did you mean a + b*x ?" in error) == (1, True)


def test_a_range_is_read_and_a_bad_one_is_wrong_usage(fit, command):
    report = fit("--range a1:b5")
    assert report["coefficients"]["x"] == pytest.approx(np.polyfit(X[:4], Y[:4], 1)[0])
    status, _, err = command("fit seven.csv --range B5:A1")
    assert (status, "not a range" in err) == (2, True)


def test_a_sideways_table_names_the_option_that_turns_it(fit, command):
    Path("across.csv").write_text(f"x,{','.join(map(str, X))}\ny,{','.join(map(str, Y))}\n")
    assert "--transpose" in fit(file="across.csv")["notes"][0]
    assert "--transpose" in command("fit across.csv --target y")[2]
    assert fit("--transpose", "across.csv")["coefficients"] == {"x": pytest.approx(SLOPE)}
    Path("one.csv").write_text("item,2021,2022,2023\nincome,5,7,8\n")
    assert "--transpose" in command("fit one.csv")[2]


def test_malformed_lines_count_as_left_out(fit):
    Path("torn.csv").write_text("x,y\n1,2\n2,\n3,1,200\n4,7\n5,9\n")
    report = fit(file="torn.csv")
    assert (report["rows_used"], report["rows_left_out"]) == (3, 2)

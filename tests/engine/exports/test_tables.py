import csv
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.prediction import predict, table_inputs
from engine.analysis.results import Results
from engine.analysis.statistics import fit_of
from engine.data.samples import points
from engine.data.table import Column, Kind, Table
from engine.exports.tables import save_history, save_predictions, save_results
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec, sample_experiment
from engine.running.history import History
from tests.engine.problems import finish, run_experiment

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(1)", "\t=1", " \r=1", "＝1"]


def read(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, strict=True))


def test_results_keep_every_digit_and_sign(tmp_path):
    table = Table("t", (Column("=面积", np.arange(1.0, 6)), Column("y", np.array([2.0, 4, 5, 4, 5]) / -7)))
    runs = (
        RunSpec.of("least-squares"),
        RunSpec.of("batch-gd", rate=1e100, begin="typed", begin_at=(1e100,) * 2),
    )
    experiment = Experiment(table, ModelSpec("y", ("=面积",)), runs)
    problem, histories = run_experiment(experiment)
    histories.append(History(RunSpec.of("pso")))
    save_results(
        Results(experiment, problem),
        histories,
        tmp_path / "r.csv",
        lambda text: text.replace("Outcome", "结果"),
    )
    exact, wild, waiting = rows = read(tmp_path / "r.csv")
    assert [row["结果"] for row in rows] == ["converged", "diverged", "not finished"]
    assert float(exact["'=面积"]) == pytest.approx(-0.6 / 7, rel=1e-15)
    assert float(exact["R²"]) == pytest.approx(0.6)
    assert wild["MSE"] == waiting["MSE"] == ""


def test_history_matches_a_step_by_hand(tmp_path):
    run = RunSpec.of("batch-gd", rate=0.01, scale=False, steps=3)
    experiment = replace(sample_experiment("seven"), runs=(run,))
    problem, histories = run_experiment(experiment)
    save_history(Results(experiment, problem), histories, tmp_path / "h.csv")
    rows = read(tmp_path / "h.csv")
    assert [(row["Step number"], row["Rows read"]) for row in rows] == [
        (str(n), str(7 * n)) for n in range(4)
    ]
    assert [float(rows[1][name]) for name in ("intercept", "x")] == pytest.approx([9.79 / 7, 75.85 / 7])


def test_predictions_stand_beside_the_users_cells(tmp_path):
    problem = Experiment(points("t", range(1, 6), [2, 4, 5, 4, 5]), ModelSpec("y", ("x",)), ()).problem()
    labels = [*FORMULAS, 'a,"b"\n东', "a;=1"]
    new = Table(
        "new",
        (
            Column("x", np.array([3, -10, np.nan, np.nan, *[0.1 + 0.2] * 6]), unreadable={2: "=A1"}),
            Column("@note", np.array([*range(9), np.nan]), Kind.TEXT, labels=labels),
            Column("day", np.array([19_000, 19_000.5, *[np.nan] * 8]), Kind.DATE),
        ),
    )
    predictions = predict(problem, fit_of(finish(problem, "least-squares")), table_inputs(problem, new))
    save_predictions(new, predictions, problem, tmp_path / "p.csv")
    rows = read(tmp_path / "p.csv")
    assert [row["x"] for row in rows[:5]] == ["3.0", "-10.0", "'=A1", "", "0.30000000000000004"]
    assert [row["'@note"] for row in rows] == [*("'" + text for text in FORMULAS), 'a,"b"\n东', "a;'=1", ""]
    assert [row["day"] for row in rows[:3]] == ["2022-01-08", "2022-01-08 12:00:00", ""]
    assert [float(row["Predicted y"]) for row in rows[:2]] == pytest.approx([4, -3.8])
    assert float(rows[0]["95% high"]) == pytest.approx(4 + 3.182446 * np.sqrt(0.8 * (1 + 1 / 5)))
    assert [row["Extrapolates"] for row in rows[:2]] == ["no", "yes"]
    assert rows[2]["Predicted y"] == ""

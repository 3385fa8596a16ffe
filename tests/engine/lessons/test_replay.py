import csv
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from engine.core import Cancelled, InputError
from engine.data.edits import move_row
from engine.lessons.file import save_lesson
from engine.lessons.lesson import Lesson
from engine.marking import ROW_HEADINGS, Row, replay, save_replay
from engine.running.experiment import RunSpec, sample_experiment
from engine.views.hand import Drawing

SEVEN = sample_experiment("seven", ["least-squares"])


def hand_in(path, student="", answer="", **changes):
    path.parent.mkdir(exist_ok=True)
    save_lesson(Lesson(replace(SEVEN, **changes), student=student, answer=answer), path)


def test_a_class_is_marked_in_one_table(tmp_path):
    hand_in(tmp_path / "a.fitscope", "李雷", "=1+1", runs=(*SEVEN.runs, RunSpec.of("batch-gd", rate=3.0)))
    (tmp_path / "b.fitscope").write_text("not a lesson")
    hand_in(tmp_path / "c" / "work.FITSCOPE", table=replace(SEVEN.table, name="renamed"))
    hand_in(tmp_path / "d.fitscope", table=move_row(SEVEN.table, 0, {"y": 100.000001}))
    hand_in(tmp_path / "e.fitscope", "Eve", model=replace(SEVEN.model, family="formula", formula="a*"))
    hand_in(tmp_path / "f.fitscope", model=replace(SEVEN.model, loss="huber"))
    for stray in ("._a.fitscope", "notes.txt"):
        (tmp_path / stray).touch()

    save_replay(replay([tmp_path]), tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        exact, wild, damaged, renamed, edited, mistyped, robust = rows = list(csv.DictReader(stream))
    assert len(ROW_HEADINGS) == len(Row._fields)
    outcomes = ["converged", "diverged", "unreadable", "converged", "converged", "cannot run", "cannot run"]
    assert [row["Outcome"] for row in rows] == outcomes
    assert (exact["Student"], exact["Answer"], wild["Settings"]) == ("李雷", "'=1+1", "rate=3.0")
    assert float(exact["MSE"]) == pytest.approx(7.2449, abs=1e-4)
    assert exact["Coefficients"].startswith("intercept=94.1071")
    assert "damaged" in damaged["Remark"]
    assert renamed["File"] == "c/work.FITSCOPE"
    assert exact["Fingerprint"] == renamed["Fingerprint"] != edited["Fingerprint"]
    assert (mistyped["Student"], robust["Model"]) == ("Eve", "y ~ x; loss=huber")


def test_the_test_mse_is_marked(tmp_path):
    model = replace(SEVEN.model, holdout=0.3)
    experiment = replace(SEVEN, model=model)
    save_lesson(Lesson(experiment, drawing=Drawing(("x", "y"), 90, 7, (0, 1))), tmp_path / "a.fitscope")
    by_hand, exact = replay([tmp_path])
    problem = experiment.problem()
    x, y = problem.test.inputs["x"], problem.test.y
    line = np.polyfit(problem.train.inputs["x"], problem.train.y, 1)
    assert exact.test_mse == pytest.approx(np.mean((np.polyval(line, x) - y) ** 2))
    assert by_hand.test_mse == pytest.approx(np.mean((90 + 7 * x - y) ** 2))


def test_an_endless_run_does_not_hold_up_the_rest(tmp_path, monkeypatch):
    # A second passes at each look at the clock.
    monkeypatch.setattr("engine.marking.time", SimpleNamespace(monotonic=count().__next__))
    endless = RunSpec.of("batch-gd", rate=1e-30, steps=10**9, epsilon=0.0)
    hand_in(tmp_path / "a.fitscope", runs=(endless, *SEVEN.runs))
    assert [str(row.outcome) for row in replay([tmp_path], seconds=5)] == ["not finished", "converged"]


def test_replay_can_be_cancelled(tmp_path):
    calls = []

    def cancel_inside_a_file(share):
        calls.append(share)
        if len(calls) == 2:
            raise Cancelled

    hand_in(tmp_path / "a.fitscope")
    with pytest.raises(Cancelled):
        replay([tmp_path], cancel_inside_a_file)


def test_an_empty_folder_says_so(tmp_path):
    with pytest.raises(InputError, match="No lesson files"):
        replay([tmp_path])

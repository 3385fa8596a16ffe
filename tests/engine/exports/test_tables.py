import csv
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
import xlsxwriter

from engine.analysis.new_rows import read_new_rows
from engine.analysis.prediction import predict, table_inputs
from engine.analysis.results import Results
from engine.analysis.statistics import fit_of
from engine.data.options import ReadOptions
from engine.data.samples import points
from engine.data.table import Column, Kind, Table
from engine.exports.spreadsheet import harmless
from engine.exports.tables import save_history, save_predictions, save_results
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec, sample_experiment
from engine.running.history import History
from tests.engine.problems import finish, problem_of, run_experiment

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


def predicted(path, problem=None):
    """The rows of the predictions file for this file of new rows, without the intervals and what follows."""
    problem = problem or problem_of([2, 4, 6, 8], [1, 2, 3, 4])
    table = read_new_rows(path, problem, ReadOptions())
    predictions = predict(problem, fit_of(finish(problem, "least-squares")), table_inputs(problem, table))
    save_predictions(table, predictions, problem, path.with_name("out.csv"))
    with path.with_name("out.csv").open(encoding="utf-8-sig", newline="") as stream:
        top, *rows = csv.reader(stream, strict=True)
    return [top[:-5], *(row[:-5] for row in rows)], [float(row[-5] or "nan") for row in rows]


def written(folder, rows, **dialect):
    with (folder / "new.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, **dialect).writerows(rows)
    return folder / "new.csv"


NEW_ROWS = [
    ["code", "id", "x", "day", "area", "region", "ratio", "change", "remark"],
    [
        "00123",
        "110101199003074518",
        "1.50",
        "5 Mar 2024",
        "76.76平米",
        "NA",
        "0.12345678901234567890",
        "-5",
        "a,b",
    ],
    [
        "00007",
        "110101199003074519",
        "2",
        "6 Mar 2024",
        "80㎡",
        "north",
        "1e3",
        "-1,200.50",
        'say "hi"\nagain',
    ],
    ["", "110101199003074520", "NA", "", "?", "North", "1.10", "-", "尾 "],
    ["04000", "110101199003074521", "-3", "8 Mar 2024", "90平米", "null", "2.", "-3.5%", "true"],
]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_cells_come_out_as_they_went_in(tmp_path, delimiter):
    rows, values = predicted(written(tmp_path, NEW_ROWS, delimiter=delimiter))
    assert rows == NEW_ROWS
    assert values == pytest.approx([3, 4, np.nan, -6], nan_ok=True)


def test_cells_of_a_workbook_come_out_as_they_went_in(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "new.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "count", "day", "moment", "area", "code", "id", "region"])
        sheet.write_row(1, 0, [1.234, 12, datetime(2024, 3, 5), datetime(2024, 3, 5), "76.76平米"])
        sheet.write_row(2, 0, [-2, 0.1234567890123, datetime(2024, 3, 6), datetime(2024, 3, 6, 12), "80㎡"])
        texts = [["00123", "110101199003074518", "NA"], ["00007", "110101199003074519", "null"]]
        for row, cells in enumerate(texts, 1):
            sheet.write_row(row, 5, cells)
    rows, values = predicted(tmp_path / "new.xlsx")
    assert rows[1:] == [
        ["1.234", "12", "2024-03-05", "2024-03-05 00:00:00", "76.76平米", *texts[0]],
        ["-2", "0.1234567890123", "2024-03-06", "2024-03-06 12:00:00", "80㎡", *texts[1]],
    ]
    assert values == pytest.approx([2.468, -4])


def test_a_workbook_keeps_the_zeros_that_it_shows_and_its_other_cells_unchanged(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "new.xlsx") as book:
        sheet, padded = book.add_worksheet(), book.add_format({"num_format": "00000"})
        sheet.write_row("B3", ["code", "x", "sold", "mixed"])
        sheet.write_row("C4", [2, True, 1.234])
        sheet.write_row("C5", [3, False, "none yet"])
        sheet.write_column("B4", [123, 7], padded)
        sheet.write("C5", 3, padded)
    rows, values = predicted(tmp_path / "new.xlsx")
    assert rows[1:] == [["00123", "2", "TRUE", "1.234"], ["00007", "00003", "FALSE", "none yet"]]
    assert values == pytest.approx([4, 6])


def test_each_prediction_stays_beside_its_row_among_lines_that_are_no_rows(tmp_path):
    text = "New flats\n\ncode;x\n01;1,5\n\n02;2;7;8\n03;NA\nNA;NA\nSubtotal;1,5\n04;4\nTotal;5,5\n"
    (tmp_path / "new.csv").write_text(text, encoding="utf-8")
    rows, values = predicted(tmp_path / "new.csv")
    assert rows == [["code", "x"], ["01", "1,5"], ["03", "NA"], ["NA", "NA"], ["04", "4"]]
    assert values == pytest.approx([3, np.nan, np.nan, 8], nan_ok=True)


@pytest.mark.parametrize(("labels", "cells"), [(["EU", "NA"], ["NA", "eu"]), (["01", "2"], ["2", "01"])])
def test_new_categories_are_read_as_the_fitted_ones(tmp_path, labels, cells):
    problem = problem_of([1, 5, 3, 7], labels * 2)
    path = written(tmp_path, [["n", "x"], [1, cells[0]], [2, cells[1]]])
    assert predicted(path, problem)[1] == pytest.approx([6, 2])


def test_passed_text_is_no_formula_and_a_negative_number_stays_a_number(tmp_path):
    formulas = [*FORMULAS[:4], "-1+1", "-2*A1", "-3/pi", "+1+cmd|' /C calc'!A0", "-1 SUM(A1)", "-inf"]
    numbers = ["-5", "+5", "-.5", "-1.5E-3", "-1 234,5", "-$3", "-4 €", "-3 °C", "-9.8 m/s²", "-2万", "--"]
    cells = [*formulas, "-5;=1", *numbers]
    safe = [*("'" + text for text in formulas), "'-5;'=1", *numbers]
    rows, _ = predicted(written(tmp_path, [["x", "=note"], *enumerate(cells)], quoting=csv.QUOTE_ALL))
    assert [row[1] for row in rows] == ["'=note", *safe]
    assert [harmless(cell, str) for cell in cells] == safe

from dataclasses import replace

import pytest

from engine.data.edits import add_row, delete_rows, move_row
from engine.data.options import ReadOptions
from engine.data.pasting import type_cell
from engine.data.ranges import CellRange
from engine.data.read.reader import read_text
from engine.data.table import Kind
from engine.lessons.lesson import Lesson
from engine.lessons.rereading import reread
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec
from engine.views.hand import Drawing

TEXT = "1;7;a;10\n2;7;b;20\n2;7;b;20\n3;8;a;-9\n4;9;c;40\n5;9;c;50\n"
BEFORE = read_text(TEXT, "t", ReadOptions(header_row=0))
STARTED = RunSpec.of("batch-gd", rate=0.5).started_at((1, 2))


def edited():
    table = type_cell(move_row(BEFORE.table, 2, {"D": 0.1 + 0.2}), 3, 2, "new")
    return add_row(delete_rows(table, [4]), {"A": 6, "D": 60})


def lesson_with(table):
    model = ModelSpec("D", ("A",), "polynomial", 3, loss="huber", holdout=0.2)
    drawing = Drawing(("A", "D"), 1, 2, (1, 5))
    return Lesson(Experiment(table, model, (STARTED,), 5), STARTED, along="A", drawing=drawing, notes="Try")


def lines(lesson):
    table = lesson.experiment.table
    return [";".join(column.text(row) for column in table.columns) for row in range(table.row_count)]


def test_edits_stay_in_their_cells_when_values_are_understood_otherwise():
    after = read_text(TEXT, "t", ReadOptions(header_row=0, missing=("-9",), kinds={"A": Kind.TEXT}))
    lesson, whole = reread(lesson_with(edited()), BEFORE, after)
    assert lines(lesson) == ["1;7;a;10", "2;7;b;20", "2;7;b;0.3", "3;8;new;", "5;9;c;50", "6;;;60"]
    assert (whole, lesson.experiment.table.column("D").values[2]) == (True, 0.1 + 0.2)


def test_edits_follow_their_rows_and_the_model_its_columns_when_the_names_row_changes():
    after = read_text(TEXT, "t", ReadOptions(header_row=1))
    lesson, whole = reread(lesson_with(edited()), BEFORE, after)
    assert (whole, lines(lesson)) == (True, ["2;7;b;20", "2;7;b;0.3", "3;8;new;-9", "5;9;c;50", "6;;;60"])
    assert lesson.experiment.model == ModelSpec("10", ("1",), "polynomial", 3, loss="huber", holdout=0.2)
    assert (lesson.along, lesson.drawing.axes, lesson.experiment.runs) == ("1", ("1", "10"), (STARTED,))
    back, whole = reread(lesson, after, BEFORE)
    assert (whole, lines(back)) == (True, lines(lesson_with(edited())))


@pytest.mark.parametrize("missing", [(), ("none",)])
def test_edits_follow_their_rows_in_a_file_that_has_been_sorted_since(missing):
    after = read_text("\n".join(TEXT.splitlines()[::-1]), "t", ReadOptions(header_row=0, missing=missing))
    lesson, whole = reread(lesson_with(edited()), BEFORE, after)
    assert (whole, lines(lesson)) == (
        True,
        ["5;9;c;50", "3;8;new;-9", "2;7;b;20", "2;7;b;0.3", "1;7;a;10", "6;;;60"],
    )


@pytest.mark.parametrize("edit", [lambda t: move_row(t, 0, {"D": 1}), lambda t: delete_rows(t, [0])])
def test_an_edit_of_a_row_that_has_gone_is_reported(edit):
    after = read_text(TEXT, "t", ReadOptions(header_row=1))
    lesson, whole = reread(lesson_with(edit(BEFORE.table)), BEFORE, after)
    assert (whole, lines(lesson)) == (False, TEXT.splitlines()[1:])


@pytest.mark.parametrize("change", [{"sheet": "Class 2"}, {"transpose": True}])
def test_edits_never_land_in_other_cells_that_look_the_same(change):
    other = replace(BEFORE, detected=replace(BEFORE.detected, **change))
    lesson, whole = reread(lesson_with(edited()), BEFORE, other)
    assert (whole, lines(lesson)) == (False, TEXT.splitlines())


def test_other_columns_keep_the_shape_the_loss_and_the_settings_but_no_typed_start():
    after = read_text("u,v\n1,2\n2,5\n3,7\n", "t")
    lesson, _ = reread(lesson_with(BEFORE.table), BEFORE, after)
    assert lesson.experiment.model == ModelSpec("v", ("u",), "polynomial", 3, loss="huber", holdout=0.2)
    assert lesson.experiment.runs == (lesson.highlighted,) == (RunSpec.of("batch-gd", rate=0.5),)
    assert (lesson.notes, lesson.experiment.seed) == ("Try", 5)


@pytest.mark.parametrize("names", ["t,v,,load,stretch", "t,v,,t,v"])
def test_edits_never_land_in_the_table_beside_theirs(names):
    text = names + "\n0,0,,0,0\n1,2,,5,7\n2,4,,6,9\n"
    before, after = (read_text(text, "t", ReadOptions(cell_range=CellRange.parse(c))) for c in ("A:B", "D:E"))
    table = add_row(move_row(before.table, 0, {"v": 0.3}), {"t": 5, "v": 10})
    lesson, whole = reread(Lesson(Experiment(table, ModelSpec("v", ("t",)), ())), before, after)
    assert (whole, lines(lesson)) == (False, ["0;0", "5;7", "6;9"])


@pytest.mark.parametrize(("typed", "carried"), [("a*t+b*z", "a*A + b*B"), ("a*x^b", "a*x^b"), ("a*(", "a*(")])
def test_a_formula_follows_columns_that_get_other_names(typed, carried):
    before, after = (
        read_text("t,z,y\n1,5,2\n2,3,4\n3,8,7\n", "t", ReadOptions(header_row=n)) for n in (1, 0)
    )
    model = ModelSpec("y", ("t", "z"), "formula", formula=typed)
    lesson, _ = reread(Lesson(Experiment(before.table, model, ())), before, after)
    assert lesson.experiment.model.formula == carried

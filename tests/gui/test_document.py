"""The document and what edits it, with no window."""

from dataclasses import fields, replace
from pathlib import Path

import pytest

from engine.core import InputError
from engine.data.edits import move_row
from engine.lessons.file import LessonFile
from engine.lessons.lesson import Lesson, Stage
from engine.running.experiment import RunSpec, sample_experiment
from engine.views.hand import Drawing
from gui.state.document import Document, Source
from gui.state.setup import Setup
from gui.state.staging import Staging


@pytest.fixture
def document(qapp):
    return Document()


def seven(*solvers):
    return Lesson(sample_experiment("seven", solvers or ("least-squares", "pso")))


def solvers(document):
    return [run.solver for run in document.experiment.runs]


def test_only_a_real_change_is_announced(document):
    heard = []
    document.open(seven())
    document.edited.connect(lambda: heard.append(document.experiment.seed))
    for seed in (0, 5, 5):
        document.edit(seed=seed)
    assert heard == [5]


@pytest.mark.parametrize("file", [None, LessonFile(Path("a.fitscope"))])
def test_looking_is_work_only_in_a_lesson_file_and_turning_to_a_tab_never(document, file):
    setup, staging = Setup(document), Staging(document)
    document.open(seven(), file=file)
    staging.show_page("data")
    assert not document.unsaved
    for look in (
        lambda: staging.toggle_plot("cost"),
        lambda: staging.set_stage(log_scale=False),
        lambda: setup.tick(setup.drafts["sgd"], True),
        lambda: setup.select(setup.drafts["least-squares"]),
    ):
        look()
        assert document.unsaved == bool(file)
        document.undo()
        assert not document.unsaved


CHANGES = {
    "title": "A", "notes": "B", "student": "C", "answer": "D", "copying": True,
    "drawing": Drawing(("x", "y"), 1, 2, (3, 4)),
    "experiment": replace(sample_experiment("seven"), seed=4),
    "along": "x", "stage": Stage(("cost",)), "highlighted": RunSpec.of("least-squares"),
}  # fmt: skip


@pytest.mark.parametrize("field", [field.name for field in fields(Lesson)])
def test_whatever_a_lesson_stores_is_guarded_and_can_be_undone(document, field):
    document.open(lesson := seven(), file=LessonFile(Path("a.fitscope")))
    document.change(**{field: CHANGES[field]})
    assert document.unsaved
    document.undo()
    assert (document.lesson, document.unsaved) == (lesson, False)
    document.redo()
    assert getattr(document.lesson, field) == CHANGES[field]
    document.mark_saved(document.lesson, LessonFile(Path("b.fitscope")))
    assert (document.unsaved, document.path.name) == (False, "b.fitscope")


def test_reading_again_is_one_step_and_no_work_in_itself(document):
    first, second = Source(Path("one")), Source(Path("two"))
    document.open(seven(), first)
    document.reread(Lesson(sample_experiment("eight")), second)
    assert (document.source, document.unsaved) == (second, False)
    document.undo()
    assert (document.source, document.experiment.table.row_count, document.unsaved) == (first, 7, False)
    document.edit(seed=3)
    document.reread(Lesson(replace(sample_experiment("eight"), seed=3)), second)
    assert document.unsaved


def test_undo_passes_over_a_tab_and_a_look_around_keeps_redo(document):
    setup, staging = Setup(document), Staging(document)
    document.open(seven())
    document.edit(seed=3)
    staging.show_tab("statistics")
    document.undo()
    assert (document.experiment.seed, staging.stage.tab) == (0, "results")
    staging.toggle_plot("cost")
    setup.select(setup.drafts["sgd"])
    document.redo()
    assert document.experiment.seed == 3


def test_edits_of_a_large_table_are_forgotten_before_they_fill_the_memory(document, monkeypatch):
    monkeypatch.setattr("gui.state.undo.MOST_CELLS", 7 * 5)
    document.open(seven())
    for y in range(9):
        document.edit(table=move_row(document.experiment.table, 0, {"y": y}))
    for seed in range(1, 21):
        document.edit(seed=seed)
    assert len(document.steps.past) == 5 + 20


def test_views_meet_no_trace_of_the_previous_document(document):
    seen = []
    document.opened.connect(
        lambda: seen.append((setup.selected.solver, staging.filling, len(document.steps.past)))
    )
    setup, staging = Setup(document), Staging(document)
    document.open(seven())
    staging.fill_with("fit")
    document.edit(table=move_row(document.experiment.table, 0, {"y": 1.0}))
    document.open(seven("least-squares", "lm"))
    assert seen == [("pso", None, 0), ("lm", None, 0)]


def test_an_unticked_solver_keeps_its_settings(document):
    setup, swarm = Setup(document), RunSpec.of("pso", particles=9)
    document.open(seven())
    setup.replace_run(setup.selected, [swarm])
    setup.tick(swarm, False)
    setup.tick(setup.drafts["sgd"], True)
    assert (solvers(document), setup.drafts["pso"]) == (["least-squares", "sgd"], swarm)


def test_what_cannot_be_stored_changes_nothing(document):
    setup = Setup(document)
    document.open(seven("batch-gd"))
    before = document.lesson, setup.selected
    refusals = []
    document.refused.connect(lambda note: refusals.append(str(note)))
    setup.replace_run(setup.selected, [setup.selected.changed(rate=n + 1.0) for n in range(65)])
    assert refusals == ["An experiment may have 64 runs at most."]
    with pytest.raises(InputError, match="degree"):
        setup.edit_model(degree=99)
    assert (document.lesson, setup.selected) == before


def test_a_typed_start_belongs_to_descent_and_to_its_coefficients(document):
    setup = Setup(document)
    document.open(seven())
    setup.start_at({"intercept": 40.0, "x": 12.0})
    assert solvers(document) == ["least-squares", "batch-gd", "pso"]
    assert document.experiment.runs[1].settings.begin_at == (40, 12)
    setup.edit_model(holdout=0.2)
    assert document.experiment.runs[1].settings.begin == "typed"
    setup.edit_model(family="polynomial")
    assert document.experiment.runs[1] == setup.drafts["batch-gd"]


def test_a_formula_has_one_start_and_brings_a_solver_that_takes_it(document):
    setup = Setup(document)
    document.open(seven())
    setup.edit_model(family="formula", formula="a*x^b")
    setup.start_at({"a": 2.0, "b": 1.0})
    assert (solvers(document), document.experiment.model.starts) == (
        ["least-squares", "pso", "lm"],
        {"a": 2, "b": 1},
    )
    setup.tick(setup.drafts["lm"], False)
    setup.edit_model(formula="a*x")
    assert "lm" not in solvers(document)


def test_one_drag_is_one_undo_and_a_new_edit_ends_redo(document):
    document.open(seven())

    def move(y):
        document.edit("drag", table=move_row(document.experiment.table, 0, {"y": y}))

    seen = []
    for do in (
        lambda: move(1),
        lambda: move(2),
        document.undo,
        document.undo,
        document.redo,
        document.undo,
        lambda: move(3),
        document.redo,
    ):
        do()
        seen.append(document.experiment.table.column("y").values[0])
    assert seen == [1, 2, 100, 100, 2, 100, 3, 3]


def test_the_last_plot_stays_and_filling_goes_round(document):
    staging, filled = Staging(document), []
    document.open(seven())
    for _ in range(3):
        staging.fill_with_next()
        filled.append(staging.filling)
    assert filled == ["fit", "loss", None]
    for name in ("fit", "loss"):
        staging.toggle_plot(name)
    assert staging.stage.plots == ("loss",)

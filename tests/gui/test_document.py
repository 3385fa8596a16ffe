"""The document and what edits it, with no window."""

from dataclasses import replace
from pathlib import Path

import pytest

from engine.core import InputError
from engine.data.edits import move_row
from engine.lessons.lesson import Lesson
from engine.running.experiment import RunSpec, sample_experiment
from gui.state.document import Document, Source
from gui.state.setup import Setup
from gui.state.staging import Staging
from gui.state.table_edits import TableEdits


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


@pytest.mark.parametrize("path", [None, Path("a.fitscope")])
def test_settings_are_work_only_in_a_lesson_file_but_words_always_are(document, path):
    document.open(seven(), path=path)
    Staging(document).toggle_plot("cost")
    assert not document.unsaved
    document.edit(seed=1)
    assert document.unsaved == bool(path)
    document.annotate(answer="42")
    assert document.unsaved
    document.mark_saved(document.lesson, Path("b.fitscope"))
    assert (document.unsaved, document.path.name) == (False, "b.fitscope")


def test_reading_again_keeps_the_words_and_drops_the_hand_drawn_line(document):
    document.open(replace(seven(), notes="Try it", hand=((0, 0), (1, 1))))
    document.reread(sample_experiment("eight"), Source("text"))
    assert (document.lesson.notes, document.lesson.hand, document.unsaved) == ("Try it", None, False)
    assert document.experiment.table.row_count == 8


def test_views_meet_no_trace_of_the_previous_document(document):
    seen = []
    document.opened.connect(lambda: seen.append((setup.selected.solver, staging.filling, len(edits.past))))
    setup, staging, edits = Setup(document), Staging(document), TableEdits(document)
    document.open(seven())
    staging.fill_with("fit")
    edits.edit(move_row(document.experiment.table, 0, {"y": 1.0}))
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
    with pytest.raises(InputError, match="64 runs"):
        setup.replace_run(setup.selected, [setup.selected.changed(rate=n + 1.0) for n in range(65)])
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
    edits = TableEdits(document)
    document.open(seven())

    def move(y, continuing=False):
        edits.edit(move_row(document.experiment.table, 0, {"y": y}), continuing)

    seen = []
    for do in (
        lambda: move(1),
        lambda: move(2, True),
        edits.undo,
        edits.undo,
        edits.redo,
        edits.undo,
        lambda: move(3),
        edits.redo,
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

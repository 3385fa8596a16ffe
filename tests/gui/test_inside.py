"""The Inside plot and the typeset working."""

import pytest
from PIL import Image
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QSpinBox

from engine.core import Note
from engine.solvers.registry import SOLVERS
from engine.solvers.showing.maths import Fraction, Line, Matrix, Root, Tint, Tinted
from gui.plots.axes import Axis
from gui.plots.pictures import Picture
from gui.shell.film import through_the_step
from gui.widgets.typesetting.setter import Setter


def inside(user, solver, steps=3, sample="seven"):
    user.open_sample(sample)
    user.only(solver)
    user.staging.set_stage(plots=("fit", "inside"), tab="step")
    user.settle()
    for _ in range(steps):
        user.step()
    return user.plot("inside"), user.tab("step")


def marks(plot, label):
    return next(one for one in plot.scene.marks if str(one.label) == label)


def test_a_click_follows_the_nearest_particle(user):
    plot, working = inside(user, "pso")
    places, box = marks(plot, "particles").points, plot.visible_box
    particle = next(
        n for n, (x, y) in enumerate(places) if n and box.left < x < box.right and box.bottom < y < box.top
    )
    user.mouse(plot, places[particle])
    assert f"Particle {particle + 1}" in working.heading.text()
    assert user.find("Follow", QSpinBox).value() == particle + 1
    assert marks(plot, "inertia").points[0] == pytest.approx(places[particle])
    assert f"x ← x + v = [{places[particle][0]:.4g}".replace("-", "−") in working.text


def test_annealing_goes_a_trial_at_a_time_across_its_steps(user):
    plot, working = inside(user, "sa", steps=1)
    assert "step 1 · Trial 100 of 100" in working.heading.text()
    for trial in (1, 2, 3):
        user.press("Later in the step")
        assert f"step 2 · Trial {trial} of 100" in working.heading.text()
        fates = ("rejected", "accepted, uphill", "accepted, downhill")
        assert sum(len(marks(plot, fate).points) for fate in fates) == trial
    for _ in range(4):
        user.press("Earlier in the step")
    assert "step 1 · Trial 99 of 100" in working.heading.text()
    user.press("Run")
    user.finish()
    assert "Trial 100 of 100" in working.heading.text()


def test_a_generation_has_three_stages_each_with_its_own_picture(user):
    plot, working = inside(user, "ga")
    user.staging.fill_with("inside")
    user.settle()
    for stage, label in (("Selection", "dies out"), ("Crossover", "children"), ("Mutation", "mutations")):
        user.press("Later in the step")
        assert f"step 4 · Child 1 · {stage}" in working.heading.text()
        assert len(marks(plot, label).points)


@pytest.mark.parametrize("solver", ["batch-gd", "pso", "ga", "sa", "lm"])
def test_a_rewind_shows_what_was_shown_at_that_step(user, solver):
    plot, working = inside(user, solver, steps=2)

    def on_show():
        return working.text, plot.scene and [one.points.tolist() for one in plot.scene.marks]

    then = on_show()
    user.step()
    assert on_show() != then
    user.press("Step back")
    assert on_show() == then


def test_every_solver_exports_a_picture_with_its_working(user):
    inside(user, "batch-gd", steps=0)
    user.only(*SOLVERS)
    user.step()
    pictures = set()
    for solver in SOLVERS:
        user.choose("Solver", user.setup.drafts[solver])
        assert user.setup.selected.solver == solver
        picture = Picture(user.workspace.deck, "inside")
        image = picture.image(1).copy(
            0, picture.area.height(), picture.size.width(), round(picture.working.height)
        )
        assert len(set(bytes(image.constBits()))) > 20
        pictures.add(bytes(image.constBits()))
    assert len(pictures) == len(SOLVERS)


def test_one_step_is_filmed_a_stage_to_a_frame(user):
    inside(user, "ga")
    path = user.will_save_as("step.gif")
    user.window.export.animation(through_the_step)
    user.wait(path.exists)
    with Image.open(path) as film:
        assert film.n_frames == 3
    assert user.state.following.focus.moment == 2


def test_the_axes_can_be_chosen_and_the_working_follows_them(user):
    plot, working = inside(user, "batch-gd", steps=0, sample="houses")
    user.setup.edit_model(
        features=("area", "quality", "year_built", "bedrooms"), family="polynomial", degree=2
    )
    user.settle()
    user.step()
    user.choose("Across", 5, within=plot)
    user.choose("Up", 5, within=plot)
    after = user.player.shown_step.theta
    assert marks(plot, "step taken").ends[0] == pytest.approx(after[[1, 5]])
    assert f"= [{after[1]:.7g}; {after[5]:.7g}]".replace("-", "−") in working.text


def test_the_working_is_copied_as_text(user):
    inside(user, "normal-equation", steps=1)
    user.press("Copy")
    assert "[7, 49; 49, 455] θ = [979; 7585]" in QGuiApplication.clipboard().text()


def test_what_is_typeset_takes_the_room_that_its_parts_need(user):
    setter = Setter.of(user.state.theme, QColor("red"))
    digit, column = setter.set("8"), setter.set(Matrix([["8"], ["888"], ["8"]]))
    assert column.height > 3 * digit.height
    assert column.width > 3 * digit.width
    assert setter.set(Fraction("8", "888")).below > digit.height / 2
    assert setter.set("8⁸").above > digit.above < setter.set(Root("8")).above
    assert setter.set(Tinted("8", Tint.HIDDEN)).width == digit.width
    for words in ("many words " * 30, "很多汉字" * 40):
        page = setter.page(
            [Line(Note("Loss"), *["8888 + "] * 30), Line(None, Note("{value}", value=words))], 300
        )
        assert 200 < page.width <= 300


def test_the_axes_come_back_after_a_solver_that_has_no_map(user):
    user.open_sample("houses")
    user.only("least-squares", "pso")
    plot = user.plot("inside")
    user.step()
    user.setup.select(user.document.experiment.runs[1])
    user.settle()
    assert min(plot.x_axis.height(), plot.y_axis.width()) > 30


@pytest.mark.parametrize("size", [(1280, 650), (1024, 700)])
def test_a_generation_shows_its_population_with_its_bits_on_a_small_screen(user, size):
    user.window.resize(*size)
    user.open_sample("houses")
    user.only("ga")
    user.tab("predict")  # The widest tab.
    plot = user.plot("inside")
    user.step()
    assert len(marks(plot, "children").points) == 100
    assert user.workspace.tabs.x() > plot.width() > user.workspace.tabs.width()


def test_where_the_bits_leave_no_room_the_population_is_one_click_away(user):
    user.state.preferences.projector = True
    user.state.preferences.choose()
    user.open_sample("seven")
    user.window.resize(1280, 560)
    user.only("ga")
    plot = user.plot("inside")
    user.step()
    assert plot.scene is None
    user.press("Map", plot)
    user.settle()
    assert len(marks(plot, "children").points) == 100


def test_an_axis_too_short_for_its_texts_shows_fewer_and_cuts_its_title(user):
    axis = Axis("bottom", user.state.theme)
    axis.describe("the slope of a feature with a very, very long name (scaled)")
    axis.resize(110, 40)
    ((_, places),) = axis.tickValues(55_000_000, 72_000_000, 60)
    assert len(places) == 1
    assert "…" in axis.labelText
    assert axis.labelText.endswith("(scaled)")
    assert axis.label.boundingRect().width() < 140
    axis.describe("slope of area (in the box)")
    assert axis.lines == ["slope of area", "(in the box)"]

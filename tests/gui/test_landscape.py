import numpy as np
import pytest
from PySide6.QtCore import Qt

X, Y = np.arange(1, 14, 2), np.array([100, 111, 130, 144, 149, 166, 179])
FORMS = ("map", "surface", "curve")


@pytest.fixture
def landscape(user):
    user.open_sample("seven")
    user.only("batch-gd")
    user.type("Learning rate", "0.01")
    return user.plot("landscape")


def dot(landscape):
    return float(landscape.dot.place.x[0]), float(landscape.dot.place.y[0])


def test_the_surface_turns_by_mouse_and_keys_and_that_is_no_change_to_the_lesson(user, landscape):
    user.choose("Form", "surface")
    lesson, first = user.document.lesson, landscape.surface.grid.yData[:2].tolist()
    user.mouse(landscape, *(landscape.visible_box.at(across, 0.5) for across in (0.2, 0.4, 0.6)))
    dragged = landscape.surface.grid.yData[:2].tolist()
    user.qtbot.keyClick(landscape.canvas, Qt.Key.Key_Down)
    assert first != dragged != landscape.surface.grid.yData[:2].tolist()
    user.qtbot.keyClick(landscape.canvas, Qt.Key.Key_Home)
    assert landscape.surface.grid.yData[:2].tolist() == first
    assert user.document.lesson is lesson
    user.keys("Ctrl+Z")
    assert landscape.x_axis.isVisible()
    assert landscape.visible_box == landscape.ground.relief.box


def test_the_tangent_follows_the_timeline(user, landscape):
    user.choose("Form", "curve")
    user.step()
    user.step()
    user.press("Step back")
    slope = np.mean((0.01 * Y.mean() + 0.01 * np.mean(X * Y) * X - Y) * X)
    assert landscape.form.words.text() == f"tangent: ∂J/∂w = −{-slope:.4g}"


@pytest.mark.parametrize("model", [{"intercept": False}, {"family": "formula", "formula": "a*x"}])
def test_one_coefficient_shows_its_curve_and_the_line_by_hand_pivots(user, landscape, model):
    user.press("By hand")
    user.setup.edit_model(**model)
    fit = user.plot("fit")
    curve = landscape.form.bold
    assert curve.yData == pytest.approx(((curve.xData[:, None] * X - Y) ** 2).mean(axis=1) / 2)
    x, y = fit.by_hand.drawing.handles(fit.visible_box)[1]
    user.mouse(fit, (x, y), (x, y + 10), (x, 170))
    assert user.document.lesson.drawing.intercept == 0
    assert dot(landscape) == pytest.approx((170 / x, np.mean((170 / x * X - Y) ** 2) / 2), rel=0.02)


@pytest.mark.parametrize("form", FORMS)
def test_dragging_the_dot_moves_the_line_as_one_step(user, landscape, form):
    user.choose("Form", form)
    user.press("By hand")
    user.type("Intercept", "90")
    user.type("Slope", "2")
    typed, start = user.document.lesson.drawing, dot(landscape)
    goal = landscape.ground.places(user.player.problem.model.theta(np.array([90.0, 12])))
    user.mouse(
        landscape, start, ((start[0] + goal.x[0]) / 2, (start[1] + goal.y[0]) / 2), (goal.x[0], goal.y[0])
    )
    drawing = user.document.lesson.drawing
    assert (drawing.intercept, drawing.slope) == pytest.approx((90, 12), rel=0.06)
    assert user.plot("fit").by_hand.drawing == drawing
    user.keys("Ctrl+Z")
    assert user.document.lesson.drawing == typed
    assert dot(landscape) == pytest.approx(start)


def test_the_lines_loss_stays_right_while_the_fit_plot_is_closed(user, landscape):
    user.press("By hand")
    user.staging.toggle_plot("fit")
    user.settle()
    user.mouse(landscape, dot(landscape), (70, 8), (60, 12))
    drawing = user.document.lesson.drawing
    assert user.state.hand_line.mse == pytest.approx(np.mean((drawing.at(X) - Y) ** 2))


def test_by_hand_turns_the_map_to_the_lines_own_coefficients(user):
    user.open_sample("houses")
    user.setup.edit_model(features=("area", "quality"))
    landscape = user.plot("landscape")
    user.press("By hand")
    feature = user.plot("fit").view.feature.name
    assert (landscape.x_axis.title, landscape.y_axis.title) == (
        "intercept (scaled)",
        f"slope of {feature} (scaled)",
    )


@pytest.mark.parametrize(
    ("rows", "model"),
    [
        ("1,5\n2,5\n3,5\n", {}),
        ("1,0\n2,0\n3,0\n", {"family": "formula", "formula": "a*exp(b*x)"}),
        ("1,2\n2,4\n3,6\n", {"family": "polynomial", "degree": 5}),
        ("1,2\n2,3\n3,7\n4,5\n", {"family": "formula", "formula": "a*sqrt(x-b)"}),
        ("1e-60,2e80\n2e-60,3e80\n3e-60,7e80\n", {"loss": "huber"}),
    ],
)
def test_awkward_data_draw_in_every_form(user, rows, model):
    user.drop(user.write("awkward.csv", "x,y\n" + rows))
    user.setup.edit_model(target="y", features=("x",), **model)
    user.document.edit(runs=(user.setup.drafts["batch-gd"].changed(rate=50.0, steps=300),))
    user.staging.set_stage(plots=("fit", "landscape"), by_hand=True)
    user.player.run()
    user.finish()
    for form in FORMS:
        user.choose("Form", form)
        assert user.plot("landscape").ground
        user.window.grab()


@pytest.mark.parametrize("form", FORMS)
def test_the_plot_makes_room_for_a_line_that_has_left_it(user, landscape, form):
    user.choose("Form", form)
    user.press("By hand")
    user.type("Slope", "-22")
    assert landscape.dot.place
    user.type("Slope", "1e200")
    assert "Your line is not on this plot" in user.text_on_show()

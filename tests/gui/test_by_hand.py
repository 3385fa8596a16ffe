import numpy as np
import pytest
from PySide6.QtCore import Qt


@pytest.fixture
def fit(user):
    user.drop(user.write("base.csv", "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"))
    user.finish()
    user.press("By hand")
    return user.plot("fit")


def points(user):
    return [column.values.tolist() for column in user.document.experiment.table.columns]


def test_a_typed_line_shows_its_squares_and_loss(user, fit):
    user.type("Intercept", "2")
    user.type("Slope", "1")
    # The residuals are -1, 0, 0, -2 and -2.
    assert "Your loss: 0.9" in user.text_on_show()
    assert user.results()[-1]["MSE"] == "1.8"
    pixel_x, pixel_y = fit.view_box.viewPixelSize()
    squares = fit.by_hand.squares.rectangles
    assert [square.height() for square in squares] == pytest.approx([1, 0, 0, 2, 2])
    assert squares[3].width() / pixel_x == pytest.approx(squares[3].height() / pixel_y, rel=0.02)


def test_dragging_a_handle_moves_the_line(user, fit):
    (x, y), other = fit.by_hand.drawing.handles(fit.visible_box)
    user.mouse(fit, (x, y), (x, y - 0.3), (x, y - 0.6))
    assert user.document.lesson.drawing.slope == pytest.approx(
        (other[1] - y + 0.6) / (other[0] - x), abs=0.02
    )


def test_points_are_dragged_added_and_deleted_with_undo(user, fit):
    original, axes = points(user), fit.visible_box
    user.mouse(fit, (5, 5), (5, 4.5), (5, 4), (5, 3))
    assert points(user)[1] == pytest.approx([2, 4, 5, 4, 3], abs=0.03)
    user.mouse(fit, (3.5, 2.2))
    user.mouse(fit, (3, 5), button=Qt.MouseButton.RightButton)
    x, y = points(user)
    assert x == pytest.approx([1, 2, 4, 5, 3.5], abs=0.03)
    exact = fit.by_hand.exact
    assert exact.yData == pytest.approx(np.polyval(np.polyfit(x, y, 1), exact.xData))
    assert fit.visible_box == axes
    for _ in range(3):
        user.keys("Ctrl+Z")
    assert points(user) == original
    user.keys("Ctrl+Y")
    assert points(user)[1][-1] == pytest.approx(3, abs=0.03)
    assert (user.folder / "base.csv").read_text() == "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"


def test_a_point_let_go_outside_the_plot_comes_into_view_and_undo_leaves_nothing_to_save(user, fit):
    assert not fit.by_hand.exact.isVisible()
    user.mouse(fit, (5, 5), (5, 4), (5, 1.2))
    assert fit.visible_box.bottom < points(user)[1][-1] < 1.3
    assert user.document.unsaved
    user.keys("Ctrl+Z")
    assert not user.document.unsaved


def test_the_model_can_change_while_the_hand_line_is_out_of_sight(user, fit):
    user.keys("Ctrl+1")
    user.setup.edit_model(family="polynomial")
    user.finish()
    rows = user.results()
    assert "Your line" not in [row["Solver"] for row in rows]
    assert rows[0]["Equation"] == "y = 0.2 + 2.3143·x − 0.28571·x²"


def test_points_can_be_edited_in_the_table(user, fit):
    cells = user.page("data").table.cells
    user.press("Add a row")
    for place, text in enumerate(("6", "12.5")):
        cells.setData(cells.index(5, place), text)
    user.settle()
    assert user.player.problem.optimum.coefficients == pytest.approx(
        np.polyfit(range(1, 7), [2, 4, 5, 4, 5, 12.5], 1)[::-1]
    )
    user.press("Delete the row")
    assert user.player.problem.optimum.coefficients == pytest.approx([2.2, 0.6])

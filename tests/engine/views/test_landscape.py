"""The landscape's three forms, against the loss worked out from the rows."""

from itertools import combinations

import numpy as np
import pytest

from engine.models.frame import Frame
from engine.views.camera import Angles, Camera
from engine.views.cloud import Box, Cloud
from engine.views.coordinates import Coordinates
from engine.views.fit import fit_view
from engine.views.hand import Drawing
from engine.views.labels import Sheet, contour_labels
from engine.views.landscape import Survey, landscape
from engine.views.lines import lines_of
from engine.views.paths import drawn_once
from engine.views.relief import relief
from engine.views.scaffold import scaffold
from engine.views.section import CutView, box_for, section
from engine.views.surface import SurfaceView, surface
from tests.engine.problems import SEVEN_X, SEVEN_Y, correlated, finish, problem_of, seven

SHEET = Sheet(400, 320, 13, lambda text: 6 * len(text))
YEARS = np.arange(1900.0, 2021, 5)
PEOPLE = 300 / (1 + np.exp(-0.06 * (YEARS - 1960))) + np.random.default_rng(0).normal(0, 2, len(YEARS))


def loss(intercept, slope):
    return (
        np.mean((np.multiply.outer(slope, SEVEN_X) + np.asarray(intercept)[..., None] - SEVEN_Y) ** 2, -1) / 2
    )


def number(text):
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
    return float(text.replace("×10", "e").translate(plain))


def test_a_label_gives_the_loss_where_it_stands_and_runs_into_no_other():
    made = landscape(Survey(seven(), (0, 1), False)).relief
    labels = contour_labels(made, made.box, SHEET)
    assert len(labels) >= 5
    for label in labels:
        place = made.box.at(label.x / SHEET.width, label.y / SHEET.height)
        assert loss(*place) == pytest.approx(number(label.text), rel=0.02)
        assert len(label.text.strip("0")) <= 2
    assert all(np.hypot(a.x - b.x, a.y - b.y) > SHEET.line for a, b in combinations(labels, 2))


@pytest.mark.parametrize("reach", [1e-2, 1e-4, 1e-12])
def test_levels_are_told_apart_however_close_they_are(reach):
    problem = seven()
    objective = problem.objective.in_frame(Frame(problem.reference, np.eye(2)))
    levels = relief(objective, Box(-reach, reach, -reach, reach), np.zeros(2), 48).levels
    assert [number(level.text) for level in levels] == sorted({level.loss for level in levels})
    assert bool(levels) == (reach > 1e-12)


def test_axes_name_their_coefficients():
    def titles(problem, scaled=False):
        return [str(Coordinates(problem, scaled).title(i)) for i in range(len(problem.model.names))]

    assert titles(seven(), scaled=True) == ["intercept (scaled)", "slope of x (scaled)"]
    assert titles(seven(degree=2))[1:] == ["coefficient of x", "coefficient of x²"]
    assert titles(seven(family="hyperbola"))[1:] == ["coefficient of 1/x"]
    assert titles(seven(formula="a*x^b")) == ["parameter a", "parameter b"]
    assert titles(problem_of(SEVEN_Y, list("nsnsnsn")))[1:] == ["shift for x=s"]


@pytest.mark.parametrize("shown", [(0, 1), (0, 2), (1, 2)])
def test_a_parameter_of_many_powers_of_ten_leaves_no_map_blank(shown):
    made = landscape(Survey(problem_of(PEOPLE, YEARS, formula="K/(1+A*exp(-r*x))"), shown, False))
    assert made.relief.losses.min() < 0.02 * np.var(PEOPLE)
    assert (made.relief.losses < np.var(PEOPLE)).mean() > 0.02


def test_a_log_axis_is_read_back_in_the_parameters_own_units():
    problem = problem_of(PEOPLE, YEARS, formula="K/(1+A*exp(-r*x))")
    made, (a, k, r) = landscape(Survey(problem, (0, 1), False)), problem.reference
    assert made.best.x == pytest.approx([np.log10(a)])
    assert made.coordinates.start_at(made.under(48, 250))["A"] == pytest.approx(1e48)
    cut = section(Survey(problem, (0,), False)).through(np.array([3 * a, k, r]))
    low, middle, high = (
        np.mean((k / (1 + 3 * a * 10**d * np.exp(-r * YEARS)) - PEOPLE) ** 2) / 2 for d in (-1e-5, 0, 1e-5)
    )
    assert (cut.loss, cut.slope) == pytest.approx((middle, (high - low) / 2e-5), rel=1e-5)


def test_the_curve_passes_through_the_run_and_its_tangent_foretells_the_hop():
    problem = seven()
    steps = finish(problem, "batch-gd", rate=0.01, scale=False, steps=4).steps
    cut, (intercept, slope) = (
        section(Survey(problem, (1,), False, firsts=tuple(steps))).through(steps[2].theta),
        steps[2].coefficients,
    )
    assert cut.curve.y == pytest.approx(loss(intercept, cut.curve.x))
    assert (cut.w, cut.loss) == pytest.approx((slope, steps[2].loss))
    assert steps[3].coefficients[1] == pytest.approx(slope - 0.01 * cut.slope)
    view = CutView(cut, box_for([cut]), SHEET)
    trace, tangent = view.trace(steps[:3]), view.tangent()
    assert np.diff(tangent.y) / np.diff(tangent.x) == pytest.approx([cut.slope])
    assert trace.marks.y == pytest.approx(loss(intercept, trace.marks.x), rel=1e-3)
    assert np.isnan(trace.path.x).sum() == 2


def test_every_hop_that_can_be_seen_is_drawn_under_the_tangents_label():
    problem = seven()
    steps = finish(problem, "batch-gd", rate=1.985, steps=70).steps
    cut = section(Survey(problem, (1,), True)).through(steps[-1].theta)
    box = box_for([cut], covered=0.25)
    assert cut.span[1] < box.at(0, 0.75)[1]
    assert np.isnan(CutView(cut, box, SHEET).trace(steps).path.x).sum() > 50


def test_each_run_is_at_its_own_loss_and_one_that_leaves_keeps_its_last_hop():
    problem = seven()
    made = section(Survey(problem, (1,), True))
    slow, quick = (finish(problem, "batch-gd", rate=rate, steps=20).steps for rate in (0.01, 0.3))
    view = CutView(cut := made.of_run(slow), box_for([cut, made.of_run(quick)]), SHEET)
    for steps in (slow, quick):
        assert view.trace(steps).head.y == pytest.approx([loss(*steps[-1].coefficients)])
    wild = finish(problem, "batch-gd", rate=0.1, scale=False, steps=1).steps
    view = CutView(cut := made.of_run(wild), box_for([cut]), SHEET)
    assert (cut.w, cut.loss) == pytest.approx((0, loss(0, 0)))
    assert np.isnan(view.trace(wild).path.x).sum() == 1


def test_a_point_lies_on_the_surface_and_is_found_again_under_the_pointer():
    problem = seven()
    made = surface(Survey(problem, (0, 1), False))
    theta = problem.model.theta(np.array([60.0, 14]))
    height = made.lifted(made.map.places(theta))[0, 2]
    assert made.floor + height * (made.ceiling - made.floor) == pytest.approx(
        loss(60, 14), abs=made.ceiling / 500
    )
    for around in range(0, 360, 50):
        view = SurfaceView(made, Camera(Angles(around, 70), Box(0, 400, 0, 300)))
        place = view.places(theta)
        assert view.under(place.x[0], place.y[0]) == pytest.approx({0: 60, 1: 14}, rel=0.02)
        assert view.under(-500, 0) == {}


def test_a_path_behind_the_wall_is_hidden_and_one_seen_from_above_is_not():
    problem = seven()
    made, steps = surface(Survey(problem, (0, 1), True)), finish(problem, "batch-gd", rate=0.3).steps
    low, high = (SurfaceView(made, Camera(Angles(45, above), Box(0, 400, 0, 300))) for above in (20, 85))
    assert len(low.trace(steps).hidden.x) > 0
    assert len(high.trace(steps).hidden.x) == 0


@pytest.mark.parametrize("width", [200, 600])
def test_the_surfaces_words_stay_on_the_plot_however_it_is_turned(width):
    made, sheet = surface(Survey(seven(), (0, 1), True)), Sheet(width, 320, 14, SHEET.length)
    for around in range(0, 360, 15):
        for above in (5, 46, 88):
            labels = scaffold(
                made, Angles(around, above), sheet, ["intercept (scaled)", "slope", "loss"]
            ).labels
            assert all(0 < label.x < width and 0 < label.y < 320 for label in labels)
            assert len(labels) > 3


def test_hops_to_and_fro_are_drawn_once_and_a_zigzag_whole():
    box, swings = Box(-10, 10, -10, 10), (-1.5) ** np.arange(12)
    once = drawn_once(Cloud(swings, swings / 2), box)
    assert sorted(once.x) == pytest.approx([-12, 12])
    zigzag = Cloud(np.arange(6.0), swings[:6])
    assert drawn_once(zigzag, box).y == pytest.approx(zigzag.y)


@pytest.mark.parametrize(
    "choices", [{}, {"degree": 3}, {"formula": "a*x + b"}, {"formula": "a + b*x + c*x^2"}]
)
def test_a_line_by_hand_is_the_theta_with_its_loss(choices):
    problem, drawing = seven(**choices), Drawing(("x", "y"), 80, 9, (2, 10))
    lines = lines_of(fit_view(problem, None))
    assert problem.objective.value(lines.theta(drawing)) == pytest.approx(loss(80, 9))
    back = lines.drawing(lines.theta(drawing), drawing.grips)
    assert (back.intercept, back.slope) == pytest.approx((80, 9))


def test_scaled_a_line_is_its_height_at_the_mean_and_its_rise_over_a_deviation():
    problem, drawing = seven(), Drawing(("x", "y"), 80, 9, (2, 10))
    lines = lines_of(fit_view(problem, None))
    assert Coordinates(problem, True).of(lines.theta(drawing)) == pytest.approx([80 + 9 * 7, 9 * 4])
    moved = lines.moved(drawing, Coordinates(problem, True), {0: 150, 1: 20})
    assert (moved.intercept, moved.slope) == pytest.approx((150 - 5 * 7, 5))


def test_with_several_features_the_others_keep_their_best_slopes():
    problem = problem_of(*correlated())
    view, drawing = fit_view(problem, "x2"), Drawing(("x2", "y"), 3, 0.5, (0, 1))
    theta = lines_of(view).theta(drawing)
    best = problem.optimum.coefficients
    assert problem.model.coefficients(theta)[1:] == pytest.approx([best[1], 0.5, best[3]])
    assert problem.objective.mse(theta) == pytest.approx(
        np.mean((view.train.y - 3 - 0.5 * view.train.x) ** 2)
    )


def test_a_line_that_the_model_cannot_be_is_no_point():
    for choices in ({"family": "hyperbola"}, {"formula": "a*x^b"}, {"formula": "a + b*ln(x)"}):
        assert lines_of(fit_view(seven(**choices), None)) is None
    through_origin = lines_of(fit_view(seven(intercept=False), None))
    assert through_origin.theta(Drawing(("x", "y"), 80, 9, (2, 10))) is None
    assert through_origin.turned_to((10, 150), (2, 10)) == Drawing(("x", "y"), 0, pytest.approx(15), (2, 10))

"""What each solver shows of a step, held against hand calculations and against what the library really did."""

import re

import numpy as np
import pytest

from engine.running.experiment import sample_experiment
from engine.solvers.descent.rules import RULES
from engine.solvers.registry import SOLVERS
from engine.solvers.showing.maths import spelled
from engine.solvers.showing.sketch import Focus
from engine.views.gauges import gauges
from engine.views.inside import scene_of
from engine.views.working import board_of
from tests.engine.problems import (
    BASE_X,
    BASE_Y,
    SEVEN_X,
    SEVEN_Y,
    correlated,
    design,
    finish,
    problem_of,
    seven,
    start,
    working,
)

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def text_of(problem, solver, **settings):
    return working(problem, finish(problem, solver, **settings))


def board(problem, solver):
    return spelled(board_of(problem, finish(problem, solver).steps[-1], Focus()))


def matrices(line):
    """Those that a line shows, as a reader would take them."""
    plain = line.translate(RAISED).replace("×10", "e")
    found = [[row.split(",") for row in text.split(";")] for text in re.findall(r"\[(.*?)\]", plain)]
    return [np.array(rows, dtype=float).squeeze() for rows in found]


def marks_of(problem, step, label, **focus):
    return next(
        m
        for m in step.detail.sketch(problem, step.detail.within(Focus(**focus))).marks
        if str(m.label) == label
    )


def test_one_feature_shows_means_and_deviations():
    assert text_of(problem_of(BASE_Y, BASE_X), "least-squares").splitlines()[1:3] == [
        "Slope: w = (∑ (x − x̄)(y − y\u0304))/(∑ (x − x̄)²) = 6/10 = 0.6",
        "Intercept: b = y\u0304 − w x̄ = 4 − 0.6 × 3 = 2.2",
    ]
    assert [row.split() for row in board(problem_of(BASE_Y, BASE_X), "least-squares").splitlines()[1:]] == [
        ["1", "2", "−2", "−2", "4", "4"],
        ["2", "4", "−1", "0", "1", "0"],
        ["3", "5", "0", "1", "0", "0"],
        ["4", "4", "1", "0", "1", "0"],
        ["5", "5", "2", "1", "4", "2"],
        ["∑", "15", "20", "0", "0", "10", "6"],
    ]


def test_a_long_table_of_deviations_is_cut_short_and_its_totals_are_of_all_the_rows():
    y, x = correlated(500, 1)
    *rows, gap, totals = board(problem_of(y, x), "least-squares").splitlines()
    assert (len(rows), set(gap.split())) == (7, {"⋮"})
    assert float(totals.split()[-1]) == pytest.approx(499 * np.cov(x, y)[0, 1], rel=1e-6)


def test_the_normal_equation_shows_its_matrices():
    text = text_of(seven(), "normal-equation")
    assert "[7, 49; 49, 455] θ = [979; 7585]" in text
    assert "[0.580357, −0.0625; −0.0625, 0.00892857] [979; 7585] = [94.10714; 6.535714]" in text


@pytest.mark.parametrize("collinear", [False, True])
def test_the_board_holds_the_data_their_products_and_the_inverse(collinear):
    y, first, second = correlated(8, 2)
    x = design(first, 2 * first if collinear else second)
    text = board(problem_of(y, *x.T[1:]), "normal-equation")
    expected = (x, y, x.T @ x, x.T @ y, np.linalg.pinv(x.T @ x, hermitian=True))
    for shown, true in zip(matrices(text), expected, strict=True):
        assert shown == pytest.approx(true, rel=1e-5)
    assert ("(XᵀX)⁺" in text) == collinear


def test_sums_that_are_zero_on_paper_are_shown_as_zero():
    problem = problem_of([1, 2, 4, 2, 1], [-2, -1, 0, 1, 2], degree=2)
    assert "[5, 0, 10; 0, 10, 0; 10, 0, 34] θ = [10; 0; 12]" in text_of(problem, "normal-equation")
    assert "= 0/10 = 0" in text_of(problem_of([1, 2, 4, 2, 1], [-2, -1, 0, 1, 2]), "least-squares")


def test_collinear_columns_name_the_pseudo_inverse():
    assert "pseudo-inverse" in text_of(problem_of(BASE_Y, BASE_X, 2 * BASE_X), "normal-equation")


def test_a_damped_step():
    """With one parameter and λ = 1, the step is half of the way to 66 / 55."""
    problem = problem_of(BASE_Y, BASE_X, formula="a*x", starts={"a": 0})
    assert "θ ← θ + δ = [0] + [0.6] = [0.6]" in text_of(problem, "lm", damping=1.0, steps=1)


@pytest.mark.parametrize("rule", RULES)
def test_each_line_of_a_descent_follows_from_the_step_before(rule):
    history = finish(seven(), "batch-gd", scale=False, rate=0.001, rule=rule, steps=3)
    earlier, lines = (working(seven(), history, number).splitlines()[:-2] for number in (2, 3))
    x, before = design(SEVEN_X), history.steps[2].coefficients
    assert matrices(lines[0])[-1] == pytest.approx(x.T @ (x @ before - SEVEN_Y) / 7, rel=1e-6)
    for old, line in zip(earlier[1:], lines[1:], strict=True):
        if "←" in line:
            assert matrices(line)[0] == pytest.approx(matrices(old)[-1], rel=1e-6)
    theta, direction, after = matrices(lines[-1])
    assert theta - 0.001 * direction == pytest.approx(after, rel=1e-5)
    assert after == pytest.approx(history.steps[3].coefficients, rel=1e-6)


def test_the_arrows_of_descent_point_up_the_gradient_and_to_the_next_step():
    steps = finish(seven(), "batch-gd", scale=False, rate=0.001, rule="adam", steps=3).steps
    up, taken = (marks_of(seven(), steps[3], label) for label in ("gradient (uphill)", "step taken"))
    gradient = design(SEVEN_X).T @ (design(SEVEN_X) @ steps[2].coefficients - SEVEN_Y)
    assert np.arctan2(*(up.ends - up.points)) == pytest.approx(np.arctan2(*gradient))
    assert np.array([taken.points, taken.ends]) == pytest.approx(
        np.array([s.coefficients for s in steps[2:]])
    )


@pytest.mark.parametrize("particles", [5, 60, 250])
def test_the_three_pulls_lead_each_particle_to_where_it_went(particles):
    problem = problem_of(*correlated())
    history, bounces = finish(problem, "pso", particles=particles, steps=8), 0
    for step in history.steps[1:]:
        for member in {0, step.detail.members - 1, *range(0, step.detail.members, 9)}:
            tip = marks_of(problem, step, "pull to the swarm's best", member=member).ends
            went = problem.model.search_frame(True).inward(step.detail.population[member])
            assert tip.clip(-1, 1) == pytest.approx(went, abs=1e-9)
            text = working(problem, history, step.number, member=member)
            assert ("wall" in text) == (np.abs(tip).max() > 1)
            bounces += "wall" in text
            v, r1, own, r2, best, *pulls, total = matrices(text.splitlines()[0])
            assert 0.73 * v + 1.49 * r1 * own + 1.49 * r2 * best == pytest.approx(total, abs=3e-3)
            assert sum(pulls) == pytest.approx(total, abs=3e-3)
    assert bounces


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"crossover": 0.5},
        {"crossover": 0.0, "elite": 3},
        {"population": 150, "elite": 90, "crossover": 0.7},
    ],
)
def test_a_generation_told_again_gives_the_librarys_own_children(settings):
    run = start(problem_of(*correlated()), "ga", bits=9, **settings)
    for _ in range(6):
        before = run.solver.method.pool.Chrom.copy()
        detail = run.advance(1).steps[-1].detail
        assert np.array_equal(detail.generation.old, before)
        assert np.array_equal(detail.generation.children, run.solver.method.pool.Chrom)
        assert detail.places(detail.generation.children[-100:]) == pytest.approx(
            run.solver.method.tried[-100:]
        )


def test_a_child_is_made_of_the_stretches_and_flips_that_its_working_names():
    history = finish(seven(), "ga", steps=3, crossover=0.6, mutation=0.05)
    step, crossed = history.steps[-1], 0
    for member in range(0, 100, 3):
        strands = re.findall("([01]{22}) ([01]{22})", spelled(board_of(seven(), step, Focus(member))))
        a, b, half_way, child = map("".join, strands)
        text = working(seven(), history, member=member)
        first, last = map(int, cut.groups()) if (cut := re.search(r"Bits (\d+) to (\d+)", text)) else (1, 0)
        assert half_way == a[: first - 1] + b[first - 1 : last] + a[last:]
        flips = [str(bit + 1) for bit in range(44) if child[bit] != half_way[bit]]
        assert (f"bit {', '.join(flips)}." if flips else "None flipped") in text
        assert matrices(text)[-1] == pytest.approx(
            seven().model.coefficients(step.detail.population[member]), 1e-4
        )
        crossed += bool(cut)
    assert 10 < crossed < 30


def test_the_elite_keep_the_best_in_the_pool_and_without_them_it_is_lost():
    def best_in_pool(elite):
        steps = finish(seven(), "ga", steps=40, mutation=0.3, elite=elite).steps
        return [step.detail.losses.min() for step in steps]

    assert best_in_pool(1) == sorted(best_in_pool(1), reverse=True)
    assert best_in_pool(0) != sorted(best_in_pool(0), reverse=True)
    assert "fewer than the population" in str(finish(seven(), "ga", population=10, elite=10).refusal)


def test_without_crossover_or_mutation_no_new_individual_is_born():
    first, *_, last = finish(seven(), "ga", steps=5, crossover=0.0, mutation=0.0).steps
    assert set(last.detail.losses) <= set(first.detail.losses)


@pytest.mark.parametrize("trials", [7, 130])
def test_annealing_shows_the_very_number_that_the_library_drew(trials, monkeypatch):
    run, drawn, rand = start(seven(), "sa", trials=trials), [], np.random.rand
    run.advance(2)
    monkeypatch.setattr(np.random, "rand", lambda: drawn.append(rand()) or drawn[-1])
    detail = run.advance(1).steps[-1].detail
    texts = [
        spelled(detail.working(seven(), Focus(moment=moment))) for moment in range(len(detail.moments()))
    ]
    pattern = r"exp\(−(\S+) / (\S+)\) = (\S+) [>≤] (\S+)   ⇒  (\w+)"
    tests = [found.groups() for text in texts if (found := re.search(pattern, text))]
    assert len(tests) > 2
    for (*numbers, fate), true in zip(tests, drawn[-len(tests) :], strict=True):
        rise, heat, chance, shown = (float(text.translate(RAISED).replace("×10", "e")) for text in numbers)
        assert (shown, chance) == pytest.approx((true, np.exp(-rise / heat)), rel=2e-3)
        assert (fate == "accepted") == (chance > shown)


def test_the_temperature_falls_by_the_cooling_and_the_gauges_follow_a_rewind():
    history = finish(seven(), "sa", cooling=0.5, steps=10)
    (early, accepted), (late, _) = (gauges(history, history.steps[number]) for number in (2, 5))
    assert late.value == pytest.approx(early.value / 8)
    assert (early.shown, late.shown, early.curve) == (2, 5, late.curve)
    assert f"{100 - accepted.value:.0f} rejected" in working(seven(), history, 2)


@pytest.mark.parametrize("solver", ["pso", "ga"])
@pytest.mark.parametrize("seed", range(3))
def test_a_population_has_a_long_way_to_go_on_house_prices(solver, seed):
    problem = sample_experiment("houses").problem()
    history = finish(problem, solver, seed)
    assert history.steps[0].loss > 1.8 * problem.least_loss
    assert history.steps[1].loss > 1.01 * problem.least_loss
    assert history.outcome.status == "converged"


PROBLEMS = {
    "one coefficient": lambda: problem_of(BASE_Y, BASE_X, intercept=False),
    "many": lambda: problem_of(*correlated(40, 9)),
    "collinear": lambda: problem_of(BASE_Y, BASE_X, 2 * BASE_X),
    "robust": lambda: seven(loss="huber"),
    "undefined in places": lambda: problem_of(BASE_Y, BASE_X, formula="a*sqrt(x - b)", bounds={"b": (-2, 4)}),
    "linear formula": lambda: problem_of(BASE_Y, BASE_X, formula="a + b*x + x^2"),
}


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("case", PROBLEMS)
def test_every_step_has_a_picture_that_holds_its_marks(case, solver):
    problem = PROBLEMS[case]()
    history = finish(problem, solver, **{"steps": 4} if SOLVERS[solver].iterative else {})
    for count, step in enumerate(history.steps, 1):
        assert "nan" not in working(problem, history, step.number, member=999, moment=0, pair=(8, 3))
        scene = scene_of(problem, history.steps[:count], Focus(999, 1, (8, 3)))
        assert scene or board_of(problem, step, Focus())
        if scene:
            drawn = scene.drawn(scene.box(None, 2.0), 400, 200)
            pixels = np.concatenate(
                [np.reshape(p, (-1, 2)) for marks, p in drawn if marks in scene.marks and marks.framed]
            )
            assert ((pixels >= 0) & (pixels <= [400, 200])).all()


@pytest.mark.parametrize("solver", ["batch-gd", "pso"])
def test_the_contours_are_those_of_the_loss_in_the_solvers_own_axes(solver):
    problem = problem_of(*correlated())
    steps = finish(problem, solver, steps=3).steps
    scene = scene_of(problem, steps, Focus(pair=(3, 1)))
    contours = scene.relief(scene.box(None, 1.0)).contours
    points = np.column_stack([contours.x, contours.y])
    line = max(np.split(points, np.flatnonzero(np.isnan(contours.x))), key=len)[1:]
    thetas = np.tile(scene.sketch.anchor, (len(line), 1))
    thetas[:, [3, 1]] = line
    y, *features = correlated()
    losses = ((scene.objective.predictor.coefficients(thetas) @ design(*features).T - y) ** 2).mean(1)
    assert losses == pytest.approx(losses[0], rel=5e-3)


def test_a_diverged_run_still_has_its_working():
    problem = seven()
    history = finish(problem, "batch-gd", rate=1e300, scale=False, rule="momentum")
    assert "∞" in working(problem, history)
    assert scene_of(problem, history.steps, Focus()).box(None, 1.0)


@pytest.mark.parametrize(
    ("solver", "settings"),
    [
        ("batch-gd", {"rate": 0.1, "decay": 0.5, "steps": 5}),
        ("batch-gd", {"rule": "adam", "steps": 40}),
        ("minibatch-gd", {"rate": 0.1, "decay": 0.02, "steps": 9}),
        ("sgd", {}),
    ],
)
def test_a_decayed_rate_follows_from_the_numbers_shown(solver, settings):
    lines = text_of(seven(), solver, **settings).translate(RAISED).replace("×10", "e").splitlines()
    (line,) = (line for line in lines if line.startswith("Rate:"))
    first, decay, steps, rate = map(
        float, re.findall(r"\d[\d.e-]*", line.split("k t)")[1].replace("1 + ", ""))[:4]
    )
    assert rate == pytest.approx(
        first * np.exp(-decay * steps) if "exp" in line else first / (1 + decay * steps), 1e-4
    )
    assert rate < first


def test_only_a_searched_rate_is_said_to_be_halved():
    curved = problem_of(SEVEN_Y, SEVEN_X, loss="huber")
    assert "halves it" in text_of(curved, "batch-gd", steps=3)
    assert "halves it" not in text_of(curved, "batch-gd", rule="adam", steps=3)
    assert "Rate:" not in text_of(seven(), "batch-gd", steps=3)


def test_scaled_descent_also_shows_the_coefficients_in_the_datas_units():
    history = finish(seven(), "batch-gd", steps=3)
    (line,) = (line for line in working(seven(), history).splitlines() if "data's units" in line)
    assert matrices(line)[-1] == pytest.approx(history.steps[-1].coefficients, 1e-6)


def test_a_damped_step_follows_from_its_formula():
    history = finish(seven(), "lm", steps=2)
    damped, update, *_, remarks = working(seven(), history).splitlines()
    before, delta, _ = matrices(update)
    x = np.column_stack([np.ones(7), SEVEN_X - np.mean(SEVEN_X)])
    damping, residuals = (
        float(re.search(r"λ = (\S+)", damped)[1]),
        before[0] + before[1] * np.array(SEVEN_X) - SEVEN_Y,
    )
    level, slope = -np.linalg.solve(x.T @ x + damping * np.diag((x**2).sum(axis=0)), x.T @ residuals)
    assert "centred" in remarks
    assert delta == pytest.approx([level - slope * np.mean(SEVEN_X), slope], 1e-4)


@pytest.mark.parametrize("solver", ["pso", "sa"])
def test_a_loss_is_never_said_to_fall_to_where_it_was(solver):
    said = [str(step.detail.round.progress()) for step in finish(seven(), solver).steps[1:]]
    falls = [found.groups() for text in said if (found := re.search(r"from (\S+) to (\S+)\.$", text))]
    assert falls
    assert all(before != after for before, after in falls)

import numpy as np
import pytest
import statsmodels.api as sm

from engine.data.samples import SAMPLES
from engine.running.experiment import sample_experiment
from engine.running.run import run_to_end
from engine.solvers.descent.batches import Shuffled
from engine.solvers.descent.family import StochasticDescent
from engine.solvers.descent.rules import RULES
from tests.engine.problems import (
    SEVEN_X,
    SEVEN_Y,
    answer,
    correlated,
    design,
    finish,
    problem_of,
    said,
    seven,
    start,
    working,
)

BATCHES = [
    ("batch-gd", {}),
    ("sgd", {}),
    ("minibatch-gd", {"batch_size": 2}),
    ("minibatch-gd", {"batch_size": 5}),
]


def textbook_direction(rule, gradients):
    """From all the gradients so far, as sums and not as the solver's recurrences."""
    g, t = np.array(gradients), len(gradients)
    age = np.arange(t)[::-1]
    if rule == "plain":
        return g[-1]
    if rule == "momentum":
        return 0.9**age @ g
    if rule == "adagrad":
        return g[-1] / (np.sqrt((g**2).sum(axis=0)) + 1e-8)
    if rule == "rmsprop":
        return g[-1] / (np.sqrt(0.1 * 0.9**age @ g**2) + 1e-8)
    return np.average(g, 0, 0.9**age) / (np.sqrt(np.average(g**2, 0, 0.999**age)) + 1e-8)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("decay", [None, 0.5])
@pytest.mark.parametrize(("solver", "batch"), BATCHES)
def test_each_step_is_the_textbooks(solver, batch, decay, rule):
    history = finish(seven(), solver, rate=0.002, scale=False, rule=rule, decay=decay, steps=9, **batch)
    theta, gradients = np.zeros(2), []
    assert len(history.steps) == 10
    for done, step in enumerate(history.steps[1:]):
        rows = slice(None) if step.detail.rows is None else step.detail.rows
        x, y = design(SEVEN_X)[rows], SEVEN_Y[rows]
        assert len(y) == batch.get("batch_size", 1 if solver == "sgd" else 7)
        gradients.append(x.T @ (x @ theta - y) / len(y))
        theta = theta - 0.002 / (1 + (decay or 0) * done) * textbook_direction(rule, gradients)
        assert step.coefficients == pytest.approx(theta, rel=1e-10)
        assert step.rows_read == (done + 1) * len(y)


@pytest.mark.parametrize(
    ("rule", "slopes"),
    [
        ("plain", [0.2, 0.38]),
        ("momentum", [0.2, 0.56]),
        ("adagrad", [0.1, 0.168875]),
        ("rmsprop", [0.316228, 0.526123]),
        ("adam", [0.1, 0.199834]),
    ],
)
def test_two_steps_on_paper(rule, slopes):
    """J = (θ − 2)² / 2, so the gradient is θ − 2."""
    history = finish(problem_of([2, -2], [1, -1], intercept=False), "batch-gd", rate=0.1, rule=rule, steps=2)
    assert [step.coefficients[0] for step in history.steps[1:]] == pytest.approx(slopes, abs=2e-6)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("solver", ["batch-gd", "sgd", "minibatch-gd"])
def test_each_rule_converges_at_its_automatic_rate(solver, rule):
    assert finish(problem_of(*correlated()), solver, rule=rule).outcome.status == "converged"


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("loss", ["squared", "huber"])
def test_the_gradient_without_rows_or_in_blocks_is_the_plain_one(loss, scale):
    y, *features = correlated(20_000)
    x = design(*(((f - f.mean()) / f.std() if scale else f) for f in features))
    objective = start(
        problem_of(y, *features, loss=loss, loss_scale=2), "batch-gd", scale=scale
    ).solver.method.objective
    theta = np.array([1, -2, 0.5, 0.1])
    residual = x @ theta - y
    assert objective.gradient(theta) == pytest.approx(
        x.T @ (residual if loss == "squared" else residual.clip(-2, 2)) / len(y)
    )


@pytest.mark.parametrize("settings", [{}, {"rate": 1e-4, "scale": False}, {"rate": 0.01, "decay": 0.01}])
def test_a_stretch_equals_its_single_steps(settings, monkeypatch):
    problem = problem_of(*correlated(300))
    quick = start(problem, "sgd", steps=6000, epsilon=0.0, **settings)
    steps = quick.advance().steps
    monkeypatch.setattr(StochasticDescent, "has_shortcut", False)
    monkeypatch.setattr("engine.solvers.descent.family.LINEAR_STEPS", 8_000_000)
    slow = start(problem, "sgd", steps=6000, epsilon=0.0, **settings)
    for one, other in zip(steps[1:], slow.advance().steps[1:], strict=True):
        assert list(one.detail.rows) == list(other.detail.rows)
        assert one.coefficients == pytest.approx(other.coefficients, rel=1e-10)
    assert quick.solver.shortcut
    assert not slow.solver.shortcut


def test_each_epoch_reads_every_row_once_in_a_new_order():
    shuffler = Shuffled(20, 3, np.random.default_rng(0))
    epochs = np.concatenate([shuffler.next() for _ in range(2000)]).reshape(-1, 20)
    assert (np.sort(epochs) == np.arange(20)).all()
    assert len(np.unique(epochs, axis=0)) == len(epochs)


@pytest.mark.parametrize("sample", SAMPLES)
def test_there_is_something_to_watch_on_each_sample(sample):
    experiment = sample_experiment(sample, ["batch-gd"])
    history = run_to_end(experiment.problem(), experiment.runs[0])
    assert history.outcome.status == "converged"
    assert history.steps[-1].number >= 30
    assert experiment.runs[0].settings.scale == (sample not in ("seven", "eight"))


@pytest.mark.parametrize("scale", [False, True])
def test_starts_are_in_the_datas_units(scale):
    typed = finish(seven(), "batch-gd", scale=scale, begin="typed", begin_at=(50.0, -3.0), steps=1)
    assert typed.steps[0].coefficients == pytest.approx([50, -3])
    one, other = (finish(seven(), "batch-gd", seed, scale=scale, begin="random", steps=1) for seed in (1, 2))
    assert one.steps[0].loss != other.steps[0].loss
    assert "intercept, x" in str(finish(seven(), "batch-gd", begin="typed", begin_at=(1.0,)).refusal)


def test_the_change_rule_fires_at_the_first_small_step():
    history = finish(seven(), "batch-gd", scale=False, rate=0.02, epsilon=0.01)
    changes = np.abs(np.diff([step.coefficients for step in history.steps], axis=0)).max(axis=1)
    assert changes[-1] < 0.01 <= changes[:-1].min()


@pytest.mark.parametrize("solver", ["sgd", "minibatch-gd"])
def test_the_rate_waits_for_a_target_far_from_zero(solver):
    y, x = correlated(40, 1)
    assert finish(problem_of(y + 1.7e12, x), solver).outcome.status == "converged"


def awkward_table(kind):
    """y, then the features."""
    random = np.random.default_rng(5)
    rows = {"few": 20, "many": 5000}.get(kind, 900)
    x = random.normal(size=(12 if kind in ("many", "alike") else 3, rows))
    if kind == "alike":
        x = x[0] + 1e-3 * x[::-1]
    if kind == "skewed":
        x = np.exp(2 * x)
    noise = random.standard_t(3, rows) * (1 + np.abs(x[0]))
    return 900 + x.sum(axis=0) * (0.01 if kind == "weak" else 1) + noise * (
        1e-4 if kind == "tight" else 1
    ), *x


@pytest.mark.parametrize("kind", ["few", "many", "alike", "skewed", "weak", "tight"])
@pytest.mark.parametrize("solver", ["sgd", "minibatch-gd"])
def test_small_batches_jitter_and_then_end_within_a_quarter_of_a_standard_error(solver, kind):
    y, *x = awkward_table(kind)
    expected, history = sm.OLS(y, design(*x)).fit(), finish(problem_of(y, *x), solver)
    assert history.outcome.status == "converged"
    assert history.steps[-1].mse < 1.001 * expected.ssr / len(y)
    assert np.abs((history.steps[-1].coefficients - expected.params) / expected.bse).max() < 0.25
    assert (np.diff([step.loss for step in history.steps]) > 0).sum() >= 5
    assert ("make it round" in said(history.outcome.notes)) == (kind == "alike")


@pytest.mark.parametrize(
    ("solver", "rule"), [("sgd", "plain"), ("minibatch-gd", "plain"), ("batch-gd", "adam")]
)
def test_a_loss_that_falls_slowly_has_not_stopped_falling(solver, rule):
    assert finish(seven(), solver, rate=1e-5, rule=rule, steps=3000).outcome.status == "step-limit"


def test_this_step_shows_the_numbers_of_a_hand_calculation():
    history = finish(seven(), "batch-gd", scale=False, rate=0.01, steps=1)
    assert working(seven(), history).splitlines()[:3] == [
        "Gradient: g = 1/m Xᵀ(Xθ − y) = 1/7 [−979; −7585] = [−139.8571; −1083.571]",
        "Update: θ ← θ − α g = [0; 0] − 0.01 [−139.8571; −1083.571] = [1.398571; 10.83571]",
        "Loss: J = 10125.36  →  2111.459",
    ]


@pytest.mark.parametrize("rule", RULES)
def test_an_earlier_step_keeps_its_own_numbers(rule):
    settings = {"scale": False, "rate": 0.001, "rule": rule}
    early, late = (finish(seven(), "sgd", steps=steps, **settings) for steps in (2, 30))
    text = working(seven(), late, 2)
    assert text == working(seven(), early)
    assert f"Rows in this step: {late.steps[2].detail.rows[0] + 1}." in text
    assert late.steps[2].detail.after == pytest.approx(answer(seven(), "sgd", steps=2, **settings))

"""Each script is executed, and what it prints is compared with the run that it was made from."""

import ast
import inspect
import os
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.core import InputError, unwatched
from engine.data.samples import SAMPLES, points
from engine.data.table import Column, Kind, Table
from engine.exports.script.saving import save_script
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec
from engine.running.run import Run, run_to_end
from engine.solvers.descent.rules import RULES
from engine.solvers.registry import SOLVERS
from tests.engine.exports.awkward_solver import AwkwardSolver


def make_table() -> Table:
    random = np.random.default_rng(0)
    x, z, kind = random.uniform(1, 5, 40), random.normal(-3, 2, 40), random.integers(0, 3, 40).astype(float)
    y = 2 + 3 * x - 0.3 * x**2 + 0.2 * z + kind + random.normal(0, 0.3, 40)
    x[3] = np.nan
    kinds = Column("kind", kind, Kind.TEXT, labels=("c", "a", "b"))
    return Table("t", (Column("x", x), Column("z", z), Column("twice", 2 * x + 1), kinds, Column("y", y)))


TABLE = make_table()
LINE = ModelSpec("y", ("x",))
FORMULA = replace(LINE, family="formula", formula="a*(1 - exp(-b*x))", starts={"a": 8.0, "b": 1.0})
MODELS = {
    "line": LINE,
    "polynomial": ModelSpec("y", ("x", "z"), "polynomial"),
    "hyperbola": replace(LINE, family="hyperbola"),
    "categories": ModelSpec("y", ("kind", "x"), holdout=0.25),
    "no-intercept": replace(LINE, family="polynomial", intercept=False),
    "collinear": ModelSpec("y", ("x", "twice")),
    "formula": FORMULA,
    "linear formula": replace(LINE, family="formula", formula="a*ln(x) + x*z/4 + b*z + c"),
    "absolute": replace(LINE, loss="absolute"),
    "huber": replace(FORMULA, loss="huber"),
    "cauchy": replace(LINE, loss="cauchy"),
}


def parse(printed: str) -> dict[str, float]:
    return {name: float(value) for name, value in (line.rsplit(" = ", 1) for line in printed.splitlines())}


@pytest.fixture
def compare(tmp_path, capsys):
    def compare(model, run, table=TABLE, within=1e-7):
        experiment = Experiment(table, model, (run,), seed=5)
        problem = experiment.problem()
        history = run_to_end(problem, run, experiment.seed)
        if history.refusal:
            with pytest.raises(InputError, match="closed-form"):
                save_script(experiment, problem, run, tmp_path / "fit.py")
            assert not list(tmp_path.iterdir())
            return
        save_script(experiment, problem, run, tmp_path / "fit.py")
        with np.errstate():
            runpy.run_path(str(tmp_path / "fit.py"))
        *coefficients, mse = parse(capsys.readouterr().out).values()
        ours = history.steps[-1]
        if (run.solver, model.loss) == ("sa", "absolute"):
            # Where the loss is flat, rounding decides what is downhill, and the two walks part.
            theirs = problem.objective.value(problem.model.theta(np.array(coefficients)))
            assert theirs == pytest.approx(ours.loss, rel=2e-3)
            return
        np.testing.assert_allclose(coefficients, ours.coefficients, rtol=within, atol=within)
        assert mse == pytest.approx(ours.mse, rel=10 * within, abs=1e-9)

    return compare


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_on_every_model(compare, solver, model):
    """The random solvers too are equal: the script has the run's own seed."""
    short = {"sgd": {"steps": 1500}, "minibatch-gd": {"steps": 600}, "batch-gd": {"steps": 600}}
    compare(
        MODELS[model], RunSpec.of(solver, **short.get(solver, {})), within=1e-5 if solver == "lm" else 1e-7
    )


@pytest.mark.parametrize("model", ["polynomial", "formula"])
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("solver", ["batch-gd", "sgd", "minibatch-gd"])
def test_every_update_rule(compare, solver, rule, model):
    run = RunSpec.of(solver, rule=rule, steps=40)
    compare(MODELS[model], run)
    compare(MODELS[model], run.changed(rate=1e-3, decay=0.1, momentum=0.5, memory=0.8, scale=False))


@pytest.mark.parametrize(
    ("model", "run"),
    [
        ("polynomial", RunSpec.of("batch-gd", begin="random", steps=5)),
        ("line", RunSpec.of("batch-gd", begin="typed", begin_at=(4.0, -1.0), threshold=5.0)),
        ("line", RunSpec.of("batch-gd", rate=3.0)),
        ("line", RunSpec.of("minibatch-gd", batch_size=7, begin="random", steps=20)),
        ("line", RunSpec.of("pso", decorrelate=False)),
        ("formula", RunSpec.of("ga", population=51, mutation=0.03, reach=2.0)),
        ("formula", RunSpec.of("lm", steps=3)),
        ("cauchy", RunSpec.of("lm", steps=2, damping=0.1)),
    ],
)
def test_settings_are_followed(compare, model, run):
    compare(MODELS[model], run)


@pytest.mark.parametrize(
    "formula",
    ["a*abs(x - b) + c", "a*x^b - -c/z^2", "a*arctan(b*x)/(2/pi) + log10(x)*sqrt(c)", "e^(np*x) + lambda"],
)
def test_formulas_become_python(compare, formula):
    compare(replace(LINE, family="formula", formula=formula), RunSpec.of("batch-gd", steps=20))


@pytest.mark.parametrize("solver", ["pso", "ga", "sa"])
def test_a_search_on_a_log_scale(compare, tmp_path, solver):
    x = np.linspace(290, 350, 12)
    table = points("t", x, 3e11 * np.exp(-9700 / x) * (1 + 0.02 * np.sin(x)))
    compare(replace(LINE, family="formula", formula="a*exp(-b/x)"), RunSpec.of(solver, steps=20), table)
    assert "SIGNS" in (tmp_path / "fit.py").read_text("utf-8")


@pytest.mark.parametrize("solver", ["sgd", "minibatch-gd"])
def test_small_batches_along_round_axes(compare, solver):
    x, z, *_, y = TABLE.columns
    table = Table("t", (x, replace(z, values=x.values + 1e-4 * z.values), y))
    compare(ModelSpec("y", ("x", "z")), RunSpec.of(solver, steps=3000), table, within=1e-6)


@pytest.mark.parametrize("until", [0, 1, 7])
def test_a_script_can_stop_at_the_step_on_show(tmp_path, capsys, until):
    experiment, run = Experiment(TABLE, FORMULA, ()), RunSpec.of("batch-gd")
    save_script(experiment, problem := experiment.problem(), run, tmp_path / "fit.py", until=until)
    with np.errstate():
        runpy.run_path(str(tmp_path / "fit.py"))
    *coefficients, _ = parse(capsys.readouterr().out).values()
    assert coefficients == pytest.approx(run_to_end(problem, run).at(until).coefficients)


@pytest.mark.parametrize("solver", ["least-squares", "normal-equation"])
def test_hard_exact_fits(compare, solver):
    years = np.arange(2000, 2011)
    compare(
        replace(LINE, family="polynomial", degree=3),
        RunSpec.of(solver),
        points("t", years, (years - 2005) ** 3),
    )
    wide = replace(TABLE, columns=tuple(replace(c, values=c.values[:2]) for c in TABLE.columns))
    compare(ModelSpec("y", ("x", "z")), RunSpec.of(solver), wide)
    compare(replace(LINE, family="formula", formula="a + b*x + 2*c"), RunSpec.of(solver))


@pytest.mark.parametrize(("solver", "modules"), [("batch-gd", {"numpy"}), ("pso", {"numpy", "sko"})])
def test_a_script_stands_alone(tmp_path, solver, modules):
    x, y = SAMPLES["seven"].table().columns
    experiment = Experiment(Table("t", (replace(x, name="面积"), y)), ModelSpec("y", ("面积",)), ())
    script = tmp_path / "我的 fit.py"
    save_script(experiment, experiment.problem(), RunSpec.of(solver), script)
    source = script.read_text("utf-8")
    imports = {node.names[0].name for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import)}
    assert imports - sys.stdlib_module_names == modules
    assert len(source.splitlines()) < 100
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, script], capture_output=True, check=True, env=environment)
    assert parse(done.stdout.decode()) == pytest.approx(
        {"intercept": 94.1071, "面积": 6.5357, "MSE": 7.2449}, 1e-3
    )


@pytest.mark.parametrize(
    "name",
    [
        '"""\nraise SystemExit #',
        "'); raise SystemExit('",
        "a\\",
        "$names\r\x00",
        "np",
        "class",
        "m",
        "ｚ",
        "1",
    ],
)
@pytest.mark.parametrize("family", ["polynomial", "formula"])
def test_names_are_never_code(compare, name, family):
    x, z, _, kind, y = TABLE.columns
    kind = replace(kind, labels=("", name, name * 2))
    table = Table(name, (replace(x, name=name), z, kind, replace(y, name=name + "!")))
    model = ModelSpec(name + "!", (name, "z", "kind"), family, formula="a*x + b")
    compare(model, RunSpec.of("lm"), table, within=1e-5)


def test_the_users_own_data_are_never_written_over(tmp_path, compare):
    own = tmp_path / "fit-data.csv"
    own.write_text("x,y\n1,2\n")
    for _ in range(2):
        compare(LINE, RunSpec.of("least-squares"))
    assert own.read_text() == "x,y\n1,2\n"
    assert {path.name for path in tmp_path.iterdir()} == {"fit.py", "fit-data.csv", "fit-data-2.csv"}


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_script_holds_the_solvers_own_step(tmp_path, solver):
    experiment, run = Experiment(TABLE, LINE, ()), RunSpec.of(solver)
    save_script(experiment, problem := experiment.problem(), run, tmp_path / "fit.py")
    step = inspect.getsource(type(Run(problem, run, 0).solver.scripted(1, unwatched)).step).splitlines()
    script = (tmp_path / "fit.py").read_text("utf-8").splitlines()
    comments = [line for line in step if line.lstrip().startswith("#")]
    assert comments
    assert {*comments, step[-1]} <= set(script)


@pytest.mark.skipif(not shutil.which("ruff"), reason="ruff is not on the path")
def test_scripts_pass_the_linter(tmp_path):
    for name, model in MODELS.items():
        experiment = Experiment(TABLE, model, ())
        for solver, kind in SOLVERS.items():
            if kind.iterative or model.has_closed_form:
                run = RunSpec.of(solver, **{"steps": 2} if kind.iterative else {})
                save_script(experiment, experiment.problem(), run, tmp_path / f"{name}-{solver}.py")
    checked = subprocess.run(
        ["ruff", "check", "--isolated", "--select=E4,E7,E9,F", tmp_path], capture_output=True
    )
    assert checked.returncode == 0, checked.stdout.decode()


@pytest.mark.parametrize("solver", ["pso", "batch-gd"])
def test_long_lists_of_numbers_go_beside_the_script(compare, tmp_path, solver):
    compare(ModelSpec("y", ("x", "z"), "polynomial", 3, loss="huber"), RunSpec.of(solver, steps=40))
    assert (tmp_path / f"fit-{'axes' if solver == 'pso' else 'rates'}.csv").exists()


def test_a_new_solver_needs_no_care_for_its_script(compare, monkeypatch):
    monkeypatch.setitem(SOLVERS, "awkward", AwkwardSolver)
    compare(LINE, RunSpec.of("awkward", steps=5))

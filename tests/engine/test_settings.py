import pytest

from engine.core import InputError
from engine.running.experiment import Experiment, RunSpec, sample_experiment
from engine.solvers.descent.settings import DescentSettings

SETTINGS = {setting.name: setting for setting in DescentSettings.describe()}


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("rate", "０。０１", 0.01),
        ("rate", " ", None),
        ("steps", "1e3", 1000),
        ("begin_at", "1，−2 3", (1, -2, 3)),
    ],
)
def test_typed_values(name, text, value):
    assert SETTINGS[name].parse(text) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rate", "0"),
        ("rate", "nan"),
        ("rate", "fast"),
        ("steps", "1.5"),
        ("steps", "1e400"),
        ("rule", "newton"),
    ],
)
def test_unusable_values_are_refused(name, text):
    with pytest.raises(InputError):
        SETTINGS[name].parse(text)


def test_settings_check_themselves_and_know_their_changes():
    with pytest.raises(InputError, match="Learning rate"):
        RunSpec.of("sgd", rate=-1.0)
    assert RunSpec.of("sgd", rate=0.1, scale=True).settings.changes() == {"rate": 0.1}


def test_runs_of_one_solver_are_told_apart():
    sample = sample_experiment("seven")
    runs = (RunSpec.of("batch-gd", rate=0.1), RunSpec.of("batch-gd"), RunSpec.of("pso"))
    titles = [str(Experiment(sample.table, sample.model, runs).title(run)) for run in runs]
    assert titles == ["Batch descent (rate 0.1)", "Batch descent (rate: automatic)", "Particle swarm"]

from dataclasses import replace

import pytest

from engine.models.spec import ModelSpec
from engine.running.experiment import RunSpec
from engine.running.names import model_then


@pytest.mark.parametrize(
    ("solver", "named"),
    [
        ("pso", [({}, "inertia 0.73"), ({"inertia": 0.4}, "inertia 0.4")]),
        (
            "pso",
            [
                ({"inertia": 0.4}, "particles 60, inertia 0.4"),
                ({"inertia": 0.4, "particles": 20}, "particles 20, inertia 0.4"),
                ({}, "particles 60, inertia 0.73"),
            ],
        ),
        ("sgd", [({}, "scaling: on"), ({"scale": False}, "scaling: off")]),
        ("sgd", [({}, "Plain"), ({"rule": "adam", "rate": 0.1}, "Adam, rate 0.1")]),
        ("sgd", [({"rule": "momentum"}, "β 0.9"), ({"rule": "momentum", "momentum": 0.5}, "β 0.5")]),
        ("sgd", [({"momentum": 0.5}, "Plain"), ({"rule": "adam"}, "Adam")]),
        ("sgd", [({"momentum": 0.5}, "β 0.5"), ({}, "β 0.9")]),
        (
            "pso",
            [
                ({}, "defaults"),
                ({"particles": 9, "own_pull": 2.0}, "particles 9, own pull 2"),
                ({"inertia": 1.0}, "inertia 1"),
            ],
        ),
    ],
)
def test_runs_are_named_by_what_differs(solver, named):
    runs = [RunSpec.of(solver, **settings) for settings, _ in named]
    assert [", ".join(map(str, run.distinctions(runs))) for run in runs] == [name for _, name in named]


@pytest.mark.parametrize(
    ("then", "said"),
    [
        ({"features": ("a",)}, ["without b"]),
        ({"features": ("a", "b", "c")}, ["with c"]),
        ({"family": "polynomial", "degree": 3, "holdout": 0.2}, ["degree 3", "20% held out"]),
        ({"family": "formula", "formula": "k*a"}, ["k*a"]),
        ({"degree": 5}, []),
    ],
)
def test_an_earlier_model_is_named_by_what_it_had(then, said):
    now = ModelSpec("y", ("a", "b"))
    assert [str(note) for note in model_then(replace(now, **then), now)] == said

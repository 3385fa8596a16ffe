import numpy as np
import pytest

from engine.core import InputError
from engine.data.generator import Recipe, generate
from engine.data.samples import SAMPLES
from engine.running.experiment import fresh_experiment


def test_the_fit_finds_the_chosen_coefficients_and_noise():
    optimum = (
        fresh_experiment(generate(Recipe(3, (2, -5), noise=0.5, rows=50_000, width=10))).problem().optimum
    )
    assert optimum.coefficients == pytest.approx([3, 2, -5], abs=0.03)
    assert optimum.mse == pytest.approx(0.25, rel=0.03)


def test_the_seed_fixes_the_data():
    first, again, other = (generate(Recipe(seed=seed)).column("y").values for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("recipe", [Recipe(slopes=()), Recipe(slopes=(1,) * 6, rows=10_000_000)])
def test_limits(recipe):
    with pytest.raises(InputError):
        generate(recipe)


def test_the_samples_are_whole():
    tables = {name: sample.table() for name, sample in SAMPLES.items()}
    assert [table.row_count for table in tables.values()] == [7, 8, 200, 2930]
    assert "De Cock" in str(tables["houses"].notes[0])

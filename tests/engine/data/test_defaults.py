from dataclasses import replace

import numpy as np
import pytest

from engine.core import InputError
from engine.data.table import Table
from engine.running.experiment import default_model
from tests.engine.problems import column, table_of


def named(*names, **changes):
    values = np.random.default_rng(0).normal(size=(len(names), 30))
    return Table(
        "test", tuple(replace(column(n, v), **changes.get(n, {})) for n, v in zip(names, values, strict=True))
    )


@pytest.mark.parametrize(
    ("names", "target"),
    [
        ("a b c", "c"),
        ("y x", "y"),
        ("year x", "x"),
        ("Target price", "Target"),
        ("SalePrice area", "SalePrice"),
        ("price unit_price area", "price"),
        ("总价 单价 面积", "总价"),
        ("Kaltmiete Fläche", "Kaltmiete"),
        ("price x y z", "price"),
    ],
)
def test_the_target_is_named_like_one_or_comes_last(names, target):
    assert default_model(named(*names.split())).target == target


def test_a_currency_marks_the_target():
    assert default_model(named("cost", "area", cost={"unit": "$"})).target == "cost"


def test_row_numbers_are_never_chosen():
    model = default_model(named("a", "b", "id", id={"identifier": True}))
    assert (model.target, model.features) == ("b", ("a",))


def test_above_twelve_features_the_best_correlated_is_chosen():
    x = np.random.default_rng(0).normal(size=(13, 50))
    y = 0.3 * x[0] - x[7]
    columns = {f"c{index}": values for index, values in enumerate(x)}
    assert len(default_model(table_of(**dict(list(columns.items())[:12]), y=y)).features) == 12
    sparse = np.where(np.arange(50) < 3, y, np.nan)
    assert default_model(table_of(**columns, sparse=sparse, y=y)).features == ("c7",)


def test_a_chosen_feature_is_not_the_default_target():
    assert default_model(named("a", "b"), features=["b"]).target == "a"


def test_a_category_stands_in_where_no_number_can():
    assert default_model(table_of(kind=list("aabb"), y=[1, 2, 3, 4])).features == ("kind",)


@pytest.mark.parametrize("columns", [{"y": [1, 2]}, {"word": ["a", "b"]}])
def test_nothing_to_fit(columns):
    with pytest.raises(InputError):
        default_model(table_of(**columns))


@pytest.mark.parametrize(
    "text",
    [
        "a,b,排名\n5,7,2\n6,9,1\n2,3,3\n",
        "a,b,,\n5,7,slope,3.1\n6,9,r2,0.9\n2,3,,\n1,1,,\n8,8,,\n",
    ],
)
def test_ranks_and_side_calculations_are_not_chosen(read, text):
    model = default_model(read(text).table)
    assert (model.target, model.features) == ("b", ("a",))

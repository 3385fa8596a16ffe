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


def chosen(**columns):
    model = default_model(table_of(**columns))
    return f"{model.target} ~ {' '.join(model.features)}"


STEPS = np.arange(1.0, 9)
AREA = np.array([61.5, 140.2, 88.0, 45.3, 102.7, 75.9, 180.4, 57.1])
FUEL = np.array([6.1, 9.4, 7.7, 6.9, 5.2, 8.8, 12.5, 4.3])
GROUPS = [1, 2, 3, 1, 1, 3, 2, 1]


@pytest.mark.parametrize(
    ("columns", "model"),
    [
        ({"fuel": FUEL, "mass": AREA, "c": GROUPS}, "fuel ~ mass c"),
        ({"fuel": FUEL, "mass": AREA, "diesel": [0, 1] * 4}, "fuel ~ mass diesel"),
        ({"fuel": FUEL, "mass": AREA, "modelYear": STEPS + 1990}, "fuel ~ mass modelYear"),
        ({"fuel": FUEL, "mass": AREA, "latitude": FUEL * AREA / 20}, "fuel ~ mass latitude"),
        ({"area": AREA, "cost": FUEL, "region": [110, 340] * 4}, "cost ~ area region"),
        ({"面积": AREA, "销售额": FUEL, "区域": [11, 12, 15, 19] * 2}, "销售额 ~ 面积 区域"),
        ({"load": [1, 2, 5, 10] * 2, "stretch": FUEL, "spring": [1] * 4 + [2] * 4}, "stretch ~ load spring"),
        ({"load": STEPS, "stretch": FUEL, "room": [20.5] * 8}, "stretch ~ load"),
        ({"fuel": FUEL, "area": AREA, "again": AREA}, "area ~ fuel"),
        ({"area": AREA, "fuel": FUEL, "sqft": (AREA * 10.764).round(1)}, "fuel ~ area sqft"),
        ({"area": AREA, "price": FUEL, "log_price": np.log(FUEL).round(3)}, "price ~ area"),
        ({"area": AREA, "logwage": np.log(FUEL), "wage": FUEL}, "wage ~ area"),
        ({"L": STEPS, "T": (STEPS**0.5).round(2), "T²": ((STEPS**0.5).round(2) ** 2).round(2)}, "T ~ L"),
    ],
)
def test_codes_constants_and_copies_are_not_the_target(columns, model):
    assert chosen(**columns) == model


@pytest.mark.parametrize(
    "columns",
    [
        {"a": AREA, "b": 2 * AREA + 1},
        {"a": AREA, "b": AREA},
        {"a": AREA, "b": GROUPS},
        {"a": AREA, "b": [5] * 8},
        {"a": AREA, "b": FUEL, "y": [0, 1] * 4},
        {"a": AREA, "b": FUEL, "rating": GROUPS},
        {"a": AREA, "b": FUEL, "c": np.add(GROUPS, 3)},
        {"a": AREA, "b": FUEL, "life (year)": [12, 15, 11, 12] * 2},
        {"a": AREA, "b": FUEL, "cases per site": [12, 15, 11, 12] * 2},
        {"current": STEPS, "room": FUEL, "voltage": 2 * STEPS},
        {"area": AREA, "rooms": GROUPS, "price": 3 * AREA},
        {"a": AREA * 1e300, "b": FUEL * 1e-300, "c": (FUEL - 8) * AREA * 2e305},
    ],
)
def test_exact_laws_and_small_whole_numbers_keep_their_target(columns):
    *features, target = columns
    assert chosen(**columns) == f"{target} ~ {' '.join(features)}"


def test_a_numbered_trial_is_no_feature(read):
    model = default_model(read("Trial,U in,U out\n1,0.5,5.01\n2,1,9.98\n3,1.5,15.02\n").table)
    assert (model.target, model.features) == ("U out", ("U in",))


def test_in_many_rows_a_copy_is_known_under_any_name():
    area, price = np.random.default_rng(0).uniform(50, 500, size=(2, 2000))
    leaks = {"euros": (price * 0.92).round(), "price_band": price // 100, "tax": [7] * 2000}
    assert chosen(area=area, price=price, **leaks) == "price ~ area"


def with_gaps(rows, count=100):
    values = np.random.default_rng(len(rows)).normal(size=count)
    values[rows] = np.nan
    return values


def test_the_features_together_cost_at_most_a_tenth_of_the_rows():
    a, b, c, y = (with_gaps(rows) for rows in (range(7), range(7, 13), range(8, 17), []))
    assert chosen(a=a, b=b, c=c, half=with_gaps(range(50)), y=y) == "y ~ b c"


def test_rows_without_a_target_cost_nothing():
    assert chosen(a=with_gaps(range(41)), b=with_gaps([]), y=with_gaps(range(40))) == "y ~ a b"


def test_the_best_correlated_of_many_is_also_well_filled():
    x = np.random.default_rng(0).normal(size=(13, 100))
    y = 0.7 * x[0] - x[7]
    x[7, :11] = np.nan
    assert chosen(**{f"c{index}": values for index, values in enumerate(x)}, y=y) == "y ~ c0"


def test_a_number_with_many_gaps_gives_way_to_a_category_but_not_to_nothing():
    x, y = with_gaps(range(30)), with_gaps([])
    assert chosen(kind=list("ab" * 50), x=x, y=y) == "y ~ kind"
    assert chosen(x=x, y=y) == "y ~ x"
    assert chosen(kind=list("ab" * 4), x=with_gaps([0], 8), y=FUEL) == "y ~ x"


@pytest.mark.parametrize(
    ("last", "values", "target"),
    [
        ("model_year", 70 + np.arange(30) % 13, "a"),
        ("timestamp", 1.7e9 + np.arange(30) ** 2, "a"),
        ("visits", np.arange(30) % 4, "visits"),
        ("sales_last_year", 300 + np.arange(30) * 7 % 31, "sales_last_year"),
    ],
)
def test_a_last_column_of_whole_numbers_is_judged_by_its_name(last, values, target):
    table = named("a", "b", "c")
    assert default_model(replace(table, columns=(*table.columns, column(last, values)))).target == target


def test_the_row_names_of_a_subset_are_no_feature(read):
    table = read('"",area,price\n17,50,140\n4,80,260\n32,65,190\n9,120,370\n').table
    assert default_model(table).features == ("area",)


def test_groups_that_are_numbered_as_they_come_are_not_the_target():
    table = named("age", "eval")
    teachers = column("prof", np.array([*range(1, 21), *range(1, 11)], dtype=float))
    assert default_model(replace(table, columns=(*table.columns, teachers))).target != "prof"


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("次数,x,y", "{n},{n}0,{y}"),
        ("x,,y", "{x},{n},{y}"),
        ("x,y,turn", "{n}0,{y},{n}"),
        ("i,x,y,xy,x²", "{n},{x},{y},{x}{y},{x}{x}"),
        ("x,y,fitted,residual", "{x},{y},{x}.1,0.{y}"),
        ("x,y,QQ", "{x},{y},7155{y}{x}"),
        ("x,y,x,y", "{x},{y},{y}.5,{x}.5"),
    ],
)
def test_counters_workings_and_repeated_blocks_stay_out_of_the_default_fit(read, names, row):
    pairs = zip([3, 8, 4, 9, 1, 6], [12, 31, 11, 35, 7, 29], strict=True)
    lines = [row.format(n=n, x=x, y=y) for n, (x, y) in enumerate(pairs, 1)]
    model = default_model(read("\n".join([names, *lines])).table)
    assert (model.target, model.features) == ("y", ("x",))


def test_an_animals_number_beside_its_weighings_is_not_the_target():
    weeks = np.concatenate([np.arange(1.0, 13), np.arange(1.0, 11), np.arange(1.0, 9)])
    pigs = column("pig", np.repeat([4601.0, 4643, 4756], [12, 10, 8]))
    table = Table("test", (pigs, *named("weight").columns, column("week", weeks)))
    assert default_model(table).target == "weight"

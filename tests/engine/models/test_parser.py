import numpy as np
import pytest

from engine.core import InputError
from engine.formula.expression import FUNCTIONS, differentiate, evaluate
from engine.formula.notation import TEXT, write
from engine.formula.parser import LONGEST_FORMULA, FormulaError, parse

COLUMNS = {"t": 2.0, "面积": 5.0, "floor area": 7.0, "price": 0.0}
PARAMETERS = {"a": 3.0, "b": 0.5}


def read(text):
    return parse(text, list(COLUMNS), "price", ["t"])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a*x^2", 12),
        ("a * x ** 2", 12),
        ("y = a*t²", 12),
        ("a*x⁴", 48),
        ("a*x¹⁰", 3072),
        ("a*x⁻¹", 1.5),
        ("price = a×x − b", 5.5),
        ("f(x) = a÷x", 1.5),
        ("ｙ＝ａ＊（ｘ＋１）", 9),
        ("a*x……2", 12),
        ("a*x…2", 12),
        ("0。5*a*x……（1。5+。5）", 6),
        ("０．５＊ａ＊np。sqrt（ｘ＋２）", 3),
        ("-x^2 + a", -1),
        ("a*x^-1", 1.5),
        ("a*x^3^2", 1536),
        ("a - x - 1", 0),
        ("a/x/2", 0.75),
        ("a*[x + .5e1]", 21),
        ("a*sin(pi/x)", 3),
        ("a*cos(π*x)", 3),
        ("a*e^x", 3 * np.exp(2)),
        ("a*np.exp(-b*x)", 3 / np.e),
        ("a*LN(x)", 3 * np.log(2)),
        ("arctan(b*x) + atan(b*x)", np.pi / 2),
        ("a*面积 + b", 15.5),
        ("a*`floor area`", 21),
    ],
)
def test_what_people_type(text, value):
    tree = read(text).tree
    assert evaluate(tree, COLUMNS, PARAMETERS) == pytest.approx(value)
    assert evaluate(read(write(tree, TEXT)).tree, COLUMNS, PARAMETERS) == pytest.approx(value)


def test_a_column_keeps_the_chinese_signs_in_its_name():
    assert parse("a*`1。5倍……`……2", ["1。5倍……", "y"], "y", []).columns == ["1。5倍……"]


def test_parameters_come_in_natural_order():
    formula = read("b10*x + b2*面积 + a")
    assert (formula.parameters, formula.columns) == (["a", "b2", "b10"], ["t", "面积"])


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("a*▸(x + b", "never closed"),
        ("a*x▸)", "does not belong"),
        ("a*x……2 + b▸。", "does not belong"),
        ("a*x +▸", "ends too soon"),
        ("▸", "ends too soon"),
        ("2▸x + a", "is missing"),
        ("▸ax + b", r"Write a\*x"),
        ("a*▸foo(x)", "not a function"),
        ("a*▸sin x", "needs brackets"),
        ("a*▸价格", "no column"),
        ("a*▸`no such`", "no column"),
        ("a*▸price", "cannot predict itself"),
        ("▸z = a*x", "left of"),
        ("a*x^▸½", "does not belong"),
        ("▸__import__('os')", "not a function"),
        ("a*x▸.real", "does not belong"),
    ],
)
def test_a_mistake_is_pointed_at(marked, message):
    with pytest.raises(FormulaError, match=message) as caught:
        read(marked.replace("▸", ""))
    assert caught.value.position == marked.index("▸")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(" * 240 + "a*x" + ")" * 240, "too deeply"),
        ("-" * 490 + "a*x", "too deeply"),
        ("a" + "^x" * 240, "too deeply"),
        ("sin(" * 90 + "a*x" + ")" * 90, "too deeply"),
        ("a" + "+x" * 5000, "characters at most"),
        ("x+" + "+".join(f"b{number}" for number in range(31)), "1 to 30 parameters"),
        ("2*x", "1 to 30 parameters"),
        ("a + b", "uses no column"),
    ],
    ids=range(8),
)
def test_limits(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_longest_formula_can_be_worked_with():
    count = (LONGEST_FORMULA - 1) // 2
    tree = read("a" + "+x" * count).tree
    assert differentiate(tree, COLUMNS, PARAMETERS) == (3 + 2 * count, {"a": 1})
    assert evaluate(tree, COLUMNS, PARAMETERS) == 3 + 2 * count
    assert write(tree, TEXT).count("t") == count


def test_any_jumble_is_read_or_refused():
    random = np.random.default_rng(0)
    pieces = [*"ab x()+-*/^=`.,²⁻e1٣①", "**", "sin", "np.", "1e999", "面积"]
    for _ in range(5000):
        try:
            tree = read("".join(random.choice(pieces, random.integers(1, 9)))).tree
        except InputError:
            continue
        assert write(tree, TEXT)


@pytest.mark.parametrize("text", [f"{name}(b*x/a)" for name in FUNCTIONS] + ["a^(b*x) - (a + x)^b / -b"])
def test_derivatives_match_differences(text):
    tree = read(text).tree
    for name, slope in differentiate(tree, COLUMNS, PARAMETERS)[1].items():
        up, down = (evaluate(tree, COLUMNS, PARAMETERS | {name: PARAMETERS[name] + h}) for h in (1e-6, -1e-6))
        assert slope == pytest.approx((up - down) / 2e-6, rel=1e-7)

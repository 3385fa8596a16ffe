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
        ("2x + a", 7),
        ("(x + a)(x - b)", 7.5),
        ("a*log(x)", 3 * np.log(2)),
        ("a*asin(b/x)", 3 * np.arcsin(0.25)),
        ("a*`floor area`", 21),
    ],
)
def test_what_people_type(text, value):
    tree = read(text).tree
    assert evaluate(tree, COLUMNS, PARAMETERS) == pytest.approx(value)
    assert evaluate(read(write(tree, TEXT)).tree, COLUMNS, PARAMETERS) == pytest.approx(value)


@pytest.mark.parametrize(
    ("columns", "typed", "meant"),
    [
        ("t", "a*t^2+bt+c", "a*t^2 + b*t + c"),
        ("t", "1/2*gt^2", "1/2*g*t^2"),
        ("t", "s0 + v0t + 1/2at²", "s0 + v0*t + 1/2*a*t^2"),
        ("t", "Asin(wt+p)", "A*sin(w*t + p)"),
        ("t", "A cos(2πft)", "A*cos(2*pi*f*t)"),
        ("t", "a*sinwt", "a*sin(w*t)"),
        ("t", "A*e^-k*t", "A*e^(-k*t)"),
        ("t", "Ate^-kt", "A*t*e^(-k*t)"),
        ("t", "a*t2 + b*t", "a*t^2 + b*t"),
        ("t", "a*T + b", "a*t + b"),
        ("T", "A*exp(-E/RT)", "A*exp(-E/(R*T))"),
        ("f", "a/2πf", "a/(2*pi*f)"),
        ("x", "Ae^(-k*x)", "A*e^(-k*x)"),
        ("x", "a + bX", "a + b*x"),
        ("x", "a + b*lnx", "a + b*ln(x)"),
        ("x", "a + b ln x", "a + b*ln(x)"),
        ("x", "β₀ + β₁x", "β0 + β1*x"),
        ("x", "a(x - h)² + k", "a*(x - h)^2 + k"),
        ("x", "a*exp(-(x-m)^2/2s^2)", "a*exp(-(x - m)^2/(2*s^2))"),
        ("x", "a*sin²x", "a*sin(x)^2"),
        ("x", "aexp(bx)", "a*exp(b*x)"),
        ("S", "VmaxS/(Km+S)", "Vmax*S/(Km + S)"),
        ("x", "a*x^2 + xb + c", "a*x^2 + x*b + c"),
        ("x", "slopex + c", "slope*x + c"),
        ("x", "ab^x", "a*b^x"),
        ("x", "a*x^2 + 2abx", "a*x^2 + 2*a*b*x"),
        ("x", "a*x^1/2 + b", "a*x^(1/2) + b"),
        ("x", "b0 + b1x + b2x2", "b0 + b1*x + b2*x^2"),
        ("x", "a*x + b*sin2x", "a*x + b*sin(2*x)"),
        ("t", "a*t^2 + vot", "a*t^2 + vo*t"),
        ("TV,Radio", "a*Radio + b*TV*Raido", "a*Radio + b*TV*Radio"),
        ("x", "a√x", "a*sqrt(x)"),
        ("TV,Radio", "a*TV + b*radio", "a*TV + b*Radio"),
        ("TV,Radio", "a*TV + b*Raido", "a*TV + b*Radio"),
        ("TV,Radio", "b0 + b3TVRadio", "b0 + b3*TV*Radio"),
        ("Time (s)", "a*time + b", "a*`Time (s)` + b"),
        ("floor area,1stFlrSF", "a*floor area + b*1stFlrSF", "a*`floor area` + b*`1stFlrSF`"),
        ("面积", "a面积 + b", "a*面积 + b"),
    ],
)
def test_a_textbooks_shorthand_is_refused_with_a_correction_that_works(columns, typed, meant):
    features = columns.split(",")
    with pytest.raises(FormulaError, match="Did you mean") as caught:
        parse(typed, [*features, "y"], "y", features)
    assert caught.value.correction == meant == parse(meant, [*features, "y"], "y", features).text


@pytest.mark.parametrize(
    ("columns", "typed", "parameters"),
    [
        ("x", "Vmax*x/(Km + x)", "Km Vmax"),
        ("d", "Bmax*d/(Kd + d)", "Bmax Kd"),
        ("t", "offset + amp*exp(-(t - t0)/tau) + const", "amp const offset t0 tau"),
        ("t", "A*cos(2*pi*t/T) + b_t", "A T b_t"),
        ("x", "lnA - Ea/x + max/(1 + x/xmid)", "Ea lnA max xmid"),
        ("x", "exp(-(x - x1)^2) + exp(-(x - x2)^2)", "x1 x2"),
        ("t", "a*exp(-t/t2) + exp(-(t - t0)/dt)", "a dt t0 t2"),
        ("S", "Vm*S/(KS + S) + 2tau", "KS Vm tau"),
        ("x", "xc + a*(x - xm + b)^2", "a b xc xm"),
        ("interest", "slope*interest + intercept", "intercept slope"),
        ("TV,Radio", "bTV*TV + b_radio*Radio", "bTV b_radio"),
        ("A,B,C", "a*x + b + c*B", "a b c"),
    ],
)
def test_usual_names_of_parameters_stay_whole(columns, typed, parameters):
    features = columns.split(",")
    assert parse(typed, [*features, "y"], "y", features).parameters == parameters.split()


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
        ("x ▸2 + a", "is missing"),
        ("▸ax + b", "one parameter"),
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


def refusal(text):
    try:
        read(text)
    except InputError as error:
        return str(error)
    return ""


def test_any_jumble_is_read_or_refused():
    random = np.random.default_rng(0)
    pieces = [*"ab x()+-*/^=`.,²⁻e1٣①", "**", "sin", "np.", "1e999", "面积", "t", "ln", "π", "√"]
    for _ in range(5000):
        try:
            tree = read("".join(random.choice(pieces, random.integers(1, 9)))).tree
        except InputError as error:
            assert not getattr(error, "correction", "") or "Did you mean" not in refusal(error.correction)  # noqa: PT017
            continue
        assert write(tree, TEXT)


@pytest.mark.parametrize("text", [f"{name}(b*x/a)" for name in FUNCTIONS] + ["a^(b*x) - (a + x)^b / -b"])
def test_derivatives_match_differences(text):
    tree = read(text).tree
    for name, slope in differentiate(tree, COLUMNS, PARAMETERS)[1].items():
        up, down = (evaluate(tree, COLUMNS, PARAMETERS | {name: PARAMETERS[name] + h}) for h in (1e-6, -1e-6))
        assert slope == pytest.approx((up - down) / 2e-6, rel=1e-7)

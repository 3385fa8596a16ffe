import pytest

from engine.formula.latex import latex_name, latex_needs

NAMES = {
    "x": "x",
    "θ": r"\theta",
    "λ": r"\lambda",
    "Δt": r"\Delta t",
    "β₁": r"\beta _{1}",
    "σ²": r"\sigma ^{2}",
    "x²₁³": "x _{1}^{23}",
    "size (\N{MICRO SIGN}m)": r"\text{size (} \mu \text{m)}",
    "R (k\N{OHM SIGN})": r"\text{R (k} \Omega \text{)}",
    "Αρης": r"A \rho \eta \varsigma",
    "τιμή": r"\tau \iota \mu \acute{\eta}",
    "area (㎡)": r"\text{area (m} ^{2} \text{)}",
    "T (℃)": r"\text{T (°C)}",
    "age<30": r"\text{age} {<} \text{30}",
    "Größe €": r"\text{Größe €}",
    "a\tb 5% {\\}": r"\text{a b 5\% \{\textbackslash{}\}}",
}


@pytest.mark.parametrize("name", NAMES)
def test_names_that_need_no_more_than_amsmath(name):
    assert latex_name(name) == NAMES[name]
    assert latex_needs(latex_name(name)) is None


@pytest.mark.parametrize(
    ("name", "need"), [("面积", r"\usepackage{ctex}"), ("a（b）", "ctex"), ("Цена", "Ц, а, е, н")]
)
def test_other_names_say_what_they_need(name, need):
    assert need in str(latex_needs(latex_name(name)))

"""Numbers as the window prints them, and as files and the terminal keep them."""

import numpy as np
import pytest

from engine.analysis.equation import printed_equation, readable_equation
from engine.core import Note, brief
from engine.data.samples import points
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment


@pytest.mark.parametrize(
    ("number", "text"),
    [(3192801087, "3.193×10⁹"), (-1.23456e-7, "−1.235×10⁻⁷"), (181.3294, "181.329"), (None, "–")],
)
def test_brief_numbers(number, text):
    assert brief(number) == text


def test_a_note_is_typeset_only_on_request():
    inner = Note("{loss} {rows}", loss=3.21623e10, rows=[100_000, -2e-7])
    note = Note("{inner}; {steps} in {year}", inner=inner, steps=1_000_000, year=2024)
    assert str(note) == "3.21623e+10 100000, -2e-07; 1000000 in 2024"
    assert note.render(typeset=True) == "3.21623×10¹⁰ 100000, −2×10⁻⁷; 1,000,000 in 2024"


@pytest.mark.parametrize(
    ("formula", "in_the_window", "in_the_terminal"),
    [
        ("a*x", "y = 2×10⁶·x", "y = 2000000·x"),
        ("x/a", "y = x / (2×10⁶)", "y = x / 2000000"),
        ("a^x", "y = (2×10⁶)^x", "y = 2000000^x"),
    ],
)
def test_a_power_of_ten_in_an_equation_cannot_be_misread(formula, in_the_window, in_the_terminal):
    table = points("t", np.array([0.1, 0.2, 0.3]), np.array([4.0, 18.0, 78.0]))
    problem = Experiment(table, ModelSpec("y", ("x",), family="formula", formula=formula), ()).problem()
    assert printed_equation(problem, np.array([2e6])) == in_the_window
    assert readable_equation(problem, np.array([2e6])) == in_the_terminal

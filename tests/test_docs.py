import re
from pathlib import Path

import pytest

from engine.running.experiment import RunSpec
from engine.running.run import run_to_end
from engine.solvers.registry import SOLVERS
from tests.engine.problems import seven

ROOT = Path(__file__).parents[1]


def test_the_example_solver_fits_the_seven_points(monkeypatch):
    (code,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.DOTALL
    )
    names = {}
    exec(code, names)
    monkeypatch.setitem(SOLVERS, "walk", names["RandomWalk"])
    history = run_to_end(seven(), RunSpec.of("walk"))
    assert history.outcome.status == "converged"
    assert history.steps[-1].coefficients == pytest.approx([94.1071, 6.5357], rel=0.01)


def test_every_link_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [link for link in links if not link.exists()] == []

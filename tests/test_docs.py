import importlib
import re
import runpy
from pathlib import Path

import pytest

from engine.exports.script.saving import save_script
from engine.running.experiment import RunSpec, sample_experiment
from engine.running.run import run_to_end
from engine.solvers.registry import SOLVERS

ROOT = Path(__file__).parents[1]


def test_the_example_solver_fits_the_seven_points_and_so_does_its_script(monkeypatch, tmp_path, capsys):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "random_walk.py").write_text(code, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(SOLVERS, "walk", importlib.import_module("random_walk").WalkSolver)
    experiment, run = sample_experiment("seven"), RunSpec.of("walk")
    history = run_to_end(experiment.problem(), run)
    assert history.outcome.status == "converged"
    assert history.steps[-1].coefficients == pytest.approx([94.1071, 6.5357], abs=1e-4)
    save_script(experiment, experiment.problem(), run, tmp_path / "fit.py")
    runpy.run_path(str(tmp_path / "fit.py"))
    printed = [float(line.split("=")[1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx([94.1071, 6.5357, 7.2449], abs=1e-4)


def test_every_file_that_the_pages_name_exists():
    pages = "".join(page.read_text("utf-8") for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    named = re.findall(r"`((?:engine|gui|tests|scripts|resources|bundle)/[\w./-]*)`", pages)
    assert len(named) > 20
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_link_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [link for link in links if not link.exists()] == []

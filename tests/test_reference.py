"""Files from outside the project, with fits computed elsewhere. No other module reads them."""

import json
from pathlib import Path

import pytest

from engine.cli import run_command

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
if not DATA.is_dir():
    pytest.skip("the reference data in ../shared/data is not here", allow_module_level=True)

EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_real_and_awkward_files_give_their_fit(case, capsys):
    assert run_command(["fit", str(DATA / case["file"]), *case["args"], "--json"]) == 0
    fit = json.loads(capsys.readouterr().out)
    assert fit["rows_used"] == case["rows_used"]
    assert fit["intercept"] == pytest.approx(case["intercept"], rel=1e-8)
    assert list(fit["coefficients"].values()) == pytest.approx(case["slopes"], rel=1e-8)

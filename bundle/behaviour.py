"""Works an installed Fitscope from outside, as on a student's machine, and judges what it does."""

import csv
import itertools
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from bundle import ROOT, SYSTEM, resource_files
from bundle.data_files import DATA_FILES, FAR_CELL, NAMES, X, Y, write_data, write_formats, write_new_row
from engine.lessons.builtin import LESSONS
from engine.solvers.registry import SOLVERS

EXACT = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), Y)[0]
MOST_SECONDS = 600
# Without the last, Polars cannot tell what the processor can do, and refuses to load.
SYSTEM_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "SYSTEMDRIVE", "PROCESSOR_ARCHITECTURE")


def expect(holds: object, claim: str, found: object = "") -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}\n{found}")
    print(f"ok: {claim}", flush=True)


class Machine:
    """An empty home, nothing on the path, and of our environment only what it takes to open a window."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.home, self.seen = folder, folder / "home", folder / "seen"
        self.home.mkdir()
        kept = {name: os.environ[name] for name in SYSTEM_VARIABLES if name in os.environ}
        own = ("PATH", "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP")
        self.environment = kept | dict.fromkeys(own, str(self.home))

    def run(self, *command: str | Path, **variables: str) -> str:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            timeout=MOST_SECONDS,
        )
        if done.returncode:
            failure = self.seen / "seen.json"
            error = json.loads(failure.read_bytes()).get("error", "") if failure.exists() else ""
            raise SystemExit(
                f"FAILED: {command} ended with {done.returncode}\n{done.stderr.decode(errors='replace')}{error}"
            )
        return done.stdout.decode()


def check_behaviour(machine: Machine, windowed: Path, console: Path) -> None:
    write_data(machine.folder / "data")
    write_formats(machine.folder / "formats")
    machine.run(windowed, "--self-check", machine.folder)
    seen = json.loads((machine.seen / "seen.json").read_bytes())
    _check_window(seen, machine.folder)
    _check_formats(machine, seen["formats"], console)
    _check_exports(machine)
    for name in DATA_FILES:
        fit = json.loads(
            machine.run(console, "fit", Path("data", name), "--solver", "ga", "--stats", "--json")
        )
        expect(_is_right(fit), f"fit --json is right on {name}", fit)
    write_new_row(machine.folder / "new.xlsx")
    machine.run(
        console, "fit", Path("data", DATA_FILES[0]), "--predict", "new.xlsx", "--predictions", "new.csv"
    )
    predicted = (machine.folder / "new.csv").read_text("utf-8-sig")
    expect("00123" in predicted, "the predictions keep a workbook's leading zeros", predicted)
    rows = [*csv.DictReader(machine.run(console, "replay", machine.seen / "*.fitscope").splitlines())]
    expect([row["Outcome"] for row in rows] == ["converged"] * len(SOLVERS), "replay reruns *.fitscope", rows)
    strays = [path for path in machine.home.rglob("*") if "fitscope" in path.name.lower()]
    expect(not strays, "the check leaves no settings in the home folder", strays)


def _check_formats(machine: Machine, seen: Mapping[str, Any], console: Path) -> None:
    expect("limit" in seen[FAR_CELL], f"the window refuses {FAR_CELL}", seen[FAR_CELL])
    for path in sorted((machine.folder / "formats").iterdir()):
        if path.name != FAR_CELL:
            expect(seen[path.name] == Y.tolist(), f"the window reads {path.name}", seen[path.name])
            fit = json.loads(machine.run(console, "fit", path, "--json"))
            found = [fit["intercept"], *fit["coefficients"].values()]
            expect(np.allclose(found, EXACT), f"fit --json is right on {path.name}", fit)


def _is_right(fit: Mapping[str, Any]) -> bool:
    """The window lists its coefficients, and the command line names them."""
    found = fit["coefficients"]
    if "intercept" in fit:
        found = [fit["intercept"], *(found.get(name, np.nan) for name in NAMES[:2])]
    return fit["status"] == "converged" and np.allclose(found, EXACT, rtol=0.02)


def _check_window(seen: Mapping[str, Any], installed_in: Path) -> None:
    platform = {"linux": "xcb", "windows": "windows", "macos": "cocoa"}[SYSTEM]
    expect(seen["platform"] == platform and seen["icon"], f"the window opens on {platform}, with its icon")
    resources = Path(seen["resources"]).resolve()
    expect(resources.is_relative_to(installed_in), "it uses its own resources", resources)
    missing = [path for path in resource_files() if not (resources / path).is_file()]
    expect(not missing, "it has every resource, and the manual's pages", missing)
    expect(seen["manual"].startswith("User guide"), "Help opens the manual", seen["manual"])
    for way, name in itertools.product(("opened", "dropped"), DATA_FILES):
        runs = seen[way][name]
        wrong = {
            solver: runs.get(solver) for solver in SOLVERS if not (solver in runs and _is_right(runs[solver]))
        }
        expect(not wrong, f"all {len(SOLVERS)} solvers are right on {name}, {way}", wrong)
    expect(
        seen["reopened"] == seen["dropped"][DATA_FILES[-1]],
        "a saved lesson gives the same runs",
        seen["reopened"],
    )
    expect(
        all(seen["lessons"][lesson.name] for lesson in LESSONS), "the built-in lessons run", seen["lessons"]
    )
    expect(seen["sample_rows"] == 2930, "the house prices open", seen["sample_rows"])
    english, chinese = seen["words"]["en"], seen["words"]["zh_CN"]
    expect((english["Qt"], chinese["Qt"]) == ("Cancel", "取消"), "Qt's buttons switch to Chinese", chinese)
    if (ROOT / "resources" / "translations" / "fitscope_zh_CN.qm").exists():
        expect(
            english["Fitscope"] == "&File" and "文件" in chinese["Fitscope"], "the menus switch too", chinese
        )


def _check_exports(machine: Machine) -> None:
    folder = machine.seen
    with Image.open(folder / "plots.png") as png, Image.open(folder / "run.gif") as gif:
        expect(len(png.getcolors(1 << 24) or ()) > 100, "the PNG has a picture")
        expect(getattr(gif, "n_frames", 1) > 10, "the GIF moves")
    labels = "".join(ElementTree.parse(folder / "plots.svg").getroot().itertext())
    expect(NAMES[-1] in labels, "the SVG has labelled plots")
    report = (folder / "report.html").read_text("utf-8")
    expect(NAMES[0] in report and "data:image/png" in report, "the report has the columns and the plots")
    for name, least in {"results": len(SOLVERS), "steps": 100, "predictions": len(Y)}.items():
        heading, *rows = (folder / f"{name}.csv").read_text("utf-8-sig").splitlines()
        expect(NAMES[0] in heading and len(rows) >= least, f"{name}.csv has its rows", heading)
    printed = machine.run(sys.executable, folder / "script.py")
    found = [float(line.split("=")[1]) for line in printed.splitlines()[-len(EXACT) - 1 : -1]]
    expect(np.allclose(found, EXACT, rtol=0.02), "the exported script prints the coefficients", printed)

"""The real window, each measurement in a process of its own. On Linux, run this under xvfb-run."""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import csv_file, duration, print_table, process, side_by_side

EMPTY_WINDOW = """
import os, pyqtgraph as pg
application = pg.mkQApp()
window = pg.PlotWidget()
window.resize(1280, 720)
window.show()
while not window.windowHandle().isExposed():
    application.processEvents()
application.processEvents()
os._exit(0)
"""


def scenario(folder: Path, name: str, *arguments: object) -> dict[str, float]:
    return json.loads(process(sys.executable, "-m", "benchmarks.scenarios", folder, name, *arguments)())


def medians(folder: Path, name: str, *arguments: object, runs: int) -> dict[str, float]:
    results = [scenario(folder, name, *arguments) for _ in range(runs)]
    return {key: statistics.median(result[key] for result in results) for key in results[0]}


def races(folder: Path, extra: Path | None) -> Iterator[list[str]]:
    files = {
        f"{rows:,} × {features + 1}": csv_file(folder, rows, features)
        for rows, features in ((7, 1), (200, 1), (20_000, 8), (1_000_000, 10))
    }
    for name, path in (files | ({extra.name: extra} if extra else {})).items():
        race = medians(folder, "race", path, runs=5)
        holds = [
            duration(race[key]) for key in ("starting", "loading", "racing", "scrubbing", "zooming", "pause")
        ]
        yield [
            name,
            duration(race["load_time"]),
            *holds,
            f"{race['frames']:.0f}",
            duration(race["race_time"]),
        ]


def report_pictures(folder: Path) -> None:
    def cell(figures: dict[str, float], name: str) -> str:
        frames = figures.get(f"{name}: frames")
        return (f"{frames:.0f}, " if frames else "") + duration(figures[f"{name}: hold"])

    sizes = ((200, 1), (20_000, 8), (1_000_000, 10))
    figures = [medians(folder, "pictures", csv_file(folder, *size), runs=3) for size in sizes]
    names = [key.removesuffix(": hold") for key in figures[0] if key.endswith(": hold")]
    rows = ([name, *(cell(one, name) for one in figures)] for name in names)
    headings = ("Picture", *(f"{r:,} × {f + 1}" for r, f in sizes))
    print_table("Frames a second, and the longest hold", headings, rows)


def report(folder: Path, extra: Path | None) -> None:
    holds = [f"Longest hold, {doing}" for doing in ("starting", "loading", "racing", "scrubbing", "zooming")]
    headings = ("Data", "Drop to plot", *holds, "Pause", "Frames a second", "Race lasts")
    print_table("Eight solvers racing in the window", headings, races(folder, extra))

    sizes = ((200, 1), (20_000, 500), (1_000_000, 10))
    tours = [medians(folder, "tour", csv_file(folder, *size), runs=3) for size in sizes]
    rows = ([action, *(duration(tour[action]) for tour in tours)] for action in tours[0])
    print_table("Longest hold in other work", ("Action", *(f"{r:,} × {f + 1}" for r, f in sizes)), rows)

    report_pictures(folder)

    ours, empty = side_by_side(
        lambda: scenario(folder, "launch"), process(sys.executable, "-c", EMPTY_WINDOW), rounds=9
    )
    rows = [
        [
            "Launch to a usable window",
            f"{duration(ours)}: {ours / empty:.2f}× an empty pyqtgraph window's {duration(empty)}",
        ]
    ]
    if sys.platform == "linux":
        memory, size = scenario(folder, "memory", csv_file(folder, 1_000_000, 20), 600), 8 * 21
        peak = memory["peak"] - memory["idle"]
        rows.append(
            [
                "Peak memory above idle, 1,000,000 × 21",
                f"{peak:.0f} MB: {peak / size:.1f}× the numbers' {size} MB",
            ]
        )
        rows.append(
            [
                "Memory after one minute of a run, and after ten",
                f"{memory['early']:.0f} MB, {memory['late']:.0f} MB",
            ]
        )
    print_table("Launch and memory", ("Measure", "Fitscope"), rows)

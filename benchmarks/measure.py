"""Inputs, clocks and tables for the benchmarks."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from engine.data.table import Column, Table
from engine.models.spec import ModelSpec

ROOT = Path(__file__).parents[1]
FITSCOPE = [sys.executable, str(ROOT / "main.py")]


def arrays(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """Correlated features of unlike scales and offsets, a column at a time in memory, and a noisy target."""
    random = np.random.default_rng([rows, features])
    x = random.normal(size=(features, rows))
    x += 0.6 * random.normal(size=rows)
    y = random.normal(size=features) @ x + 0.5 * np.sqrt(features) * random.normal(size=rows) + 20
    x += random.uniform(-3, 3, (features, 1))
    x *= 10 ** random.uniform(0, 3, (features, 1))
    return x.T, y


def table_of(x: np.ndarray, y: np.ndarray) -> tuple[Table, ModelSpec]:
    names = tuple(f"x{number}" for number in range(1, x.shape[1] + 1))
    return Table("benchmark", (*map(Column, names, x.T), Column("y", y))), ModelSpec("y", names)


def csv_file(folder: Path, rows: int, features: int) -> Path:
    import polars as pl

    path = folder / f"{rows}x{features}.csv"
    if not path.exists():
        table, _ = table_of(*arrays(rows, features))
        pl.DataFrame({column.name: column.values for column in table.columns}).write_csv(
            path, float_precision=4
        )
    return path


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def burst(work: Callable[[], object]) -> float:
    """Quick work is repeated, so that the rival's threads, which spin on for a while, do not count against it."""
    timings = [seconds(work)]
    while sum(timings) < 0.4:
        timings.append(seconds(work))
    return statistics.median(timings)


def side_by_side(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median time of each, taken in turns after one round to warm up."""
    timings = [[burst(work) for work in works] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*timings[1:], strict=True)]


def process(*command: object) -> Callable[[], str]:
    arguments = [str(part) for part in command]
    return lambda: (
        subprocess.run(arguments, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    )


def duration(time_taken: float) -> str:
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if time_taken < 999.5 * size:
            return f"{time_taken / size:.3g} {unit}"
    return f"{time_taken:.3g} s"


def ratio_row(work: str, ours: float, peer: str, theirs: float) -> list[str]:
    return [work, duration(ours), peer, duration(theirs), f"{theirs / ours:.1f}×"]


RATIO_HEADINGS = ("Work", "Fitscope", "Peer", "Its time", "Faster by")


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)

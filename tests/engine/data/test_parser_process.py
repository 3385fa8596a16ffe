"""The process in which workbooks are parsed: what it costs, and how it ends."""

import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter

from engine.core import Cancelled, InputError
from engine.data import limits
from engine.data.read.parsers import process
from engine.data.read.parsers.confinement import keeper
from engine.data.read.reader import read_file

ROOT = Path(__file__).parents[3]
STUCK = """
import json, sys, time
from engine.data.read.parsers.confinement import confine_self
confine_self(*json.loads(sys.argv[1])[0])
print("confined", flush=True)
time.sleep(600)
"""


@pytest.fixture
def path(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "房价 1.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["x", 1, 2, 3])
        sheet.write_column(0, 1, ["y", 3, 5, 8])
    return tmp_path / "房价 1.xlsx"


@pytest.fixture
def started(monkeypatch):
    processes, start = [], subprocess.Popen

    def record(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    return processes


def test_cancelling_kills_a_parser_that_is_stuck(path, started, monkeypatch):
    monkeypatch.setattr(process, "_command", lambda: [sys.executable, "-c", STUCK])
    beats = iter(range(30))

    def progress(share):
        if next(beats, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_file(path, progress=progress)
    assert [parser.returncode not in (None, 0) for parser in started] == [True]


def test_the_death_of_the_parser_is_a_message_and_the_next_file_is_read(path, started):
    with pytest.raises(InputError, match="Reading stopped"):
        read_file(path, progress=lambda share: [parser.kill() for parser in started])
    assert read_file(path).table.names == ["x", "y"]


def test_the_parser_ends_with_an_app_that_is_killed():
    app = f"""
import json, subprocess, sys
from engine.data.read.parsers.confinement import keeper
with keeper(10**9) as name:
    order = json.dumps([[name, 10**9]])
    subprocess.run([sys.executable, "-c", {STUCK!r}, order], stdout=sys.stdout)
"""
    with subprocess.Popen([sys.executable, "-c", app], stdout=subprocess.PIPE, cwd=ROOT) as running:
        assert running.stdout.readline().strip() == b"confined"
        running.kill()
        # The pipe ends only once the parser has let go of it too.
        assert running.communicate(timeout=60)[0] == b""


def is_wine():
    import ctypes

    return sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")


def test_a_sheet_that_needs_too_much_memory_is_refused(tmp_path, path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(1_000_000, 30, 1)
    monkeypatch.setattr(limits, "parser_memory", lambda size: 200 * limits.MEGABYTE)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_file(tmp_path / "far.xlsx")
    assert read_file(path).table.row_count == 3


def test_a_parser_that_outgrows_its_memory_is_ended_where_the_system_sets_no_limit(
    path, started, monkeypatch
):
    greedy = "import time; held = b'x' * 300_000_000; time.sleep(600)"
    monkeypatch.setattr(process, "_command", lambda: [sys.executable, "-c", greedy])
    monkeypatch.setattr(limits, "parser_memory", lambda size: 200 * limits.MEGABYTE)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_file(path)
    assert started[0].returncode not in (None, 0)


@pytest.mark.skipif(sys.platform != "win32", reason="Job objects are Windows' own.")
def test_windows_is_told_the_memory_limit():
    import ctypes

    from engine.data.read.parsers.windows_job import _kernel

    answer = (ctypes.c_uint64 * 18)()
    with keeper(5 << 30) as name:
        job = ctypes.c_void_p(_kernel.OpenJobObjectW(4, False, name))
        assert _kernel.QueryInformationJobObject(job, 9, answer, ctypes.sizeof(answer), None)
        _kernel.CloseHandle(job)
    # Wine takes the limits, and answers with zeros.
    assert is_wine() or (answer[2] & 0x100, answer[14]) == (0x100, 5 << 30)


def test_the_parser_of_workbooks_loads_no_numerical_library():
    code = "from engine.data.read.parsers import child, workbook; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"numpy", "polars", "scipy"} & {*loaded}


def test_a_script_in_the_current_folder_is_not_taken_for_a_library(path, monkeypatch):
    (path.parent / "json.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(path.parent)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if Path(entry).is_absolute()])
    assert read_file(Path(path.name)).table.row_count == 3

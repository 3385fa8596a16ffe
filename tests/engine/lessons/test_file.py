import errno
import json
import os
import zipfile
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from engine.core import Cancelled, InputError, Note, atomic_write
from engine.data.edits import delete_rows
from engine.data.read.reader import read_text
from engine.data.table import Column, Kind, Table
from engine.lessons.file import ChangedOnDiskError, LessonFile, open_lesson, save_lesson
from engine.lessons.lesson import Lesson, Stage
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec, fresh_experiment
from engine.solvers.registry import SOLVERS
from engine.views.hand import Drawing
from tests.engine.problems import run_experiment

VERSION_1 = Path(__file__).with_name("version-1.fitscope")
"""Written once by the first release. Never write it again."""


def full_lesson() -> Lesson:
    note = Note("“{name}” is read {order}: {rows}.", name="{day}", order=Note("day first"), rows=[1, 2.5])
    columns = (
        Column("x", np.array([1.0, 2, 3, 4, 5, np.nan]), unit="m²", unreadable={5: "=面议"}),
        Column("区", np.array([0.0, 1, 0, np.nan, 1, 0]), Kind.TEXT, labels=("东", 'a,"b"\nc')),
        Column("day", np.arange(19_000.5, 19_006), Kind.DATE, identifier=True, notes=(note,)),
        Column("y", np.array([2.0, 4, 5, 4, 5, 0.1 + 0.2])),
    )
    runs = (
        RunSpec.of("least-squares"),
        RunSpec.of("batch-gd", rate=0.01, scale=False, steps=1, begin="typed", begin_at=(1.0, 0.5)),
        RunSpec.of("pso", particles=20, aside=False),  # As every swarm started before version 4.
    )
    experiment = Experiment(Table("房价.csv", columns, (note,)), ModelSpec("y", ("x",)), runs, seed=7)
    stage = Stage(("landscape",), "step", "rows", True)
    return Lesson(experiment, title="A {title}", notes="Try\nit", student="李雷", answer="0.6", stage=stage)


def fuller_lesson() -> Lesson:
    """With what version 3 added."""
    lesson = full_lesson()
    return replace(
        lesson,
        experiment=replace(lesson.experiment, table=replace(lesson.experiment.table, malformed=2)),
        highlighted=lesson.experiment.runs[2],
        stage=replace(lesson.stage, log_scale=False),
        along="x",
        drawing=Drawing(("x", "y"), 2.123456789, 1e308, (1.5, 4.5)),
    )


def fullest_lesson() -> Lesson:
    """With what version 4 added."""
    lesson = fuller_lesson()
    runs = (RunSpec.of("pso"), RunSpec.of("ga", crossover=0.6, elite=2, aside=False))
    return replace(
        lesson,
        experiment=replace(lesson.experiment, runs=runs),
        highlighted=runs[1],
        stage=Stage(("landscape", "inside"), "coefficients", landscape="surface", page="compare"),
        copying=True,
    )


def assert_same(one: Lesson, other: Lesson) -> None:
    def plain(notes):
        return [note.render(lambda text: text.replace("day first", "日在前")) for note in notes]

    ours, theirs = one.experiment.table, other.experiment.table
    assert replace(one, experiment=replace(one.experiment, table=theirs)) == other
    assert (ours.name, ours.malformed, plain(ours.notes)) == (
        theirs.name,
        theirs.malformed,
        plain(theirs.notes),
    )
    for a, b in zip(ours.columns, theirs.columns, strict=True):
        np.testing.assert_array_equal(a.values, b.values)
        assert (a.name, a.kind, a.unit, a.identifier) == (b.name, b.kind, b.unit, b.identifier)
        assert (list(a.labels), dict(a.unreadable)) == (list(b.labels), dict(b.unreadable))
        assert plain(a.notes) == plain(b.notes)


@pytest.fixture
def path(tmp_path):
    save_lesson(full_lesson(), tmp_path / "课 1.fitscope")
    return tmp_path / "课 1.fitscope"


def rewrite(path, members=None, method=zipfile.ZIP_DEFLATED, **changes):
    """Changes are to the manifest, as `table__rows=3`. A member of None is dropped."""
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(contents["lesson.json"])
    for place, value in changes.items():
        *outer, last = (int(key) if key.isdigit() else key for key in place.split("__"))
        holder = manifest
        for key in outer:
            holder = holder[key]
        holder[last] = value
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in (contents | {"lesson.json": json.dumps(manifest)} | (members or {})).items():
            if data is not None:
                archive.writestr(name, data)


def test_everything_comes_back(path):
    assert_same(open_lesson(path), full_lesson())


@pytest.mark.parametrize(("version", "lesson"), [(3, fuller_lesson()), (4, fullest_lesson())])
def test_a_file_of_each_later_version_opens_for_good(path, version, lesson):
    save_lesson(lesson, path)
    for one in (path, VERSION_1.with_name(f"version-{version}.fitscope")):
        assert_same(open_lesson(one), lesson)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_table_tab_of_earlier_versions_opens_as_the_data_page(path, version):
    rewrite(path, version=version, stage={"plots": ["landscape"], "tab": "table", "loss_axis": "rows"})
    assert_same(
        open_lesson(path), replace(full_lesson(), stage=Stage(("landscape",), loss_axis="rows", page="data"))
    )


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("along", "feature"), [(None, "x"), ("day", "day")])
def test_an_earlier_hand_line_lies_over_the_axes_that_its_plot_opened_with(path, version, along, feature):
    rewrite(path, version=version, hand=[[1, 3], [5, 11]], along=along, model__features=["区", "x", "day"])
    assert open_lesson(path).drawing == Drawing((feature, "y"), 1, 2, (1, 5))


@pytest.mark.parametrize(
    "change",
    [
        {"drawing": Drawing(("x", "y"), 0, np.inf, (0, 1))},
        {"experiment": replace(full_lesson().experiment, model=ModelSpec("absent", ("x",)))},
        {"experiment": Experiment(Table("t", (Column("y", np.array([np.inf])),)), ModelSpec("y", ()), ())},
    ],
)
def test_what_could_not_be_opened_is_not_saved(path, change):
    with pytest.raises(InputError, match="is not saved"):
        save_lesson(replace(full_lesson(), **change), path)
    assert_same(open_lesson(path), full_lesson())


def test_a_save_notices_other_contents_whatever_the_time_and_size(path):
    file, stated = LessonFile(path), path.stat()
    lesson = file.open()
    os.utime(path, (0, 0))
    file.save(replace(lesson, answer="0.7"))
    save_lesson(replace(lesson, answer="0.8"), path)
    os.utime(path, ns=(stated.st_atime_ns, stated.st_mtime_ns))
    with pytest.raises(ChangedOnDiskError):
        file.save(lesson)
    assert open_lesson(path).answer == "0.8"
    path.unlink()
    file.save(lesson)
    assert open_lesson(path).answer == "0.6"


def test_a_version_2_file_opens_for_good():
    lesson = full_lesson()
    table = delete_rows(lesson.experiment.table, [1])
    opened = open_lesson(VERSION_1.with_name("version-2.fitscope"))
    assert_same(opened, replace(lesson, experiment=replace(lesson.experiment, table=table)))
    assert list(opened.experiment.table.keys) == [0, 2, 3, 4, 5]


def test_a_version_1_file_holds_out_the_rows_that_it_did_and_goes_on_doing_so(path):
    """The figures are those of Fitscope 0.1.0."""
    lesson = open_lesson(VERSION_1.with_name("version-1-held-out.fitscope"))
    save_lesson(lesson, path)
    for one in (lesson, open_lesson(path)):
        problem, (history,) = run_experiment(one.experiment)
        assert list(problem.test.positions) == [2, 3, 4, 6, 10, 11, 18, 21, 22, 23]
        assert (history.steps[-1].mse, history.steps[-1].test_mse) == pytest.approx(
            (1.128162687, 2.878080488)
        )


@pytest.mark.parametrize("share", [0.01, 0.2, 0.5, 0.77, 0.9])
def test_version_1_held_out_a_shuffle_of_the_complete_rows(path, share):
    x = np.where(np.arange(300) % 7, np.arange(300.0), np.nan)
    table = Table("t", (Column("x", x), Column("y", np.sin(np.arange(300)))))
    save_lesson(Lesson(Experiment(table, ModelSpec("y", ("x",), holdout=share), (), 4)), path)
    rewrite(path, version=1)
    complete = np.flatnonzero(~np.isnan(x))
    expected = np.random.default_rng(4).permutation(complete)[: round(share * len(complete))]
    assert list(open_lesson(path).experiment.problem().test.positions) == sorted(expected)


@pytest.mark.parametrize(
    ("written", "corrected", "used"),
    [
        ("a*x^2+bx+c", "a*x^2 + b*x + c", range(2, 60)),
        ("a*ln(x-9.5)+bx", "a*ln(x-9.5) + b*x", range(10, 60)),
        # Its gaps did not count while "radio" was a parameter.
        ("a*x + radio", "a*x + b*Radio", range(2, 60)),
    ],
)
def test_version_1_keeps_its_test_rows_once_a_slip_is_corrected(path, written, corrected, used):
    rows = np.arange(60.0)
    x, radio = np.where(rows > 1, rows, np.nan), np.where(rows % 9, np.cos(rows), np.nan)
    table = Table("t", (Column("x", x), Column("Radio", radio), Column("y", np.sin(rows))))
    model = ModelSpec("y", ("x",), "formula", formula=written, holdout=0.3)
    save_lesson(Lesson(Experiment(table, model, (), 4)), path)
    rewrite(path, version=1)
    mended = replace(open_lesson(path).experiment, model=replace(model, formula=corrected))
    held = np.random.default_rng(4).permutation(used)[: round(0.3 * len(used))]
    expected = sorted(row for row in held if row % 9 or "Radio" not in corrected)
    assert list(mended.problem().test.positions) == expected


@pytest.mark.parametrize("key", [-1, 0.5, np.nan, 1e300])
def test_an_impossible_key_is_damage(path, key):
    rewrite(path, {"keys.f64": numbers(key)}, table__keyed=True)
    with pytest.raises(InputError, match="impossible key"):
        open_lesson(path)


def test_an_old_lesson_with_a_slip_in_its_formula_opens_whole(path):
    model = {"family": "formula", "formula": "a*x^2+bx+c", "starts": {"bx": 2.0}, "holdout": 0.2}
    rewrite(path, version=1, **{f"model__{name}": value for name, value in model.items()})
    lesson = open_lesson(path)
    assert (lesson.answer, lesson.experiment.model) == ("0.6", ModelSpec("y", ("x",), **model))
    with pytest.raises(InputError, match=r"Did you mean a\*x\^2 \+ b\*x \+ c"):
        lesson.experiment.problem()


def test_a_version_1_file_opens_for_good():
    lesson = open_lesson(VERSION_1)
    assert (lesson.student, lesson.experiment.seed, lesson.stage.by_hand) == ("李雷", 7, True)
    assert [column.text(5) for column in lesson.experiment.table.columns] == [
        "=面议",
        "东",
        "2022-01-13 12:00:00",
        "0.3",
    ]
    exact, descent, swarm = (
        history.steps[-1].coefficients for history in run_experiment(lesson.experiment)[1]
    )
    np.testing.assert_allclose([exact, swarm], [[2.2, 0.6]] * 2, atol=1e-2)
    np.testing.assert_allclose(descent, [1 + 0.01 * 1.5, 0.5 + 0.01 * 4.7])


def test_a_table_from_the_reader_gives_the_same_runs(path):
    lines = [f"{x},{'ab'[x % 2]},2024-03-{x:02},{'?!' if x == 4 else x * x % 11}" for x in range(1, 29)]
    experiment = fresh_experiment(read_text("\n".join(["x,kind,day,y", *lines]), "t").table, SOLVERS)
    experiment = replace(experiment, model=ModelSpec("y", ("x", "kind"), holdout=0.2), seed=3)
    save_lesson(Lesson(experiment), path)
    assert_same(open_lesson(path), Lesson(experiment))
    first, second = (run_experiment(e)[1] for e in (experiment, open_lesson(path).experiment))
    for one, other in zip(first, second, strict=True):
        np.testing.assert_array_equal(one.steps[-1].coefficients, other.steps[-1].coefficients)


def test_a_formula_and_numpy_numbers_are_kept(path):
    model = ModelSpec(
        "y", ("x",), "formula", formula="a*x^", starts={"a": np.float64(2)}, bounds={"a": (0, 1.5)}
    )
    lesson = Lesson(replace(full_lesson().experiment, model=model))
    save_lesson(lesson, path)
    assert_same(open_lesson(path), lesson)


def test_a_long_table_with_many_texts(path):
    count = 300_000
    names = Column("name", np.arange(count) % 10_000.0, Kind.TEXT, labels=[*map(str, range(10_000))])
    table = Table("long", (names, Column("y", np.arange(2.0 * count)[::2])))
    lesson = Lesson(Experiment(table, ModelSpec("y", ("name",)), ()))
    save_lesson(lesson, path)
    assert_same(open_lesson(path), lesson)


def test_every_setting_is_stored(path):
    with zipfile.ZipFile(path) as archive:
        runs = json.loads(archive.read("lesson.json"))["runs"]
    for run in runs:
        assert [*run["settings"]] == [field.name for field in fields(SOLVERS[run["solver"]].Settings)]


def test_a_newer_file_says_so(path):
    rewrite(path, version=5, table="laid out anew")
    with pytest.raises(InputError, match="newer Fitscope"):
        open_lesson(path)


def numbers(value):
    return np.full(6, value, "<f8").tobytes()


@pytest.mark.parametrize(
    "damage",
    [
        {"format": "other"},
        {"seed": "7"},
        {"seed": -1},
        {"stage__plots": ["pie"]},
        {"model__degree": 10**30},
        {"model__holdout": float("nan")},
        {"model__target": "absent"},
        {"runs__0__solver": "os.system"},
        {"runs__1__settings__rate": -1},
        {"runs__1__settings__rule": ["adam"]},
        {"runs__1__settings__unheard_of": 1},
        {"runs__2__settings__particles": None},
        {"table__rows": 5},
        {"table__rows": 10**12},
        {"table__rows": 19_000_000},
        {"table__columns": []},
        {"table__columns__1__name": "x"},
        *(
            {"table__notes__0__template": template}
            for template in (
                "{name.__class__}",
                "{name[0]}",
                "{name:>999999999}",
                "{name!r}",
                "{}",
                "{",
                "{no}",
            )
        ),
        {"table__notes__0__template": "{name}" * 1000},
        {"table__notes__0__values__order__values": {"deeper": {"template": "", "values": {}}}},
        {"members": {"lesson.json": None}},
        {"members": {"lesson.json": b"\xff{"}},
        {"members": {"lesson.json": b'{"a":' + b"[" * 100_000}},
        {"members": {"columns/0.f64": None}},
        {"members": {"columns/0.f64": numbers(np.inf)}},
        {"members": {"columns/1.f64": numbers(2)}},
        {"members": {"columns/1.f64": numbers(0.5)}},
        {"members": {"columns/2.f64": numbers(1e9)}},
        {"members": {"columns/1.labels.jsonl": b"[1, 2]"}},
        {"members": {"columns/0.unreadable.jsonl": b'[[6, "a"]]'}},
        {"members": {"columns/0.unreadable.jsonl": None}},
        {"method": zipfile.ZIP_BZIP2},
    ],
    ids=lambda damage: str(damage)[:60],
)
def test_wrong_contents_are_refused(path, damage):
    rewrite(path, **damage)
    with pytest.raises(InputError):
        open_lesson(path)


@pytest.mark.parametrize("member", ["lesson.json", "columns/1.labels.jsonl"])
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(path, member):
    rewrite(path, {member: b" " * 60_000_000})
    with pytest.raises(InputError, match="limit"):
        open_lesson(path)


def test_a_damaged_byte_is_reported_or_does_no_harm(path):
    whole = path.read_bytes()
    for place in range(0, len(whole), 7):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x41]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            try:
                lesson = open_lesson(path)
            except InputError:
                continue
            assert_same(lesson, full_lesson())


def test_what_is_no_file_is_named(tmp_path):
    for path, cause in ((tmp_path, "is a folder"), (tmp_path / "absent.fitscope", "no file")):
        with pytest.raises(InputError, match=cause):
            open_lesson(path)


def test_a_full_disk_or_a_cancelled_save_leaves_the_earlier_file(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    def cancel(share):
        raise Cancelled

    before, changed = path.read_bytes(), replace(full_lesson(), answer="new")
    with pytest.raises(Cancelled):
        save_lesson(changed, path, cancel)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="the disk is full"):
        save_lesson(changed, path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    for path, cause in ((tmp_path / "absent" / "a", "folder does not exist"), (tmp_path, "a folder")):
        with pytest.raises(InputError, match=cause), atomic_write(path):
            pass


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither by default")
def test_saving_keeps_links_and_permissions(path):
    link = path.with_name("link.fitscope")
    link.symlink_to(path)
    path.chmod(0o600)
    save_lesson(replace(full_lesson(), answer="new"), link)
    assert link.is_symlink()
    assert (open_lesson(path).answer, path.stat().st_mode & 0o777) == ("new", 0o600)

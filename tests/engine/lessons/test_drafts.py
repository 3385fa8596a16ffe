from contextlib import suppress
from dataclasses import replace

from engine.data.edits import move_row
from engine.lessons.drafts import Draft
from engine.lessons.lesson import Lesson
from engine.running.experiment import sample_experiment

FIRST = Lesson(sample_experiment("seven"), answer="first")
MOVED = move_row(FIRST.experiment.table, 0, {"y": 1.0})
SECOND = Lesson(replace(FIRST.experiment, table=MOVED), answer="second")


class PowerCut(BaseException):
    pass


def test_the_table_is_written_only_when_it_changes(tmp_path):
    draft = Draft(tmp_path)
    draft.write(FIRST, None)
    before = (tmp_path / "1.cells").stat().st_mtime_ns
    draft.write(replace(FIRST, answer="more"), None)
    assert ((tmp_path / "1.cells").stat().st_mtime_ns, Draft(tmp_path).read().answer) == (before, "more")


def test_wherever_writing_stops_one_whole_version_is_left(tmp_path, monkeypatch):
    found = []
    for lasting in range(4):
        draft, writes = Draft(tmp_path / str(lasting)), iter(range(lasting))
        draft.write(FIRST, None)

        def fsync(descriptor, writes=writes):
            if next(writes, None) is None:
                raise PowerCut

        with monkeypatch.context() as patch, suppress(PowerCut):
            patch.setattr("os.fsync", fsync)
            draft.write(SECOND, None)
        lesson = Draft(draft.folder).read()
        found.append((lesson.answer, lesson.experiment.table.column("y").values[0]))
    assert found == [("first", 100)] * 3 + [("second", 1)]

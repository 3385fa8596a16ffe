import threading

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from engine.core import InputError, Note
from gui.state.jobs import Jobs


@pytest.fixture
def jobs(qapp):
    jobs = Jobs()
    yield jobs
    jobs.shut_down()


@pytest.fixture
def idle(qtbot, jobs):
    return lambda: qtbot.waitUntil(lambda: not jobs.busy, timeout=60_000)


def endless(progress):
    while True:
        progress(0.25)


def test_work_runs_in_the_background_and_its_result_arrives_on_the_windows_thread(jobs, idle):
    seen = []
    jobs.start(
        "key", lambda _: threading.get_ident(), lambda there: seen.extend([there, threading.get_ident()])
    )
    idle()
    assert seen[0] != seen[1] == threading.get_ident()


def test_a_newer_job_silences_the_older_and_only_the_newest_waits(jobs, idle):
    go_on, worked, arrived = threading.Event(), [], []
    for name in "abc":
        jobs.start(
            "key", lambda _, name=name: (go_on.wait(60), worked.append(name), name)[-1], arrived.append
        )
    jobs.start("other", lambda _: "other", arrived.append)
    go_on.set()
    idle()
    assert worked == ["a", "c"]
    assert sorted(arrived) == ["c", "other"]


def test_cancelling_stops_the_work_at_its_next_report_and_says_nothing(jobs, idle, qtbot):
    heard = []
    jobs.start("key", endless, heard.append, heard.append, Note("Computing"))
    qtbot.waitUntil(lambda: jobs.titled[0].share == 0.25)
    jobs.cancel("key")
    assert jobs.titled == []
    idle()
    assert heard == []


def test_the_users_own_cancel_is_told_once(jobs, idle):
    heard = []
    jobs.start("key", endless, heard.append, heard.append, Note("Computing"))
    jobs.abandon(jobs.titled[0])
    idle()
    assert [*map(str, heard)] == ["Cancelled."]


@pytest.mark.parametrize(("error", "words"), [(InputError("No."), "No."), (MemoryError(), "enough memory")])
def test_a_refusal_goes_to_the_owner_or_else_to_everyone(jobs, idle, error, words):
    def fail(progress):
        raise error

    own, public = [], []
    jobs.refused.connect(public.append)
    jobs.start("one", fail, failed=own.append)
    jobs.start("two", fail)
    idle()
    assert [words in str(note) for note in own + public] == [True, True]


def test_a_fault_is_reported_and_later_jobs_still_run(jobs, idle, qtbot):
    arrived = []
    with qtbot.captureExceptions() as errors:
        jobs.start("key", lambda _: 1 / 0, arrived.append)
        idle()
    jobs.start("key", lambda _: "next", arrived.append)
    idle()
    assert ([kind for kind, *_ in errors], arrived) == ([ZeroDivisionError], ["next"])


def test_nothing_reaches_an_owner_that_has_gone(jobs, idle):
    owner, heard = QObject(), []
    jobs.start((owner, "part"), lambda _: 1, heard.append)
    jobs.soon(owner, lambda: heard.append(2))
    owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    idle()
    assert heard == []


def test_chores_keep_their_order_and_a_newer_one_replaces_its_twin(jobs, idle):
    done = []
    for key, name in (("a", "first"), ("b", "second"), ("a", "third")):
        jobs.soon(key, lambda name=name: done.append(name))
    assert done == []
    idle()
    assert done == ["third", "second"]


def test_shutting_down_waits_for_the_work_to_end(jobs):
    jobs.start("key", endless)
    job = jobs.running["key"]
    jobs.shut_down()
    assert job.ended.is_set()
    assert not jobs.busy

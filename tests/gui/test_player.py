"""The player and its worker, with no window."""

import pytest

from engine.lessons.lesson import Lesson
from engine.running.experiment import RunSpec, sample_experiment
from engine.running.race import FULL_SPEED
from gui.state.document import Document
from gui.state.jobs import Jobs
from gui.state.player import Player
from gui.state.setup import Setup

DESCENT, SWARM = RunSpec.of("batch-gd", rate=0.01, scale=False), RunSpec.of("pso")
ENDLESS = DESCENT.changed(rate=1e-9, steps=10**9)


@pytest.fixture
def rest(qtbot, player):
    def resting():
        return not (player.jobs.busy or player.in_flight or player.playing)

    return lambda: qtbot.waitUntil(resting, timeout=60_000)


@pytest.fixture
def player(qtbot):
    player = Player(Setup(Document()), Jobs())
    player.set_pace(FULL_SPEED)
    player.document.open(Lesson(sample_experiment("seven")))
    player.document.edit(runs=(DESCENT, SWARM))
    qtbot.waitUntil(lambda: player.problem is not None, timeout=60_000)
    yield player
    player.jobs.shut_down()
    player.shut_down()


def test_nothing_runs_until_asked_and_a_step_is_one_step(player, rest):
    rest()
    assert player.last_step == 0
    player.step()
    rest()
    assert [history.steps[-1].number for history in player.histories.values()] == [1, 1]
    # 0.01 × (ȳ, mean of xy)
    assert player.shown_step.coefficients == pytest.approx([9.79 / 7, 75.85 / 7])


def test_rewinding_moves_the_step_on_show_and_loses_nothing(player, rest):
    player.run()
    rest()
    last, shown = player.last_step, []
    for move in (lambda: player.rewind(5), player.step_back, player.step, lambda: player.rewind(last)):
        move()
        shown.append((player.cursor, player.number))
    assert shown == [(5, 5), (4, 4), (5, 5), (None, last)]
    assert player.finished


def test_an_edited_run_starts_again_by_itself_and_the_others_stay(player, rest):
    player.run()
    rest()
    descent, swarm = player.histories.values()
    player.document.edit(runs=(DESCENT.changed(rate=0.02), SWARM))
    rest()
    faster, kept = player.histories.values()
    assert (kept, player.earlier) == (swarm, [descent])
    assert faster.outcome.status == "converged"
    assert faster.steps[-1].number < descent.steps[-1].number


def test_earlier_curves_stay_only_under_the_same_loss(player, rest):
    player.run()
    rest()
    player.setup.edit_model(holdout=0.3)
    rest()
    assert len(player.earlier) == 2
    player.setup.edit_model(loss="huber")
    rest()
    assert player.earlier == []


def test_pause_holds_a_run_and_reset_drops_steps_that_are_on_their_way(player, rest, qtbot):
    player.document.edit(runs=(ENDLESS,))
    player.run()
    qtbot.waitUntil(lambda: player.last_step > 0, timeout=60_000)
    player.pause()
    rest()
    paused_at = player.last_step
    player.step()
    rest()
    assert player.last_step == paused_at + 1
    player.run()
    assert player.in_flight
    player.reset()
    rest()
    assert player.last_step == 0


def test_a_model_that_cannot_be_built_says_why_until_it_is_mended(player, rest):
    player.setup.edit_model(features=())
    player.run()
    rest()
    assert (player.problem, player.histories) == (None, {})
    assert "at least one feature" in str(player.trouble)
    player.setup.edit_model(features=("x",))
    rest()
    assert player.trouble is None
    assert player.problem.optimum.coefficients == pytest.approx([94.1071, 6.5357], abs=1e-4)
    assert player.finished

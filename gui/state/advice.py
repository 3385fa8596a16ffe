"""All that there is to say under the plots, the most urgent first."""

from dataclasses import dataclass
from typing import Literal

from engine.analysis.results import problem_notes
from engine.core import Note
from engine.running.history import History
from engine.solvers.outcome import Finding
from gui.look.language import say, tr
from gui.state.state import State


@dataclass(frozen=True)
class Message:
    text: str
    style: Literal["alert", "advice", "note"] = "note"
    case: tuple[History, Finding] | None = None
    """The run and what is wrong with it, where a remedy may help."""


def messages(state: State) -> list[Message]:
    player = state.player
    selected_first = sorted(player.histories.values(), key=lambda history: history is not player.shown)
    found = [Message(say(player.trouble), "alert")] if player.trouble else []
    found += [
        Message(_about(state, history, finding.note), "advice", (history, finding))
        for history in selected_first
        for finding in history.findings
    ]
    notes = [say(history.refusal) for history in player.histories.values() if history.refusal]
    notes += [] if state.document.experiment.runs else [tr("Tick a solver to run.")]
    notes += map(say, problem_notes(player.problem) if player.problem else ())
    if (shown := player.shown) and shown.outcome:
        said = [finding.note for finding in shown.findings]
        notes += [_about(state, shown, note) for note in shown.outcome.notes if note not in said]
    return [*found, *map(Message, dict.fromkeys(notes))]


def headlines(state: State) -> list[str]:
    """What must be seen even where there is no room for the notes that explain it."""
    problem, histories = state.player.problem, state.player.histories.values()
    refused, left_out = sum(bool(one.refusal) for one in histories), problem.rows_left_out if problem else 0
    return [tr("{count} cannot run", count=refused)] * bool(refused) + [
        tr("Rows left out: {count}", count=f"{left_out:,}")
    ] * bool(left_out)


def mend(state: State, history: History, finding: Finding) -> None:
    player = state.player
    if finding.drops_starts:
        state.setup.edit_model(starts={})
    else:
        state.setup.replace_run(history.spec, [history.spec.changed(**finding.changes)])
    if not player.playing and (finding.drops_starts or not player.finished):
        player.run()


def _about(state: State, history: History, note: Note) -> str:
    return tr("{solver}: {text}", solver=state.title(history.spec), text=note)

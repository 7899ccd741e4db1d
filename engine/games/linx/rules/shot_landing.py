"""A shot going into the string."""

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.clearing import clear_run, react
from engine.games.linx.rules.colour_runs import run_at
from engine.games.linx.rules.events import Inserted, LinxEvent
from engine.games.linx.rules.rolling import close_up, pulling
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import TOUCH, Ball, Shot, State, Track
from schemas.linx import BALL


def land(board: Board, state: State, shot: Shot, strike: Strike) -> list[LinxEvent]:
    """Inserts a shot where it struck, and removes the run that it completes."""
    track = state.tracks[strike.path]
    before = _places(track)
    _insert(shot.ball, strike)
    joins = close_up(track.sections, pulling(board, track.sections))
    after = _places(track)

    inserted = Inserted(
        ball=shot.ball.id,
        struck_at=(shot.x, shot.y),
        rests_at=board.point(strike.path, after[shot.ball.id]),
        pushed={ball: after[ball] - along for ball, along in before.items() if after[ball] - along > TOUCH},
    )
    events = [inserted, *_clear_completed_run(board, state, strike.path, shot)]
    for join in joins:
        if join.pulled:
            events += react(board, state, strike.path, join.ball_behind)
    return events


def _places(track: Track) -> dict[int, float]:
    return {ball.id: along for ball, along in track.on_field()}


def _insert(ball: Ball, strike: Strike) -> None:
    """The balls nearer the end make room. Behind a section's last ball none need, unless home is in the way."""
    section = strike.section
    if strike.slot < len(section.balls):
        section.front += BALL
    else:
        section.front += max(0.0, BALL - section.back)
    section.balls.insert(strike.slot, ball)


def _clear_completed_run(board: Board, state: State, path: int, shot: Shot) -> list[LinxEvent]:
    found = state.tracks[path].find(shot.ball)
    assert found is not None
    section, index = found
    run = run_at(board, section, index, shot.ball.kind)
    if run.size < board.rules.run:
        return []
    through_gap = shot.gap_at is not None and shot.flown - shot.gap_at > BALL / 2
    return clear_run(board, state, path, section, run, through_gap=through_gap)

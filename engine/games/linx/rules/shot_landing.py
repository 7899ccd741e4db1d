"""A shot going into the string."""

from engine.core.game import Event
from engine.games.linx.rules.board import Course
from engine.games.linx.rules.clearing import clear_run, react
from engine.games.linx.rules.colour_runs import run_at
from engine.games.linx.rules.events import Inserted
from engine.games.linx.rules.rolling import close_up, pulling
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import TOUCH, Shot, State
from schemas.linx import BALL


def land(course: Course, state: State, shot: Shot, strike: Strike) -> list[Event]:
    """Inserts a shot where it struck, and removes the run that it completes."""
    path, section, number, ahead = strike
    track, ball = state.tracks[path], shot.ball
    before = {other.id: along for other, along in track.on_field()}
    slot = number if ahead else number + 1
    if slot < len(section.balls):
        section.front += BALL
    else:
        # Behind the last ball nothing need move, unless home is in the way. A section behind pushes below.
        section.front += max(0.0, BALL - section.back)
    section.balls.insert(slot, ball)
    joins = close_up(track.sections, pulling(course, track.sections))

    after = {other.id: along for other, along in track.on_field()}
    pushed = {key: moved for key, along in before.items() if (moved := after[key] - along) > TOUCH}
    events: list[Event] = [Inserted(ball.id, (shot.x, shot.y), course.point(path, after[ball.id]), pushed)]

    found = track.find(ball)
    assert found is not None
    run = run_at(course, *found, ball.kind)
    if run.size >= course.rules.run:
        through_gap = shot.gap_at is not None and shot.flown - shot.gap_at > BALL / 2
        events += clear_run(course, state, path, found[0], run, through_gap=through_gap)
    for behind_join, _, pulled in joins:
        if pulled:
            events += react(course, state, path, behind_join)
    return events

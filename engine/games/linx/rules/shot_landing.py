"""A shot going into the string."""

from engine.games.linx.rules.clearing import clear_run, find, meet
from engine.games.linx.rules.colour_runs import run_of_shot
from engine.games.linx.rules.events import Inserted
from engine.games.linx.rules.facts import shot_facts
from engine.games.linx.rules.pieces import LinxPiece
from engine.games.linx.rules.places import OnPath
from engine.games.linx.rules.rolling import close_up, pulling
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import TOUCH, Ball, Shot, Track
from engine.games.linx.rules.world import LinxWorld
from schemas.linx import BALL


def land(world: LinxWorld, shot: Shot, strike: Strike) -> LinxPiece:
    """Inserts a shot where it struck, and removes the run that it completes. Gives the handle on its ball."""
    board = world.board
    track = world.state.tracks[strike.path]
    before = _places(track)
    _insert(shot.ball, strike)
    joins = close_up(track.sections, pulling(board, track.sections))
    after = _places(track)
    world.string_changed()

    inserted = Inserted(
        ball=shot.ball.id,
        struck_at=(shot.x, shot.y),
        rests_at=board.point(strike.path, after[shot.ball.id]),
        pushed={ball: after[ball] - along for ball, along in before.items() if after[ball] - along > TOUCH},
    )
    world.happened.append(inserted)
    piece = world.handles.of_ball(shot.ball, OnPath(strike.path, after[shot.ball.id]))
    if world.book.listens("on_land"):
        world.fire("on_land", piece, shot_facts(shot))
    _clear_completed_run(world, shot)
    for join in joins:
        meet(world, join)
    return piece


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


def _clear_completed_run(world: LinxWorld, shot: Shot) -> None:
    found = find(world, shot.ball)
    if found is None or not found.has_entered:
        return
    run = run_of_shot(world.board, found.section, found.number, shot.ball.kind)
    if run.size >= world.board.number(world.state, "run"):
        clear_run(world, found, run, through_gap=shot.through_gap)

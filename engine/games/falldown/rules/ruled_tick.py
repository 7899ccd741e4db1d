"""A tick of a level that has rules of its own: the ball moves, and all that it did is set off as triggers."""

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.core.words import phrase
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.events import FalldownEvent, Lifted, Met
from engine.games.falldown.rules.mazes import NAMES
from engine.games.falldown.rules.motion import drop_to_next_floor, move_ball, panel_gap
from engine.games.falldown.rules.outcomes import SQUASHED
from engine.games.falldown.rules.physics import GROUNDED
from engine.games.falldown.rules.state import State
from engine.games.falldown.rules.world import MazeWorld
from engine.rules import phases
from engine.rules.cell_world import CellPiece
from schemas.falldown_language import THING, TILE
from schemas.rules.language import NONE

LAST_FLOOR = phrase("That was the last floor")

_RUSH_LOST = 12 / TICKS
"""How much of the speed that an impulse allows is gone after a tick."""


def start_rules(board: Board, state: State) -> None:
    """Begins the first floor, and then runs `on_start`."""
    state.touching = state.cell
    world = _begin_floor(board, state, events=None)
    phases.start(world)
    world.settle()
    _judge(world, at_start=True)


def ruled_tick(board: Board, state: State) -> list[FalldownEvent]:
    """Most ticks set nothing off. Those make no World, and are judged only if the verdict could have changed."""
    events: list[FalldownEvent] = []
    rules = state.rules
    start = state.cell
    was_sinking = state.sinking
    tile = state.floors[0].tiles.get(state.floors[0].number_of(start), "")
    ball = board.handling(rules)
    is_below = move_ball(board, ball, state, events)
    _pass_time(board, state)
    has_timers_due = phases.count_tick(board.book, rules)

    cell = state.cell
    touching = cell if state.height <= GROUNDED else None
    has_news = events or cell != start or touching != state.touching or state.sinking != was_sinking
    is_unsettled = state.carried or state.leaning or board.flows or rules.ticks == 1
    if not (has_news or is_unsettled or is_below or has_timers_due or panel_gap(ball, state) <= 0):
        return events

    world = MazeWorld(board, state, events)
    _tell_what_the_ball_did(world, start=start, tile=tile, has_sunk=state.sinking and not was_sinking)
    if is_below:
        events.append(drop_to_next_floor(board, state))
        world = _begin_next_floor(board, state, events)
    if has_timers_due:
        phases.run_timers(world)
    world.settle()
    _judge(world)
    return events


def _pass_time(board: Board, state: State) -> None:
    acceleration = board.spec.panel.acceleration
    rules = state.rules
    state.ticks += 1
    if rules.changes:
        state.panel_speed += board.book.number(rules, "panel_acceleration", acceleration) / TICKS
        state.panel += board.book.number(rules, "panel_speed", state.panel_speed) / TICKS
    else:
        state.panel_speed += acceleration / TICKS
        state.panel += state.panel_speed / TICKS
    if state.rush:
        state.rush = max(0.0, state.rush - _RUSH_LOST)


def _tell_what_the_ball_did(world: MazeWorld, *, start: Cell, tile: str, has_sunk: bool) -> None:
    state = world.state
    events = list(world.events or ())
    row, col = state.cell
    start_row, start_col = start
    has_moved = (row, col) != start
    direction = _heading(row - start_row, col - start_col) if has_moved else _heading(state.row_speed, state.col_speed)
    if has_moved:
        phases.begin_move(world.book, world.rules)
    if any(isinstance(event, Lifted) for event in events):
        own = world.floor.tile_counters.pop(world.floor.number_of(start), ())
        world.fire("on_clear", CellPiece(TILE, world.board.tile_kinds[tile], start, gone=True, last_own=own))
    _cross_cells(world, direction)
    _knock(world, [event for event in events if isinstance(event, Met)])
    if has_sunk:
        world.fire("on_bottom", world.ball)
    if has_moved:
        phases.end_move(world, world.ball, {"direction": direction})


def _heading(down: float, across: float) -> str:
    if abs(down) > abs(across):
        return "south" if down > 0 else "north"
    if across:
        return "east" if across > 0 else "west"
    return NONE


def _cross_cells(world: MazeWorld, direction: str) -> None:
    """The ball leaves the cell that it was touching, and enters the one that it is touching now."""
    state = world.state
    left = state.touching
    entered = state.cell if state.height <= GROUNDED else None
    cause = "rule" if state.carried else "roll" if left and entered else "air"
    state.carried = False
    if left == entered:
        return
    ball = world.ball
    facts = {"direction": direction, "cause": cause}
    speed = state.speed
    state.touching = None
    for piece in _pieces_in(world, left):
        if not piece.gone:
            world.fire("on_leave", piece, facts, other=ball)
    if entered != state.cell:  # It is in the air, or a rule has just moved it on.
        return
    state.touching = entered
    for piece in _pieces_in(world, entered):
        if not piece.gone:
            world.fire("on_enter", piece, facts, other=ball)
        if piece.layer == THING and not piece.gone:
            world.fire("on_hit", piece, {"direction": direction, "speed": speed, "cause": "ball"}, other=ball)
    if left is None and cause == "air":
        world.fire("on_land", ball)


def _pieces_in(world: MazeWorld, cell: Cell | None) -> list[CellPiece]:
    return [*world.pieces_at(cell, TILE), *world.pieces_at(cell, THING)] if cell else []


def _knock(world: MazeWorld, meetings: list[Met]) -> None:
    """A ball that leans on a thing meets it in every tick, and hits it only in the first."""
    state = world.state
    already = set(state.leaning)
    state.leaning = tuple(met.thing for met in meetings if met.thing)
    for met in meetings:
        facts = {"direction": NAMES[met.side], "speed": met.speed}
        if met.thing is None:
            world.fire("on_knock", world.ball, facts)
        elif met.thing not in already:
            already.add(met.thing)
            for thing in world.pieces_at(met.thing, THING):
                world.fire("on_hit", thing, {**facts, "cause": "ball"}, other=world.ball)


def _begin_next_floor(board: Board, state: State, events: list[FalldownEvent]) -> MazeWorld:
    """What was put off on the floor above still happens, but no longer has a place."""
    state.touching = None
    state.leaning = ()
    state.rules.waiting = tuple(waiting._replace(at=None) for waiting in state.rules.waiting)
    if state.depth == board.spec.floors:  # The run ends here, so this floor is never played.
        return MazeWorld(board, state, events)
    return _begin_floor(board, state, events)


def _begin_floor(board: Board, state: State, events: list[FalldownEvent] | None) -> MazeWorld:
    world = MazeWorld(board, state, events)
    world.settle()
    if world.book.listens("on_appear"):
        for piece in [*world.pieces(TILE), *world.pieces(THING)]:
            if not piece.gone:
                world.fire("on_appear", piece, {"cause": "floor"})
    world.fire("on_floor", world.ball)
    return world


def _judge(world: MazeWorld, *, at_start: bool = False) -> None:
    state = world.state
    is_squashed = panel_gap(world.board.handling(world.rules), state) <= 0
    judgement = phases.judge(
        world,
        sudden_end=SQUASHED if is_squashed else "",
        cannot_go_on=LAST_FLOOR if world.done() else "",
        at_start=at_start,
    )
    state.status = judgement.status
    state.rules.reason = judgement.reason

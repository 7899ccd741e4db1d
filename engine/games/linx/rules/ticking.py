"""One tick of Linx: shots fly, the string rolls, timers go off, and the game is judged."""

from engine.core.words import phrase
from engine.games.linx.rules import shots
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.clearing import enter, meet
from engine.games.linx.rules.events import Joined, LinxEvent
from engine.games.linx.rules.facts import ALONG
from engine.games.linx.rules.places import OnPath, Spot
from engine.games.linx.rules.rolling import Join, admit_newcomers, pulling, roll
from engine.games.linx.rules.shooter import CAPACITY
from engine.games.linx.rules.state import TOUCH, Running, State
from engine.games.linx.rules.world import LinxWorld
from engine.rules import phases
from engine.rules.world import Frame, bare_place

SWALLOWED = phrase("Swallowed!")
OUT_OF_SHOTS = phrase("Out of shots")


def tick(board: Board, state: State) -> list[LinxEvent]:
    """Most ticks only roll the string, so a World is made only once something needs it."""
    running = state.running
    is_ruled = board.book.active
    world = None
    if state.shots and is_ruled:
        world = LinxWorld(board, state)
        shots.fly_shots(world)
    elif state.shots:
        world = shots.fly_plain_shots(board, state)
    for path, track in enumerate(state.tracks):
        joins = roll(board, state, path)
        if joins or (board.has_entry_effects and track.unseen > track.waiting):
            world = world or LinxWorld(board, state)
            _after_rolling(world, path, joins)
    if running and running is state.running:  # An effect that began in this tick keeps its whole time.
        _run_down(state, running)
    if not state.armed and not state.rushing:
        state.armed = True
        world = world or LinxWorld(board, state)
        world.restock()
    if is_ruled:
        return _end_by_rules(board, state, world)
    if state.status == "playing":
        is_out_of_shots = state.fired == board.spec.shots and settled(board, state)
        if is_out_of_shots or at_the_end(board, state):
            state.status = "lost"
    return world.happened if world else []


def tidy_up(world: LinxWorld) -> None:
    """After rules have run: ends the moves of shots that they removed, and fills the shooter."""
    if world.spent:
        shots.end_spent_moves(world)
    if world.needs_restock or (world.state.armed and len(world.state.held) < CAPACITY):
        world.restock()
        shots.end_spent_moves(world)


def judge(world: LinxWorld, *, at_start: bool = False) -> None:
    """Decides whether a game with rules of its own goes on."""
    board = world.board
    state = world.state
    sudden_end = SWALLOWED if at_the_end(board, state) else ""
    is_out_of_shots = not state.held and board.shots_left(state) == 0 and is_at_rest(board, state)
    cannot_go_on = OUT_OF_SHOTS if is_out_of_shots else ""
    was_won = state.status == "won"
    state.status = phases.judge(world, sudden_end=sudden_end, cannot_go_on=cannot_go_on, at_start=at_start).status
    if state.status == "won" and not was_won:
        world.fire("on_win", bare_place(Spot(*board.shooter_at(state))))


def at_the_end(board: Board, state: State) -> bool:
    """Whether a lead ball has reached the end of its path."""
    for path, track in enumerate(state.tracks):
        if track.sections and track.sections[0].front >= board.curves[path].length - TOUCH:
            return True
    return False


def settled(board: Board, state: State) -> bool:
    """Whether no shot is in the air and no gap is being pulled shut."""
    if state.shots:
        return False
    return not any(any(pulling(board, track.sections)) for track in state.tracks)


def is_at_rest(board: Board, state: State) -> bool:
    """Whether the game is settled, and no effect is waiting for the clock either."""
    return settled(board, state) and not any(waiting.unit == "ticks" for waiting in state.rules.waiting)


def _after_rolling(world: LinxWorld, path: int, joins: list[Join]) -> None:
    world.string_changed()
    for join in joins:
        world.happened.append(Joined(at=world.board.point(path, join.along), pulled=join.pulled))
        meet(world, join)
    if world.board.has_entry_effects:
        for ball in admit_newcomers(world.state.tracks[path]):
            enter(world, ball)


def _end_by_rules(board: Board, state: State, world: LinxWorld | None) -> list[LinxEvent]:
    has_timers_due = phases.count_tick(board.book, state.rules)
    if world is None and not has_timers_due and _is_uneventful(board, state):
        return []
    world = world or LinxWorld(board, state)
    world.string_changed()
    if has_timers_due:
        phases.run_timers(world)
    tidy_up(world)
    if world.book.listens("on_bottom"):
        _reach_the_bottom(world)
        tidy_up(world)
    judge(world)
    return world.happened


def _is_uneventful(board: Board, state: State) -> bool:
    """Whether a tick in which the string has only rolled must be judged as the last one was."""
    if state.rules.ticks == 1 or len(state.held) < CAPACITY or board.book.listens("on_swap"):
        return False
    if at_the_end(board, state):
        return False
    if not board.drifting_criteria:
        return True
    frame = Frame(LinxWorld(board, state))
    return not any(criterion.holds(frame) for criterion in board.drifting_criteria)


def _reach_the_bottom(world: LinxWorld) -> None:
    """Each ball that is at an end has one chance to be saved, lead first."""
    for path, track in enumerate(world.state.tracks):
        end = world.board.curves[path].length - TOUCH
        if not track.sections or track.sections[0].front < end:
            continue
        pieces = [world.handles.of_ball(ball, OnPath(path, along)) for ball, along in track.on_field() if along >= end]
        for piece in pieces:
            place = piece.place
            if not piece.gone and isinstance(place, OnPath) and place.along >= end:
                world.fire("on_bottom", piece, ALONG)


def _run_down(state: State, running: Running) -> None:
    """Takes a tick off the running speed effect."""
    running.ticks_left -= 1
    if not running.ticks_left:
        state.running = None

"""The moments at which balls go and specials act: a run is cleared, a join reacts, and a ball enters."""

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import Run, first_colour, run_across
from engine.games.linx.rules.effects import set_off
from engine.games.linx.rules.events import Cleared, LinxEvent, Made
from engine.games.linx.rules.removal import Removal
from engine.games.linx.rules.shooter import restock
from engine.games.linx.rules.state import Ball, Section, State


def clear_run(
    board: Board, state: State, path: int, section: Section, run: Run, *, chain: int = 0, through_gap: bool = False
) -> list[LinxEvent]:
    """Removes a run with all that its specials take, and leaves a new special if it was long enough."""
    state.chain = chain
    state.longest_chain = max(state.longest_chain, chain)
    if through_gap:
        state.gap_shots += 1
    prize = _draw_prize(board, state, run)
    prize_at = board.point(path, section.place(run.last))

    removal = Removal(board, state, path, section, run)
    removal.take(run.first, run.last)
    events = _carry_out(board, state, removal, prize=prize, chain=chain, through_gap=through_gap)
    if prize is not None:
        events.append(Made(ball=prize.id, at=prize_at))
        events += enter(board, state, path, prize, colour=run.colour)
    restock(board, state)
    return events


def react(board: Board, state: State, path: int, behind_join: Ball) -> list[LinxEvent]:
    """A chain reaction, if a run spans the join that a pull has just closed."""
    found = state.tracks[path].find(behind_join)
    if found is None:
        return []
    section, index = found
    run = run_across(board, section, index)
    if run is None or run.size < board.rules.run:
        return []
    return clear_run(board, state, path, section, run, chain=state.chain + 1)


def enter(board: Board, state: State, path: int, ball: Ball, colour: str = "") -> list[LinxEvent]:
    """What a ball does when it enters the string. Out of home, its colour is that of the ball ahead."""
    special = board.specials.get(ball.kind)
    if special is None or not special.on_enter:
        return []
    found = state.tracks[path].find(ball)
    if found is None:
        return []
    section, index = found
    colour = colour or first_colour(board, reversed(section.balls[:index]))

    removal = Removal(board, state, path, section, Run(colour, first=index, last=index, size=0))
    removal.trigger(index, special.on_enter)
    events = _carry_out(board, state, removal)
    restock(board, state)
    return events


def _draw_prize(board: Board, state: State, run: Run) -> Ball | None:
    """The special that a run earns, if it is long enough."""
    if run.size < board.rules.special_run or not board.prize_weights:
        return None
    return state.new_ball(state.special_stream.weighted(board.prize_weights))


def _carry_out(
    board: Board,
    state: State,
    removal: Removal,
    *,
    prize: Ball | None = None,
    chain: int = 0,
    through_gap: bool = False,
) -> list[LinxEvent]:
    """Works out all that goes together, removes and scores it, and then applies the other effects, lead first."""
    triggers = removal.spread()
    gone = removal.remove(prize)

    points = len(gone) * board.rules.ball_points
    if chain:
        points += board.rules.chain_points
    if through_gap:
        points += board.rules.gap_points
    state.score += points

    events: list[LinxEvent] = []
    if gone:
        events.append(Cleared(balls=gone, at=removal.middle, points=points, chain=chain, through_gap=through_gap))
    for trigger in triggers:
        events += set_off(board, state, trigger)
    return events

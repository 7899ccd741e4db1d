"""A click, from the turning of tiles to the last combo, in a level that has no rules of its own."""

from typing import NamedTuple

from engine.games.paddletail.rules.board import Board, Pattern
from engine.games.paddletail.rules.events import Clicked, Event, Gathered, Turned
from engine.games.paddletail.rules.falling import Columns
from engine.games.paddletail.rules.results import tally_of
from engine.games.paddletail.rules.state import NOTHING, SOUND, State, Tile

LAST_COMBO = 100
"""Whatever the content, a click ends here, and a set that still shows waits for the next."""


class Click(NamedTuple):
    """What came of a click."""

    events: list[Event]
    cleared_a_set: bool


def click(board: Board, state: State, cell: int) -> Click:
    """Makes a legal click."""
    state.clicks += 1
    events: list[Event] = [Clicked(cell, tally_of(board, state))]
    columns = Columns(board, state)
    if clears_its_row(board, state, cell):
        row = board.loose(state.tiles, board.tiling.row_of(cell))
        events.append(gather(board, state, row, overfill=0, combo=0))
        events.append(columns.fall(row))
        first_combo = 1
    else:
        events.append(_turn(board, state, cell))
        first_combo = 0
    combos = _clear_sets(board, state, columns, first_combo)
    return Click(events + combos, cleared_a_set=bool(combos))


def reach_of(board: Board, state: State, cell: int) -> list[list[int]]:
    """The cells that a legal click would turn or collect. Where chance decides, there is a list for each way."""
    if clears_its_row(board, state, cell):
        return [board.gatherable(state.tiles, board.tiling.row_of(cell))]
    return [board.two_sided(state.tiles, pattern) for pattern in board.patterns(cell, state.tiles[cell].terrain)]


def clears_its_row(board: Board, state: State, cell: int) -> bool:
    """Whether a click on a cell collects its row."""
    return board.terrains[state.tiles[cell].terrain].clears_row


def _turn(board: Board, state: State, cell: int) -> Turned:
    turned = {}
    for other in board.loose(state.tiles, draw_pattern(board, state, cell)):
        turned[other] = state.tiles[other].turned()
        state.tiles[other] = turned[other]
    return Turned(turned)


def draw_pattern(board: Board, state: State, cell: int) -> Pattern:
    """The cells that a click turns this time."""
    patterns = board.patterns(cell, state.tiles[cell].terrain)
    return patterns[0] if len(patterns) == 1 else state.turn_stream.choice(patterns)


def _clear_sets(board: Board, state: State, columns: Columns, first_combo: int) -> list[Event]:
    """Gathers every set that shows and lets the tiles fall, again and again until none shows."""
    events: list[Event] = []
    face_up = [cell for cell, tile in enumerate(state.tiles) if tile.up]
    for combo in range(first_combo, LAST_COMBO):
        sets = _showing_sets(board, state, face_up)
        if not sets:
            break
        cleared = []
        for resource, cells in sets.items():
            events.append(gather(board, state, cells, overfill=len(cells) - board.sets[resource], combo=combo))
            cleared += cells
        if combo > 0:
            state.meter += board.rules.combo_meter
        fell = columns.fall(cleared)
        events.append(fell)
        # Only what has moved is looked at again, so a combo costs no more on a larger board.
        face_up = sorted(cell for cell in {*face_up, *fell.came} if state.tiles[cell].up)
    return events


def _showing_sets(board: Board, state: State, face_up: list[int]) -> dict[int, list[int]]:
    """The face-up cells of each resource that has a set's worth of them."""
    showing: dict[int, list[int]] = {}
    for cell in face_up:
        resource = state.tiles[cell].resource
        if resource != NOTHING:
            showing.setdefault(resource, []).append(cell)
    return {resource: cells for resource, cells in showing.items() if len(cells) >= board.sets[resource]}


def gather(board: Board, state: State, cells: list[int], *, overfill: int, combo: int) -> Gathered:
    """Puts what these cells hold into the basket. Their tiles stay where they are until the fall."""
    pieces = {cell: state.tiles[cell] for cell in cells if state.tiles[cell].resource != NOTHING}
    points = _points_for(board, list(pieces.values()), overfill)
    state.basket += pieces.values()
    state.points += points
    state.meter += overfill * board.rules.overfill_meter
    own_pieces, own_points = state.gathered[state.player]
    state.gathered[state.player] = (own_pieces + len(pieces), own_points + points)
    return Gathered(cells, points, overfill=overfill, combo=combo, pieces=pieces, tally=tally_of(board, state))


def _points_for(board: Board, pieces: list[Tile], overfill: int) -> int:
    points = sum(map(board.worth, pieces))
    if overfill:
        sound = sum(piece.quality == SOUND for piece in pieces)
        value = board.resources[pieces[0].resource].value
        points += min(overfill, sound) * board.rules.overfill * value
    return points

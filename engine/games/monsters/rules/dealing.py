"""New monsters: the next drops, their lives, and a whole quiet board."""

from collections.abc import Iterable, Iterator

from engine.core.bulk_draws import choices, fractions
from engine.core.game import TICKS
from engine.games.monsters.rules.bit_grid import BitGrid, cells_in
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.state import State

EMPTY = -1
"""The kind in a cell that waits for a monster."""

_FEWEST_DEALS = 4
_MOST_DEALS = 60
_CELLS_TO_DEAL = 40_000
"""A large board gets fewer tries, so that no more than about this many cells are dealt in all."""
_DEALS_BY_CHANCE = 2
"""After this many tries, a matching move is planted."""


def drops_left(board: Board, state: State) -> int:
    """How many scripted drops have yet to come in."""
    return max(0, len(board.drops) - state.dropped)


def draw_first_drop(board: Board, state: State) -> None:
    """Decides which monster comes in first."""
    state.next = board.drops[0] if board.drops else state.drop_stream.choice(board.pool)


def take_drops(board: Board, state: State, count: int) -> list[int]:
    """The monsters that come in now. The one after them is decided too, as it may be shown."""
    after_next = state.dropped + 1
    scripted = board.drops[after_next : after_next + count]
    kinds = [state.next, *scripted, *choices(state.drop_stream, board.pool, count - len(scripted))]
    state.next = kinds.pop()
    state.dropped += count
    return kinds


def give_lives(board: Board, state: State, cells: list[int]) -> None:
    """Decides when the monsters in these cells, which have just come into the frame, will die."""
    if board.rules.timer != "lifetimes":
        return
    shortest, longest = board.spec.life
    spread = longest - shortest
    lives = state.lives
    now = state.clock
    for index, luck in zip(cells, fractions(state.life_stream, len(cells)), strict=True):
        lives[index] = now + round(TICKS * (shortest + spread * luck))


def matching_moves(board: Board, state: State) -> Iterator[Move]:
    """The moves that make a match."""
    kinds = state.kinds
    if board.verb == "shift":
        kinds = kinds.copy()
        for index in board.grid.ring:
            kinds[index] = state.next
    return board.finder.matching(kinds)


def can_match(board: Board, state: State) -> bool:
    """Whether some move makes a match."""
    return any(matching_moves(board, state))


def fill_quietly(board: Board, state: State, cells: Iterable[int]) -> None:
    """Gives each of these empty cells a random kind that makes no match there, if there is one."""
    for index in cells:
        kind = state.drop_stream.choice(board.pool)
        if _would_match(board.grid, state.kinds, index, kind):
            quiet = [other for other in board.pool if not _would_match(board.grid, state.kinds, index, other)]
            kind = state.drop_stream.choice(quiet or [kind])
        state.kinds[index] = kind


def deal(board: Board, state: State) -> None:
    """Gives the visible cells new kinds, with no match and, unless none can be had, a matching move."""
    grid = board.grid
    tries = max(_FEWEST_DEALS, min(_MOST_DEALS, _CELLS_TO_DEAL // grid.size))
    for attempt in range(tries):
        for index in grid.visible:
            state.kinds[index] = EMPTY
        if attempt >= _DEALS_BY_CHANCE:
            _plant_a_move(board, state)
        fill_quietly(board, state, [index for index in grid.visible if state.kinds[index] == EMPTY])
        if not grid.runs(state.kinds) and can_match(board, state):
            return
    _deal_chequers(board, state)


def _would_match(grid: BitGrid, kinds: list[int], index: int, kind: int) -> bool:
    for step in (1, grid.stride):
        before = index - step
        while kinds[before] == kind and before in grid.shows:
            before -= step
        after = index + step
        while kinds[after] == kind and after in grid.shows:
            after += step
        if after - before > grid.run * step:
            return True
    return False


def _plant_a_move(board: Board, state: State) -> None:
    """Gives one kind to some cells that a move lines up. If one is out of sight, that one's kind is used."""
    grid = board.grid
    stream = state.drop_stream
    line_up = stream.choice([line_up for group in board.finder.line_ups.values() for line_up in group])
    first = stream.choice(list(cells_in(line_up.places)))
    cells = [first, *(first + distance for distance in line_up.distances)]
    hidden = [index for index in cells if index not in grid.shows]
    if not hidden:
        kind = stream.choice(board.pool)
    elif grid.has_ring:
        kind = state.kinds[hidden[0]]
    else:
        kind = state.next
    for index in grid.shows.intersection(cells):
        state.kinds[index] = kind


def _deal_chequers(board: Board, state: State) -> None:
    """With two kinds, chance seldom gives a quiet board; a chequerboard always is one."""
    pair = state.drop_stream.shuffled(board.pool)[:2]
    for index in board.grid.visible:
        row, column = board.grid.place(index)
        state.kinds[index] = pair[(row + column) % 2]

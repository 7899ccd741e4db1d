"""New monsters: the next drops, their lives, and a whole quiet board."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.core.bulk_draws import choices, fractions
from engine.core.game import TICKS
from engine.games.monsters.rules.bit_grid import cells_in
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.state import EMPTY, State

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
    shortest = board.tuned(state, "shortest_life")
    longest = board.tuned(state, "longest_life")
    spread = longest - shortest
    lives = state.lives
    now = state.clock
    for index, luck in zip(cells, fractions(state.life_stream, len(cells)), strict=True):
        lives[index] = now + round(TICKS * (shortest + spread * luck))


def matching_moves(board: Board, state: State) -> Iterator[Move]:
    """The moves that make a match, in a level with no rules of its own."""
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
    kinds = state.kinds
    for index in cells:
        kind = state.drop_stream.choice(board.dealt_kinds)
        if would_match(board, kinds, index, kind):
            quiet = [other for other in board.dealt_kinds if not would_match(board, kinds, index, other)]
            kind = state.drop_stream.choice(quiet or [kind])
        kinds[index] = kind


def deal(board: Board, state: State) -> None:
    """Gives the visible cells new kinds, with no match and, unless none can be had, a matching move."""
    grid = board.grid
    deal_cells(board, state, grid.visible, is_good=lambda: not grid.runs(state.kinds) and can_match(board, state))


def deal_cells(board: Board, state: State, cells: Sequence[int], *, is_good: Callable[[], bool]) -> None:
    """Deals some cells until the board is good, or else so that they make no match."""
    tries = max(_FEWEST_DEALS, min(_MOST_DEALS, _CELLS_TO_DEAL // board.grid.size))
    for attempt in range(tries):
        for index in cells:
            state.kinds[index] = EMPTY
        if attempt >= _DEALS_BY_CHANCE:
            _plant_a_move(board, state)
        fill_quietly(board, state, [index for index in cells if state.kinds[index] == EMPTY])
        if is_good():
            return
    _deal_chequers(board, state, cells)


def would_match(board: Board, kinds: list[int], index: int, kind: int) -> bool:
    """Whether a kind in a cell would be in a run, or in a square where those match."""
    grid = board.grid
    for step in (1, grid.stride):
        before = index - step
        while kinds[before] == kind and before in grid.shows:
            before -= step
        after = index + step
        while kinds[after] == kind and after in grid.shows:
            after += step
        if after - before > grid.run * step:
            return True
    return board.allows_squares and _would_make_a_square(board, kinds, index, kind)


def _would_make_a_square(board: Board, kinds: list[int], index: int, kind: int) -> bool:
    grid = board.grid
    for across in (-1, 1):
        if kinds[index + across] == kind:
            for down in (-grid.stride, grid.stride):
                opposite = index + down + across
                if kinds[index + down] == kinds[opposite] == kind and opposite in grid.shows:
                    return True
    return False


def _plant_a_move(board: Board, state: State) -> None:
    """Gives one kind to some cells that a move lines up. If one is out of sight, that one's kind is used."""
    grid = board.grid
    stream = state.drop_stream
    line_ups = [line_up for group in board.finder.line_ups.values() for line_up in group]
    if not line_ups:
        return
    line_up = stream.choice(line_ups)
    first = stream.choice(list(cells_in(line_up.places)))
    cells = [first, *(first + distance for distance in line_up.distances)]
    hidden = [index for index in cells if index not in grid.shows]
    if not hidden:
        kind = stream.choice(board.dealt_kinds)
    elif grid.has_ring:
        kind = state.kinds[hidden[0]]
    else:
        kind = state.next
    if board.book.active and kind not in board.dealt_kinds:
        return
    for index in grid.shows.intersection(cells):
        if state.kinds[index] == EMPTY:
            state.kinds[index] = kind


def _deal_chequers(board: Board, state: State, cells: Sequence[int]) -> None:
    """With two kinds, chance seldom gives a quiet board; a chequerboard always is one."""
    pair = state.drop_stream.shuffled(board.dealt_kinds)[:2]
    for index in cells:
        row, column = board.grid.place(index)
        state.kinds[index] = pair[(row + column) % 2]

"""Judging moves in a level with rules of its own, by playing each on a copy whose future is only imagined."""

from engine.core.game import TICKS
from engine.core.jobs import Work
from engine.core.parts import THINKING
from engine.core.streams import Stream
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.move_search import MoveSearch
from engine.games.monsters.rules.moving import may_be_false
from engine.games.monsters.rules.pouring import refill_lines
from engine.games.monsters.rules.state import State
from engine.games.monsters.rules.turn import Turn
from engine.games.monsters.rules.world import MonstersWorld
from engine.rules.standing import promise

_MOST_TRIED = 32
_FEWEST_TRIED = 4
_CELLS_TO_TRY = 8000
"""A large board gets fewer trials."""
_ENOUGH_FOUND = 400
_LOOKED_AT_BETWEEN_PAUSES = 64

# A goal is worth 1.
_VERDICT_WORTH = {"playing": 0, "won": 100, "lost": -100}
_MATCH_WORTH = 0.002
_SPECIAL_WORTH = 0.02
_DESCENT_WORTH = 0.02
"""For each cell that a monster comes nearer to the bottom, if its kind does something there."""
_DANGER = 3
"""Over the square of the seconds left, eased by the next."""
_DANGER_EASE = 10


def seek_by_trial(board: Board, state: State, stream: Stream) -> Work[None, Move | None]:
    """The standing move that leaves the game nearest to being won."""
    state = state.copy()  # The game goes on during the pauses.
    moves = yield from _standing_moves(board, state, sees_the_ring=False)
    if not moves and board.grid.has_ring and not may_be_false(board, state):
        # A move that goes back costs nothing, so a player would find these by trying.
        moves = yield from _standing_moves(board, state, sees_the_ring=True)
    most = max(_FEWEST_TRIED, min(_MOST_TRIED, _CELLS_TO_TRY // board.grid.size))
    if len(moves) > most:
        moves = stream.shuffled(moves)[:most]
    start = imagined(board, state, seed=stream.bits())
    worths = {}
    for move in moves:
        yield THINKING
        trial = start.copy()
        Turn(board, trial, events=None).move(move)
        worths[move] = worth_of(MonstersWorld(board, trial, events=None))
    return max(worths, key=worths.__getitem__, default=None)


def any_legal_move(board: Board, state: State, stream: Stream) -> Move | None:
    """A move that moves something."""
    search = MoveSearch(board, state)
    families = stream.shuffled(board.grid.all_families)
    return next((move for family in families for move in stream.shuffled(family.moves()) if search.flows(move)), None)


def _standing_moves(board: Board, state: State, *, sees_the_ring: bool) -> Work[None, list[Move]]:
    search = MoveSearch(board, state, sees_the_ring=sees_the_ring)
    moves: list[Move] = []
    for number, (move, stands) in enumerate(search.verdicts(), 1):
        if stands:
            moves.append(move)
        if len(moves) >= _ENOUGH_FOUND:
            break
        if number % _LOOKED_AT_BETWEEN_PAUSES == 0:
            yield THINKING
    return moves


def imagined(board: Board, state: State, *, seed: int) -> State:
    """A copy with nothing in it that the player cannot see: the ring, the drops and all chance are made up."""
    copy = state.copy()
    copy.drop_stream = Stream.named(seed, "imagined drops")
    copy.life_stream = Stream.named(seed, "imagined lives")
    copy.rules.hide_chance(seed)
    copy.dropped = max(copy.dropped, len(board.drops))
    if board.verb != "shift":
        copy.next = copy.drop_stream.choice(board.pool)
    if board.grid.has_ring:
        for index in board.grid.ring:
            copy.kinds[index] = copy.drop_stream.choice(board.dealt_kinds)
            copy.lives[index] = 0
            if board.book.active:
                copy.own[index] = ()
                copy.specials[index] = None
    return copy


def worth_of(world: MonstersWorld) -> float:
    """How well a game stands after a trial."""
    board = world.board
    state = world.state
    worth = _VERDICT_WORTH[state.status] + promise(world) + _MATCH_WORTH * sum(state.by_kind)
    worth += _SPECIAL_WORTH * _useful_specials(board, state) - _DESCENT_WORTH * _way_to_the_bottom(world)
    if board.rules.timer != "none":
        seconds = max(0, state.deadline - state.clock) / TICKS
        worth -= _DANGER / (seconds * seconds + _DANGER_EASE)
    return worth


def _useful_specials(board: Board, state: State) -> int:
    """Those that act when cleared, and neither count down nor hinder; and monsters that need no match."""
    if not board.book.active:
        return 0
    is_useful = [
        bool(kind.on_clear) and kind.can_move and kind.can_match and not kind.counters for kind in board.specials.kinds
    ]
    riding = sum(is_useful[special.kind] for index in board.open_cells if (special := state.specials[index]))
    return riding + sum(board.kinds[state.kinds[index]].stands_if is not None for index in board.open_cells)


def _way_to_the_bottom(world: MonstersWorld) -> int:
    board = world.board
    state = world.state
    wanted = {number for number, kind in enumerate(board.kinds) if kind.on_bottom}
    if not wanted:
        return 0
    lines = refill_lines(world, board.falls_from)
    return sum(above for line in lines for above, index in enumerate(reversed(line)) if state.kinds[index] in wanted)

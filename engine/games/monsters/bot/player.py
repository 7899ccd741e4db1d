"""A bot for every way of moving. It sees what a player sees, and takes a person's time."""

from collections.abc import Iterator

from engine.core.game import TICKS
from engine.core.jobs import Job, Work
from engine.core.parts import THINKING, BotMoves, moves_only
from engine.core.streams import Stream
from engine.games.monsters.rules.bit_grid import BitGrid
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import matching_moves
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.moving import kinds_after
from engine.games.monsters.rules.state import State

_MOST_CONSIDERED = 48
_CELLS_BETWEEN_PAUSES = 16_000
"""Weighing a move takes longer on a larger board, so there it pauses after fewer."""

MATCH_WORTH = 1
MONSTERS_WORTH_A_MATCH = 10
_WANTED_KIND_WORTH = 2
"""For a match of the kind that is furthest from its goal."""
_RESCUE_WORTH = 300
_RESCUE_EASE = 10
"""Clearing a monster is worth `_RESCUE_WORTH` over the sum of this and the square of its seconds left."""


def play(game: Monsters, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Monsters, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends."""
    board = game.board
    stream = Stream.named(seed, "bot")
    while True:
        yield f"wait {stream.between(*board.rules.bot_seconds):.2f}"
        move = yield from seek_best_move(board, state, stream)
        if board.book.active and not (move and game.flows(state, move)):  # A timer may have changed the board.
            from engine.games.monsters.bot.trials import any_legal_move

            move = any_legal_move(board, state, stream)
        yield str(move or _any_move(board.grid, stream))


def best_move(game: Monsters, state: State, stream: Stream) -> Move | None:
    """The matching move that does most for the goal, and for the monsters nearest their end."""
    return Job(seek_best_move(game.board, state, stream)).finish()


def seek_best_move(board: Board, state: State, stream: Stream) -> Work[None, Move | None]:
    """`best_move`, with pauses for thought."""
    for _ in board.finder.study():
        yield THINKING
    if board.book.active:
        from engine.games.monsters.bot.trials import seek_by_trial  # A plain level starts sooner without it.

        return (yield from seek_by_trial(board, state, stream))
    moves = list(matching_moves(board, state))
    if len(moves) > _MOST_CONSIDERED:
        moves = [stream.choice(moves) for _ in range(_MOST_CONSIDERED)]
    needs = {kind: _WANTED_KIND_WORTH * share for kind, share in shares_needed(board, state).items()}
    pause_every = _CELLS_BETWEEN_PAUSES // board.grid.size
    worths = {}
    for number, move in enumerate(moves):
        if number % pause_every == 0:
            yield THINKING
        worths[move] = _worth(board, state, move, needs)
    return max(worths, key=worths.__getitem__, default=None)


def _any_move(grid: BitGrid, stream: Stream) -> Move:
    """The move that `stream.choice(grid.moves())` gives. A large board has too many to list between two pauses."""
    families = grid.all_families
    sizes = [len(family.rows) * len(family.columns) for family in families]
    number = stream.below(sum(sizes))
    place = 0
    while number >= sizes[place]:
        number -= sizes[place]
        place += 1
    return families[place].moves()[number]


def shares_needed(board: Board, state: State) -> dict[int, float]:
    """How much the goal needs each kind, from 0 to 1 for the kind that is furthest from it."""
    missing = {kind: max(0, count - state.by_kind[kind]) for kind, count in board.wanted.items()}
    most = max([1, *missing.values()])
    return {kind: count / most for kind, count in missing.items()}


def _worth(board: Board, state: State, move: Move, needs: dict[int, float]) -> float:
    grid = board.grid
    flows = grid.flows(move)
    kinds = kinds_after(board, state, flows)
    source_of = {target: source for source, target in flows}
    worth = 0.0
    for run in grid.runs(kinds):
        worth += MATCH_WORTH + len(run) / MONSTERS_WORTH_A_MATCH + needs.get(kinds[run[0]], 0.0)
        if board.rules.timer == "lifetimes":
            for index in run:
                worth += rescue_worth(grid, state, source_of.get(index, index))
    return worth


def rescue_worth(grid: BitGrid, state: State, index: int) -> float:
    """What it is worth to clear a monster before its life runs out."""
    if index not in grid.shows:
        return 0.0
    seconds = (state.lives[index] - state.clock) / TICKS
    return _RESCUE_WORTH / (seconds * seconds + _RESCUE_EASE)

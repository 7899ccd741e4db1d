"""Judging clicks by trying them on imagined boards, in a level that has rules of its own."""

from engine.core.jobs import Work
from engine.core.parts import THINKING
from engine.games.paddletail.bot.appraisal import CELLS_BETWEEN_PAUSES, Appraisal
from engine.games.paddletail.rules import ruled_click
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import copy_of, imagined
from engine.games.paddletail.rules.state import State
from engine.rules.standing import promise

GOAL_WORTH = 400
"""What meeting one whole goal is worth, in points."""
_ENDS = {"won": 2.0, "lost": -2.0}
"""In goals, as is the worth of a descent."""
_DESCENT_WORTH = 0.5
"""Of bringing all that waits for the bottom from the top row down to it."""
_POINTS_WORTH = 0.5
"""How much the points of a trial count. Some are luck, and those of known sets are in the appraisal already."""
_IMAGINED_BOARDS = 2
MOST_TRIES = 64


def merit(game: Paddletail, state: State) -> float:
    """How near a game is to being won. Each goal is worth 1."""
    if (end := state.rules.verdict or state.status) != "playing":
        return _ENDS[end] + (len(game.book.goals) if end == "won" else 0)
    world = game.world(state)
    waiting = [
        piece for layer, kind in game.book.of_kinds.get("on_bottom", ()) for piece in world.pieces_of(layer, kind)
    ]
    rows = game.board.tiling.rows
    height = sum(rows - piece.place[0] for piece in waiting) / (rows * len(waiting)) if waiting else 0.0
    return promise(world) - _DESCENT_WORTH * height


def after_click(game: Paddletail, state: State, cell: int) -> State:
    """A copy of a state, with a legal click made."""
    trial = copy_of(state)
    ruled_click.click(game.world(trial), cell)
    return trial


def legal_clicks(game: Paddletail, state: State) -> list[int]:
    """The cells that the present player may click."""
    board = game.board
    clickable = [cell for cell, tile in enumerate(state.tiles) if board.clickable[tile.terrain]]
    return [cell for cell in clickable if state.player in board.owners(cell)]


def best_click(game: Paddletail, state: State, weariness: dict[int, float], seed: int) -> Work[None, int | None]:
    """The click that does most for the goals at once, or for the sets that would."""
    suppositions = [imagined(game.board, state, seed + number) for number in range(_IMAGINED_BOARDS)]
    bonuses = yield from bonuses_for_goals(game, suppositions[0])
    appeal = yield from appeal_of_sets(game, state, legal_clicks(game, state), bonuses)
    for cell in appeal:
        appeal[cell] -= weariness.get(cell, 0.0)
    tried = yield from tried_out(game, suppositions, appeal, tries=MOST_TRIES)
    return max(tried, key=tried.__getitem__, default=None)


def likeliest(game: Paddletail, state: State, appeal: dict[int, float], *, tries: int) -> list[int]:
    """The clicks that are worth playing out: every tool, and so many of the others."""
    tools = game.board.tools
    tiles = state.tiles
    in_order = sorted(appeal, key=lambda cell: (not tools[tiles[cell].terrain], -appeal[cell]))
    tool_count = sum(tools[tiles[cell].terrain] for cell in appeal)
    return in_order[: min(MOST_TRIES, tool_count + tries)]


def tried_out(
    game: Paddletail, suppositions: list[State], appeal: dict[int, float], *, tries: int
) -> Work[None, dict[int, float]]:
    """The appeal of the likeliest clicks, with what each did on these imagined boards."""
    tried = {cell: appeal[cell] for cell in likeliest(game, suppositions[0], appeal, tries=tries)}
    for supposed in suppositions:
        for cell in tried:
            trial = after_click(game, supposed, cell)
            points = trial.points - supposed.points
            tried[cell] += (GOAL_WORTH * merit(game, trial) + _POINTS_WORTH * points) / len(suppositions)
            yield THINKING
    return tried


def bonuses_for_goals(game: Paddletail, supposed: State) -> Work[None, list[float]]:
    """For each resource, what a piece of it does for the goals, in points. There are none if no sets are gathered."""
    board = game.world(supposed).board
    if not (board.resource_odds and board.spec.gathers_sets):
        return []
    before = merit(game, supposed)
    bonuses = []
    for resource, size in enumerate(board.sets):
        bonuses.append(GOAL_WORTH * (_merit_after_set(game, supposed, resource, usual=before) - before) / size)
        yield THINKING
    return bonuses


def appeal_of_sets(
    game: Paddletail, state: State, cells: list[int], bonuses: list[float]
) -> Work[None, dict[int, float]]:
    """For each of these legal clicks, how much nearer it brings sets."""
    appeal = dict.fromkeys(cells, 0.0)
    if not bonuses:
        return appeal
    board = game.world(state).board
    appraisal = Appraisal(board, state.tiles, bonuses)
    for count, cell in enumerate(cells, start=1):
        if board.turning[state.tiles[cell].terrain]:
            appeal[cell] = appraisal.gain(cell)
        if count % CELLS_BETWEEN_PAUSES == 0:
            yield THINKING
    return appeal


def _merit_after_set(game: Paddletail, supposed: State, resource: int, *, usual: float) -> float:
    """The merit if the likeliest set of a resource were gathered now: those that show first, then those known."""
    tiles = supposed.tiles
    size = game.world(supposed).board.sets[resource]
    cells = [cell for cell, tile in enumerate(tiles) if tile.resource == resource]
    if len(cells) < size:
        return usual
    cells.sort(key=lambda cell: (not tiles[cell].up, not tiles[cell].seen))
    return merit_after_gathering(game, supposed, sorted(cells[:size]), overfill=0)


def merit_after_gathering(game: Paddletail, supposed: State, cells: list[int], *, overfill: int | None = None) -> float:
    """The merit once these tiles have gone and the rest have fallen. With an overfill, they go as a set."""
    trial = copy_of(supposed)
    world = game.world(trial)
    world.gather_cells(cells, overfill=overfill)
    ruled_click.settle(world, gathers=False)
    return merit(game, trial)

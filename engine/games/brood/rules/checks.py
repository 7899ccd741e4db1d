"""What makes no sense in a Brood level."""

from collections.abc import Iterator

from engine.core.grids import Cell
from engine.core.level import Level
from engine.games.brood.rules.board import NOWHERE, Board
from engine.games.brood.rules.flights import legal
from engine.games.brood.rules.powers import powers_of
from schemas.faults import Fault, KeyPath, counted


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    board = Board(level)
    spec = board.spec
    misplaced = [*_misplaced_birds(board), *_misplaced_eggs(board)]
    yield from misplaced
    yield from _goal_out_of_reach(board)
    if spec.fewest and spec.max_moves and spec.fewest > spec.max_moves:
        yield Fault("the shortest win takes more moves than max_moves allows", "raise max_moves", at=("fewest",))
    if not misplaced and not legal(board, board.start):
        yield Fault("no bird can fly, so the level is lost at once", "make room", at=("birds",), warning=True)


def _goal_out_of_reach(board: Board) -> Iterator[Fault]:
    birds = [board.bird_number[bird.kind] for bird in board.spec.birds]
    eggs = [board.egg_number[egg.kind] for egg in board.spec.eggs]
    powers = powers_of(board, birds, eggs)
    most = sum(powers.changes_eggs or board.safe[kind] for kind in eggs)
    if not board.goal:
        yield Fault("this level has no egg that can safely hatch", "add one, or set hatch", at=("eggs",))
    elif board.goal > most and not powers.lays:
        message = f"this asks for {board.goal} to hatch, but only {counted(most, 'egg')} can ever hatch safely"
        yield Fault(message, "lower it, or add eggs", at=("hatch",))


def _misplaced_birds(board: Board) -> Iterator[Fault]:
    first_in_cell: dict[Cell, int] = {}
    for number, bird in enumerate(board.spec.birds):
        key = ("birds", number, "at")
        first = first_in_cell.setdefault(bird.at, number)
        if fault := _not_on_turf(board, "bird", bird.at, key):
            yield fault
        elif first != number:
            message = f"two birds are in the same cell: {_this('bird', bird.at)}, and bird {first}"
            yield Fault(message, "move one of them", at=key)


def _misplaced_eggs(board: Board) -> Iterator[Fault]:
    for number, egg in enumerate(board.spec.eggs):
        if fault := _not_on_turf(board, "egg", egg.at, key=("eggs", number, "at")):
            yield fault


def _not_on_turf(board: Board, piece: str, place: Cell, key: KeyPath) -> Fault | None:
    cell = board.cell(*place)
    if cell == NOWHERE:
        hint = f"rows go from 0 to {board.rows - 1}, and columns from 0 to {board.columns - 1}"
        return Fault(f"{_this(piece, place)} is off the board", hint, at=key)
    if not board.active[cell]:
        return Fault(f"{_this(piece, place)} is on a gap", "move it, or make that cell active", at=key)
    return None


def _this(piece: str, place: Cell) -> str:
    row, column = place
    return f"this {piece} at {row},{column}"

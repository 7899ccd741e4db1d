"""What makes no sense in a Brood level."""

from collections.abc import Iterator

from engine.core.level import Level
from engine.games.brood.rules.board import Board, is_safe
from engine.games.brood.rules.flights import legal
from engine.games.brood.rules.lower_bounds import powers_of
from schemas.faults import Fault, counted


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    board = Board(level)
    misplaced = list(_misplaced(board))
    yield from misplaced
    spec = board.spec
    eggs = [board.egg_number[egg.kind] for egg in spec.eggs]
    powers = powers_of(board, (board.bird_number[bird.kind] for bird in spec.birds), eggs)
    most = sum(powers.changes_eggs or is_safe(board.eggs[kind]) for kind in eggs)
    if not board.goal:
        yield Fault("this level has no egg that can safely hatch", "add one, or set hatch", ("eggs",))
    elif board.goal > most and not powers.lays:
        message = f"this asks for {board.goal} to hatch, but only {counted(most, 'egg')} can ever hatch safely"
        yield Fault(message, "lower it, or add eggs", ("hatch",))
    if spec.fewest and spec.max_moves and spec.fewest > spec.max_moves:
        yield Fault("the shortest win takes more moves than max_moves allows", "raise max_moves", ("fewest",))
    if not misplaced and not legal(board, board.start):
        yield Fault("no bird can fly, so the level is lost at once", "make room", ("birds",), warning=True)


def _misplaced(board: Board) -> Iterator[Fault]:
    perched: dict[tuple[int, int], int] = {}
    for key, places in (("birds", [b.at for b in board.spec.birds]), ("eggs", [e.at for e in board.spec.eggs])):
        for index, (row, column) in enumerate(places):
            at, what = (key, index, "at"), f"this {key[:-1]} at {row},{column}"
            if (cell := board.cell(row, column)) < 0:
                hint = f"rows go from 0 to {board.rows - 1}, and columns from 0 to {board.columns - 1}"
                yield Fault(f"{what} is off the board", hint, at)
            elif not board.active[cell]:
                yield Fault(f"{what} is on a gap", "move it, or make that cell active", at)
            elif key == "birds" and (first := perched.setdefault((row, column), index)) != index:
                yield Fault(f"two birds are in the same cell: {what}, and bird {first}", "move one of them", at)

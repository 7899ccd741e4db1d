"""What makes no sense in a Brood level."""

from collections.abc import Iterator, Mapping

from engine.core.grids import Cell
from engine.core.level import Level, bare
from engine.games.brood.rules.board import NOWHERE, Board
from engine.games.brood.rules.flights import has_a_move
from engine.games.brood.rules.powers import powers_of
from engine.rules.checks import rule_faults
from schemas.faults import Fault, KeyPath, counted, quoted


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    board = Board(level)
    spec = board.spec
    misplaced = [*_misplaced_birds(board), *_misplaced_eggs(board), *_misplaced_things(board)]
    yield from misplaced
    if board.book.active:
        yield from rule_faults(level)
        yield from _counters_not_their_own(board)
        yield from _no_way_to_win(board)
    else:
        yield from _goal_out_of_reach(board)
    if spec.fewest and spec.max_moves and spec.fewest > spec.max_moves:
        yield Fault("the shortest win takes more moves than max_moves allows", "raise max_moves", at=("fewest",))
    if not misplaced and not has_a_move(board, board.start):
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


def _no_way_to_win(board: Board) -> Iterator[Fault]:
    """Only what is certain, whatever the rules do."""
    book = board.book
    if book.goals or book.writes & {"verdict", "numbers"}:
        return
    eggs = len(board.spec.eggs)
    if not board.eggs:
        yield Fault("this level has no egg to hatch, and no other way to win", "add an egg, or goals", at=("eggs",))
    elif board.goal > eggs and "pieces" not in book.writes:
        message = f"this asks for {board.goal} to hatch, but only {counted(eggs, 'egg')} can ever hatch"
        yield Fault(message, "lower it, or add eggs", at=("hatch",))


def _counters_not_their_own(board: Board) -> Iterator[Fault]:
    spec = board.spec
    given: dict[KeyPath, Mapping[str, int]] = {("legend", mark): laid.counters for mark, laid in spec.legend.items()}
    for key in ("birds", "eggs", "things"):
        given |= {(key, number): placed.counters for number, placed in enumerate(getattr(spec, key))}
    for path, counters in given.items():
        for ref in counters:
            if ref not in board.book.own_counters:
                message = f"{quoted(bare(ref))} is a counter of the whole level, so no piece has its own"
                yield Fault(message, f"give [brood.counter.{bare(ref)}] the key own = true", at=(*path, "counters"))


def _misplaced_things(board: Board) -> Iterator[Fault]:
    perches = {bird.at for bird in board.spec.birds}
    taken: set[Cell] = set()
    for number, thing in enumerate(board.spec.things):
        key = ("things", number, "at")
        if fault := _not_on_turf(board, "thing", thing.at, key):
            yield fault
        elif thing.at in taken:
            yield Fault(f"{_this('thing', thing.at)} is in the same cell as another", "move one of them", at=key)
        elif thing.at in perches and board.things[thing.kind].solid:
            yield Fault(f"{_this('thing', thing.at)} is solid, and a bird is there", "move one of them", at=key)
        taken.add(thing.at)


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

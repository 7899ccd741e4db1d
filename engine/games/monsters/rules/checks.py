"""What makes no sense in a Monsters level."""

from collections.abc import Iterator

from engine.core.level import Level, bare
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.shapes import groups_in, match_keys
from engine.games.monsters.rules.state import EMPTY, HOLE
from engine.rules.checks import rule_faults
from engine.rules.outline import outline_level
from schemas import monsters
from schemas.faults import Fault, counted, quoted
from schemas.monsters_drawings import BLANK

_FEWEST_KINDS = 3
_FEWEST_KINDS_IF_DRAWN = 2
_MOST_MATCHES_REPORTED = 10
_RUNS_PER_MONSTER = 2
"""A monster can serve two runs at once, one across and one down."""


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    board = Board(level, outline=outline_level(level, types=monsters.TYPES))
    if len(board.refs) > monsters.MOST_KINDS:
        yield Fault(f"this level has more than the limit of {monsters.MOST_KINDS} kinds", at=(_kinds_key(board),))
        return
    yield from rule_faults(level)
    yield from _drawing_faults(board)
    if misfits := list(_layers_of_another_size(board)):
        yield from misfits
        return
    yield from _misplaced_holes(board)
    yield from _too_few_kinds(board)
    if _is_too_small(board):
        message = f"this board is too small for {board.rules.move}: no move on it could ever make a match"
        yield Fault(message, "make it larger", (_size_key(board),))
    elif board.drawing:
        yield from _starting_matches(board)
    if isinstance(board.spec.matches, dict) and board.book.own_goal_counts:
        yield from _goal_faults(board, board.spec.matches)
    yield from _reversed_pairs(board)


def _drawing_key(board: Board) -> str:
    return "full_board" if board.spec.full_board else "board"


def _kinds_key(board: Board) -> str:
    if board.spec.kinds:
        return "kinds"
    return _drawing_key(board) if board.drawing else "drops"


def _size_key(board: Board) -> str:
    if board.drawing:
        return _drawing_key(board)
    return "cols" if board.spec.cols <= board.spec.rows else "rows"


def _drawing_faults(board: Board) -> Iterator[Fault]:
    spec = board.spec
    if spec.board and spec.full_board:
        yield Fault("this level has both a board and a full_board", "keep one of them", ("board",))
    if spec.full_board and not board.grid.has_ring:
        yield Fault("only rotation has a hidden ring", "call it board, without the ring", ("full_board",))


def _layers_of_another_size(board: Board) -> Iterator[Fault]:
    rows = board.grid.rows
    columns = board.grid.columns
    for key, drawing in (("specials", board.spec.specials), ("cells", board.spec.cells)):
        if drawing and (len(drawing), len(drawing[0])) != (rows, columns):
            message = f"{quoted(key)} is {len(drawing)} by {len(drawing[0])}, and the board is {rows} by {columns}"
            yield Fault(message, f"draw one letter or {BLANK} for each visible cell", (key,))


def _misplaced_holes(board: Board) -> Iterator[Fault]:
    grid = board.grid
    if not board.book.active:
        return
    key = _drawing_key(board)
    if any(kind == HOLE and index not in grid.shows for index, kind in board.drawn_kinds().items()):
        yield Fault("the hidden ring cannot have a hole", f"write a letter or {BLANK} there", (key,))
    if not board.open_cells:
        yield Fault("this board is nothing but holes", f"write {BLANK} for a random monster", (key,))
    for key, layer in (("specials", board.specials), ("cells", board.cells)):
        for index in sorted(board.holes.intersection(layer.drawn(grid)))[:_MOST_MATCHES_REPORTED]:
            row, column = grid.place(index)
            yield Fault(f"the board has a hole at {row},{column}", f"write {BLANK} there", (key,), cell=(row, column))


def _too_few_kinds(board: Board) -> Iterator[Fault]:
    fewest = _FEWEST_KINDS_IF_DRAWN if board.drawing and not board.has_blanks else _FEWEST_KINDS
    if len(board.dealt_kinds) < fewest:
        message = f"{counted(len(board.dealt_kinds), 'kind')} of monster is too few to deal a board with no match"
        which = "" if board.dealt_kinds == board.pool else " that can match, move and fall"
        yield Fault(message, f"give at least {fewest} kinds{which}", (_kinds_key(board),))


def _is_too_small(board: Board) -> bool:
    grid = board.grid
    is_all_ring = board.drawing and min(len(board.drawing), len(board.drawing[0])) <= 2 * board.drawn_ring
    if is_all_ring:
        return True
    if board.book.active:  # Its rules may have other uses for a move.
        return not any(family.rows and family.columns for group in grid.families.values() for family in group)
    is_roomy = min(grid.rows, grid.columns) > grid.run  # Line-ups are slow to work out, and here there are some.
    return not is_roomy and not any(board.finder.line_ups.values())


def _starting_matches(board: Board) -> Iterator[Fault]:
    grid = board.grid
    drawn = board.drawn_kinds()
    kinds = [drawn.get(index, EMPTY) for index in range(grid.size)]
    keys = match_keys(board, kinds, board.specials.laid(grid))
    firsts = [first for group in groups_in(board, keys) for first in [run[0] for run in group.runs] or group.cells[:1]]
    for first in firsts[:_MOST_MATCHES_REPORTED]:
        row, column = grid.place(first)
        message = f"this board starts with a match, from {row},{column}"
        as_drawn = (row + board.drawn_ring, column + board.drawn_ring)
        yield Fault(message, "change one of those monsters", (_drawing_key(board),), cell=as_drawn)


def _goal_faults(board: Board, matches: dict[str, int]) -> Iterator[Fault]:
    if not any(matches.values()):
        yield Fault("this goal asks for no match at all", "ask for at least one", ("matches",))
    for ref, count in matches.items():
        comes_at_random = board.number.get(ref) in board.pool
        supply = sum(row.count(ref) for row in (*board.drawing, board.spec.drops))
        may_be_made = "pieces" in board.book.writes
        if count and ref in board.number and not board.kinds[board.number[ref]].can_match:
            message = f"this goal is for the kind {quoted(bare(ref))}, which cannot match"
            yield Fault(message, "count it in goals instead", ("matches", bare(ref)), on_key=True)
        elif not comes_at_random and not may_be_made and _RUNS_PER_MONSTER * supply < count * board.rules.run:
            how = "appears too seldom" if supply else "never appears"
            message = f"this goal is for the kind {quoted(bare(ref))}, which {how} in the level"
            yield Fault(message, "add it to kinds, or take it out of the goal", ("matches", bare(ref)), on_key=True)


def _reversed_pairs(board: Board) -> Iterator[Fault]:
    for key, (low, high) in (("life", board.spec.life), ("gauge", board.spec.gauge)):
        if low > high:
            yield Fault(f"the first number of {quoted(key)} is more than the second", "swap them", (key,))

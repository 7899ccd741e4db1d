"""Reading a move from its text, and saying why a move is none."""

from engine.core.errors import IllegalMove
from engine.core.grids import OPPOSITE, SIDES, Cell
from engine.core.moves import read_cell, read_choice, read_move, read_whole
from engine.core.words import phrase
from engine.games.monsters.rules.bit_grid import BitGrid
from engine.games.monsters.rules.move_patterns import CLICK, Move, SwapBack, Way, beside, ends_columns

ONLY_THE_EDGE = phrase("in these rules only a monster on the edge can be picked")
CANNOT_BE_MOVED = phrase("that monster cannot be moved")
NO_MONSTER = phrase("there is no monster there")

_FORMS = {"swap": "R,C R,C", "push": "R,C SIDE", "shift": "SIDE N SIDE N", "rotate": "R,C cw|ccw"}


def parse_move(grid: BitGrid, verb: str, text: str, *, has_clicks: bool = False) -> Move:
    """A move with the level's verb, or raises IllegalMove."""
    clicking = {CLICK.verb: "R,C"} if has_clicks else {}
    written_verb, words = read_move(text, {verb: _FORMS[verb], **clicking, "wait": "SECONDS"})
    if written_verb == CLICK.verb:
        return Move(CLICK, _read_cell(grid, *words))
    if verb == "shift":
        return _read_shift(grid, *words)
    first, second = words
    cell = _read_cell(grid, first)
    if verb == "rotate":
        return Move(Way(verb, read_choice(second, ("cw", "ccw"), "way to turn")), cell)
    if verb == "push":
        return Move(Way(verb, read_choice(second, SIDES, "side")), cell)
    return _swap(cell, _read_cell(grid, second))


def objection_to(grid: BitGrid, move: Move) -> str:
    """The rule that forbids a shift or a push that reads well, but that the level does not have."""
    if move.way.verb == "shift":
        return phrase("in these rules the out arrow must be opposite the in arrow")
    index = grid.index(*move.anchor)
    if any(line[0] == index for line in grid.lines[move.way.side]):
        return phrase("that monster already stands at that side")
    return ONLY_THE_EDGE


def _read_cell(grid: BitGrid, word: str) -> Cell:
    row, column = read_cell(word)
    if not grid.holds((row, column)):
        raise IllegalMove(f"{row},{column} is off the board, which is {grid.rows} by {grid.columns}")
    return row, column


def _swap(one: Cell, other: Cell) -> Move:
    first, second = sorted((one, other))
    for side in ("east", "south"):
        if second == beside(first, side):
            way = Way("swap", side)
            return Move(way, first) if one == first else SwapBack(way, first)
    raise IllegalMove(phrase("only two monsters that share a side can swap"))


def _read_shift(grid: BitGrid, in_word: str, in_number: str, out_word: str, out_number: str) -> Move:
    out = read_choice(out_word, SIDES, "side")
    side = read_choice(in_word, SIDES, "side")
    out_arrow = _read_arrow(grid, out, out_number)
    in_arrow = _read_arrow(grid, side, in_number)
    straight = out == OPPOSITE[side]
    if out == side or (straight and in_arrow != out_arrow):
        raise IllegalMove(
            phrase("the out arrow must be opposite the in arrow, or at a right angle if bends are allowed")
        )
    # The anchor is where the line bends or, if it is straight, its last cell.
    last_cell = {"south": grid.rows - 1, "east": grid.columns - 1}.get(out, 0)
    along = last_cell if straight else out_arrow
    anchor = (along, in_arrow) if ends_columns(side) else (in_arrow, along)
    return Move(Way("shift", side, out), anchor)


def _read_arrow(grid: BitGrid, side: str, word: str) -> int:
    number = read_whole(word)
    arrows = grid.columns if ends_columns(side) else grid.rows
    if not 0 <= number < arrows:
        raise IllegalMove(f"there is no arrow {number} on the {side} side")
    return number

"""What makes no sense in a Falldown level."""

from collections.abc import Iterator

from engine.core.level import Level, bare
from engine.games.falldown.rules.board import CLEARANCE, Board
from engine.games.falldown.rules.mazes import Floor, arrival_cell, drawn, place_in_drawing
from engine.rules.checks import rule_faults
from engine.rules.outline import outline_level
from schemas import falldown
from schemas.faults import Fault, KeyPath, Unlisted, quoted

_LETTERS_HINT = (
    'a cell holds a space, S, O, or the letter of a tile that the level names in tiles = ["…"], or of a thing'
)


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    board = Board(level, outline=outline_level(level, types=falldown.TYPES))
    spec = board.spec
    book = board.book
    yield from rule_faults(level)
    yield from _size_faults(spec)
    yield from _shared_letter_faults(board)
    panel_moves = spec.panel.speed or spec.panel.acceleration
    rules_can_end_it = book.goals or book.fails or book.writes
    if spec.floors is None and not panel_moves and not rules_can_end_it:
        yield Fault("this run can never end", "set floors, or move the panel", at=("panel", "speed"), warning=True)
    above = None
    letters = {*board.tile_letters, *board.thing_letters}
    # Rules may carry the ball over walls, and goals may not need the hole.
    must_roll_to_holes = "pieces" not in book.writes and not book.goals
    for index, drawing in enumerate(spec.mazes):
        floor = drawn(drawing)
        if must_roll_to_holes:
            yield from _hole_faults(spec, floor, above, at=("mazes", index))
        yield from _letter_faults(floor, letters, at=("mazes", index))
        above = floor


def _size_faults(spec: falldown.Level) -> Iterator[Fault]:
    diameter = 2 * spec.ball.radius
    corridor = 1 - spec.wall
    if diameter > corridor - CLEARANCE:
        message = f"the ball is too wide for its corridors: it is {diameter:g} across, and they are {corridor:g}"
        at = ("wall",) if spec.wall > diameter else ("ball", "radius")
        yield Fault(message, "make the ball's radius smaller, or the walls thinner", at=at)
    if spec.rows * spec.cols < 2:
        yield Fault("a maze of one cell has no room for both the ball and the hole", "make it larger", at=("rows",))


def _shared_letter_faults(board: Board) -> Iterator[Fault]:
    for ref in dict.fromkeys(board.spec.things):
        letter = board.things[ref].letter
        if letter and (other := board.thing_letters[letter.upper()]) != ref:
            message = f"the things {quoted(bare(ref))} and {quoted(bare(other))} both have the letter {quoted(letter)}"
            yield Fault(message, "give one of them another letter", at=("things",))


def _hole_faults(spec: falldown.Level, floor: Floor, above: Floor | None, at: KeyPath) -> Iterator[Fault]:
    row, column = arrival_cell(spec, floor, above)
    if floor.hole not in floor.distances((row, column)):
        message = f"this hole cannot be reached from {row},{column}, where the ball {'lands' if above else 'starts'}"
        yield Fault(message, "open a wall between them", at=at, cell=place_in_drawing(floor.hole))


def _letter_faults(floor: Floor, letters: set[str], at: KeyPath) -> Iterator[Fault]:
    """A strange letter is added to `letters`, so that it is reported once in a level."""
    for number, letter in floor.tiles.items():
        if letter not in letters:
            letters.add(letter)
            cell = place_in_drawing(floor.cell_of(number))
            message = f"{quoted(letter)} cannot stand here in a maze"
            yield Fault(
                message, _LETTERS_HINT, at=at, cell=cell, unlisted=Unlisted(letter, key="tiles", other_keys=("things",))
            )

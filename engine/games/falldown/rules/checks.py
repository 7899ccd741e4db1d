"""What makes no sense in a Falldown level."""

from collections.abc import Iterator

from engine.core.level import Level
from engine.games.falldown.rules.mazes import drawn, first_cell
from schemas import falldown
from schemas.faults import Fault, quoted

_CLEARANCE = 0.02


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    spec = level.spec_as(falldown.Level)
    if 2 * spec.ball.radius > (corridor := 1 - spec.wall) - _CLEARANCE:
        message = (
            f"the ball is too wide for its corridors: it is {2 * spec.ball.radius:g} across, and they are {corridor:g}"
        )
        at = ("wall",) if spec.wall > 2 * spec.ball.radius else ("ball", "radius")
        yield Fault(message, "make the ball's radius smaller, or the walls thinner", at)
    if spec.rows * spec.cols < 2:
        yield Fault("a maze of one cell has no room for both the ball and the hole", "make it larger", ("rows",))
    if spec.floors is None and not (spec.panel.speed or spec.panel.acceleration):
        yield Fault("this run can never end", "set floors, or move the panel", ("panel", "speed"), warning=True)
    above, letters = None, {tile.letter.upper() for tile in level.every(falldown.Tile).values()}
    for index, drawing in enumerate(spec.mazes):
        floor = drawn(drawing)
        row, column = floor.beneath(above) if above else first_cell(spec)
        if floor.hole not in floor.distances((row, column)):
            message = (
                f"this hole cannot be reached from {row},{column}, where the ball {'lands' if above else 'starts'}"
            )
            cell = (2 * floor.hole[0] + 1, 2 * floor.hole[1] + 1)
            yield Fault(message, "open a wall between them", ("mazes", index), cell=cell)
        for number, mark in floor.tiles.items():
            if mark not in letters:
                letters.add(mark)
                hint = 'a cell holds a space, S, O, or the letter of a tile that the level names in tiles = ["…"]'
                cell = (2 * (number // floor.cols) + 1, 2 * (number % floor.cols) + 1)
                yield Fault(f"{quoted(mark)} cannot stand here in a maze", hint, ("mazes", index), cell=cell)
        above = floor

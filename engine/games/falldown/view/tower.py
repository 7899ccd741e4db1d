"""Where a run's floors stand, and how each looks. The scene is 1 wide, with the first floor at height 0."""

from engine.core.level import Level
from engine.games.falldown.rules.mazes import Floor, floor_number
from engine.games.falldown.rules.state import SPACING
from engine.games.falldown.view.meshes import Vector
from schemas import falldown


class Tower:
    """The stack of floors. All have the footprint of the first, however many cells they have."""

    def __init__(self, level: Level, seed: int) -> None:
        spec = level.spec_as(falldown.Level)
        self.themes = [level.get(falldown.Theme, ref) for ref in spec.themes]
        first = floor_number(spec, seed, number=0, above=None)
        longer_side = max(first.rows, first.cols)
        self.width = first.cols / longer_side
        self.length = first.rows / longer_side

    def theme(self, number: int) -> falldown.Theme:
        """How a floor looks and sounds."""
        return self.themes[number % len(self.themes)]

    def cell_size(self, floor: Floor) -> Vector:
        """A cell's width, height and length."""
        width = self.width / floor.cols
        length = self.length / floor.rows
        return width, min(width, length), length

    def cell_height(self, floor: Floor) -> float:
        """What a cell is upwards, which is also the measure of the ball."""
        return min(self.width / floor.cols, self.length / floor.rows)

    def place(self, floor: Floor, number: int, *, row: float = 0, col: float = 0, up: float = 0.0) -> Vector:
        """A point on or above a floor. By default it is the far left corner."""
        width, _, length = self.cell_size(floor)
        return col * width - self.width / 2, up - number * SPACING, row * length - self.length / 2

    def row_and_col(self, floor: Floor, point: Vector) -> tuple[float, float]:
        """Where on a floor a point of the scene is, in cells."""
        x, _, z = point
        width, _, length = self.cell_size(floor)
        return (z + self.length / 2) / length, (x + self.width / 2) / width

    def hole(self, floor: Floor, number: int, up: float = 0.0) -> Vector:
        """The middle of a floor's hole."""
        row, col = floor.hole
        return self.place(floor, number, row=row + 0.5, col=col + 0.5, up=up)

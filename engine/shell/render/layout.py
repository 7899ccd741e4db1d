"""The stage that every screen is laid out on: 1280 × 720 units, from the top left, at any window size."""

from typing import NamedTuple

WIDTH = 1280
HEIGHT = 720
Point = tuple[float, float]


class Rect(NamedTuple):
    """A rectangle on the stage."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        """The rectangle with this middle."""
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def x(self) -> float:
        """Its middle, across."""
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        """Its middle, down."""
        return self.top + self.height / 2

    def holds(self, point: Point) -> bool:
        """Whether a point is inside it."""
        x, y = point
        return self.left <= x < self.right and self.top <= y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        """Whether the two share any ground."""
        shares_columns = self.left < other.right and other.left < self.right
        shares_rows = self.top < other.bottom and other.top < self.bottom
        return shares_columns and shares_rows

    def grown(self, by: float) -> "Rect":
        """Larger on every side, or smaller."""
        return Rect(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, across: float, down: float) -> "Rect":
        """The same size, elsewhere."""
        return Rect(self.left + across, self.top + down, self.width, self.height)


_FIRST_STAT = Rect(left=12, top=68, width=250, height=50)
_STAT_PITCH = 58

STAGE = Rect(0, 0, WIDTH, HEIGHT)
TOOL = _FIRST_STAT._replace(top=658)
"""Where a game has the button for its `tool` action."""
NOTE_AT_THE_FOOT = Rect(left=248, top=HEIGHT - 76, width=784, height=64)
"""Where a passing note usually goes."""


def margin(row: int, width: float = _FIRST_STAT.width) -> Rect:
    """A place for one of the HUD's numbers, in the column under the level's title."""
    return Rect(_FIRST_STAT.left, _FIRST_STAT.top + _STAT_PITCH * row, width, _FIRST_STAT.height)


def spread(count: int, middle: float, pitch: float) -> list[float]:
    """The middles of `count` things in a centred row."""
    return [middle + (index - (count - 1) / 2) * pitch for index in range(count)]

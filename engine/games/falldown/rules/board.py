"""What a level fixes, arranged for the rules to use."""

from functools import lru_cache

from engine.core.level import Level
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.rules.state import SPACING
from schemas import falldown

_TALLEST_BALL = 0.9
"""In floors. However small a maze is, the ball must fit between it and the next."""


class Board:
    """A level's numbers and kinds of tile. Its mazes depend on the seed, so they are in the State."""

    def __init__(self, level: Level) -> None:
        self.spec = level.spec_as(falldown.Level)
        self.ball = self.spec.ball
        self.tiles = {tile.letter.upper(): tile for tile in level.every(falldown.Tile).values()}
        """Each kind of tile, by its letter in a maze."""
        self.full_reach = self.ball.radius + self.spec.wall / 2
        """How near the ball's middle comes to a wall's, in cells."""

    def ball_height(self, floor: Floor) -> float:
        """The ball's diameter on a floor, in floors."""
        return _ball_height(self.ball.radius, floor.rows, floor.cols)


@lru_cache(maxsize=64)  # Every tick asks.
def _ball_height(radius: float, rows: int, cols: int) -> float:
    return min(_TALLEST_BALL, 2 * radius / (SPACING * max(rows, cols)))

"""All that changes in a game of Falldown, and what its view is told."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.game import Status
from engine.games.falldown.rules.mazes import Floor

SPACING = 0.42
"""From one floor to the next, in widths of the footprint."""


@dataclass(slots=True)
class State:
    """Across its floor the ball is measured in cells. Up and down, all is measured in floors."""

    seed: int
    floors: list[Floor]
    """The four, the ball's own first."""
    row: float
    col: float
    reach: float
    """How near the ball's middle may come to a wall's. It is less than usual while the ball slides off one."""
    panel: float
    """How far below the first floor the panel is."""
    panel_speed: float
    height: float = 0.0
    row_speed: float = 0.0
    col_speed: float = 0.0
    rise: float = 0.0
    keys: tuple[int, int] = (0, 0)
    """Which way the held keys push: down the rows, and along the columns."""
    sinking: bool = False
    depth: int = 0
    ticks: int = 0
    status: Status = "playing"


class Knocked(NamedTuple):
    """The ball met a wall or the floor."""

    wall: bool
    speed: float


class Dropped(NamedTuple):
    """The ball dropped below this floor, which was recycled."""

    left: Floor


class Lifted(NamedTuple):
    """A tile moved the panel."""

    floors: float


def cells_to_a_floor(floor: Floor) -> float:
    """How many of a floor's cells it is to the next floor."""
    return SPACING * max(floor.rows, floor.cols)

"""All that changes in a game of Falldown."""

from dataclasses import dataclass

from engine.core.game import Status
from engine.games.falldown.rules.mazes import Floor

SPACING = 0.42
"""From one floor to the next, in widths of the footprint."""

Keys = tuple[int, int]
"""Which way the held keys push: down the rows, and along the columns. Each is -1, 0 or 1."""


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
    """The ball's upward speed."""
    keys: Keys = (0, 0)
    sinking: bool = False
    """Whether the ball is in the hole."""
    depth: int = 0
    ticks: int = 0
    status: Status = "playing"


def cells_to_a_floor(floor: Floor) -> float:
    """How many of a floor's cells it is to the next floor."""
    return SPACING * max(floor.rows, floor.cols)

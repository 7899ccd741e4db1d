"""All that changes in a game of Falldown."""

from dataclasses import dataclass, field
from math import sqrt

from engine.core.game import Status
from engine.core.grids import Cell
from engine.games.falldown.rules.mazes import Floor
from engine.rules.state import RuleState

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

    # The rest changes only in a level that has rules of its own.
    rules: RuleState = field(default_factory=RuleState)
    hole_open: bool = True
    touching: Cell | None = None
    """The cell that rules last heard the ball enter. It is None in the air."""
    carried: bool = False
    """Whether a rule has moved the ball since then."""
    leaning: tuple[Cell, ...] = ()
    """The solid things that the ball pressed against in the last tick."""
    rush: float = 0.0
    """A speed that an impulse allows for a moment, whatever the top speed."""
    ball_counters: tuple[int, ...] = ()

    @property
    def cell(self) -> Cell:
        """The cell that the ball's middle is in."""
        return int(self.row), int(self.col)

    @property
    def speed(self) -> float:
        """How fast the ball goes across its floor."""
        return sqrt(self.row_speed * self.row_speed + self.col_speed * self.col_speed)

    def shrink_reach(self) -> None:
        """Lets the ball overlap a wall that is suddenly beside it. It slides clear as its reach grows back."""
        self.reach = min(self.reach, abs(self.row - round(self.row)), abs(self.col - round(self.col)))


def cells_to_a_floor(floor: Floor) -> float:
    """How many of a floor's cells it is to the next floor."""
    return SPACING * max(floor.rows, floor.cols)

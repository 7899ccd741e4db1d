"""The player's sliding of the shooter along its rail."""

from collections.abc import Callable

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Curve, Point, distance
from engine.games.linx.rules.state import State

_GRIP = 44
"""A press this near the rail takes hold of the shooter."""
_SPEED = 700


class RailInput:
    """The shooter follows the player at once. The rules are told when it is let go, or fires, not at every frame."""

    def __init__(self, board: Board, rail: Curve, state: State, move: Callable[[str], None]) -> None:
        self._board = board
        self._rail = rail
        self._state = state
        self._move = move
        self._along: float | None = None
        """Where the player has the shooter, until the rules are told."""
        self.is_held = False

    @property
    def station(self) -> Point:
        """Where the shooter is, as the player sees it."""
        return self._board.shooter_at(self._state) if self._along is None else self._rail.point(self._along)

    def point(self, at: Point) -> None:
        """A shooter that cannot turn lines up with the pointer. Any other follows it while it is held."""
        if self._board.facing:
            self._along = self._rail.in_line_with(at, self._board.facing)
        elif self.is_held:
            self._along = self._rail.nearest(at)

    def take_hold(self, at: Point) -> bool:
        """Starts a drag, if the press is on the rail of a shooter that turns, and says whether it did."""
        self.is_held = not self._board.facing and distance(at, self._board.on_rail(at)) <= _GRIP
        self.point(at)
        return self.is_held

    def push(self, way: int, seconds: float) -> None:
        """Slides it by a key: with 1 to the rail's end that is further right or down, and with -1 to the other."""
        rail = self._rail
        start_x, start_y = rail.point(0)
        end_x, end_y = rail.point(rail.length)
        forwards = 1 if end_x + end_y >= start_x + start_y else -1
        along = rail.nearest(self.station) if self._along is None else self._along
        self._along = min(rail.length, max(0.0, along + way * forwards * _SPEED * seconds))

    def let_go(self) -> None:
        """Tells the rules where it is. One that cannot turn slides there as part of its shot."""
        self.is_held = False
        if self._along is not None and not self._board.facing:
            x, y = self.station
            self._along = None
            self._move(f"slide {round(x, 1):g},{round(y, 1):g}")

    def follow_the_rules(self) -> None:
        """While a bot or a replay plays, the player's own place for it does not count."""
        self._along = None

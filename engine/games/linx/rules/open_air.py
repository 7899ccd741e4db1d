"""The parts of the field that no path comes near. A shot there need not be tested against any ball."""

from collections.abc import Sequence

from engine.games.linx.rules.curve import Curve
from engine.games.linx.rules.state import Shot, Track
from schemas.linx import BALL

_SQUARE = 40.0
_TO_A_CORNER = 0.71 * _SQUARE
_LONGEST_LEG = 24.0


class OpenAir:
    """The field in squares, each of which is measured when a shot first flies through it."""

    def __init__(self, curves: Sequence[Curve]) -> None:
        self._curves = curves
        self._is_open: dict[tuple[float, float], bool] = {}

    def holds(self, shot: Shot, leg: float, tracks: Sequence[Track]) -> bool:
        """Whether a short leg of flight can surely touch no ball and cross no gap."""
        if leg > _LONGEST_LEG:
            return False
        square = ((shot.x + shot.dx * leg / 2) // _SQUARE, (shot.y + shot.dy * leg / 2) // _SQUARE)
        is_open = self._is_open.get(square)
        if is_open is None:
            is_open = self._measure(square)
        return is_open and not self._overruns(tracks)

    def _measure(self, square: tuple[float, float]) -> bool:
        column, row = square
        middle = ((column + 0.5) * _SQUARE, (row + 0.5) * _SQUARE)
        is_open = all(curve.keeps_away(middle, by=BALL + _LONGEST_LEG / 2 + _TO_A_CORNER) for curve in self._curves)
        self._is_open[square] = is_open
        return is_open

    def _overruns(self, tracks: Sequence[Track]) -> bool:
        """Within a tick, balls can be pushed beyond the end of their path."""
        for path, track in enumerate(tracks):
            if track.sections and track.sections[0].front > self._curves[path].length:
                return True
        return False

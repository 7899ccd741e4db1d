"""Which way a flying bird is drawn. Its facing in the rules does not change."""

from engine.games.brood.rules.positions import FACINGS
from engine.shell.render.easing import clamp, lerp
from engine.shell.render.layout import Point

_TURNS_AT = 0.12
"""The share of a flight after which a bird has turned, and before whose end it turns back."""
_WIDTH_IN_MID_TURN = 0.6


def heading(start: Point, end: Point) -> int:
    """The facing that is nearest to the way from one point to another."""
    start_x, start_y = start
    end_x, end_y = end
    if abs(end_x - start_x) >= abs(end_y - start_y):
        return FACINGS.index("east" if end_x > start_x else "west")
    return FACINGS.index("south" if end_y > start_y else "north")


def turned_in_flight(facing: int, way: int, share: float) -> tuple[int, float]:
    """The facing to draw at a share of a flight, and how much of the bird's width shows."""
    if way == facing:
        return facing, 1.0
    past_the_turn = min(share, 1 - share) - _TURNS_AT
    width = lerp(_WIDTH_IN_MID_TURN, 1.0, clamp(abs(past_the_turn) / _TURNS_AT))
    return (way if past_the_turn > 0 else facing), width

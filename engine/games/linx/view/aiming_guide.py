"""The dotted line that shows where a shot would go."""

from dataclasses import replace
from itertools import pairwise

from engine.art.palette import Colour
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.shot_flight import foresee
from engine.games.linx.rules.state import State
from engine.games.linx.view.input import Input
from engine.shell.render.painter import Painter
from schemas.linx import BALL

_LENGTH = 2400
_FIRST_DOT = 66
_DOT_PITCH = 22
_DOT_SIZE = 9
_DOT_SPEED = 40
_RING_SIZE = 40
_ALPHA = 0.7


def draw_guide(painter: Painter, board: Board, state: State, player: Input, *, colour: Colour, now: float) -> None:
    """While a deflector is carried, it shows a shot at that deflector."""
    target = player.target
    start = player.station
    if board.rail:
        state = replace(state, shooter=start)
    carried = player.carried
    if carried and not board.facing and distance(start, carried.middle) > BALL:
        state = replace(state, bars=[*state.bars, carried])
        target = carried.middle
    flight, stop = foresee(board, state, target, reach=_LENGTH)
    _draw_dots(painter, [start, *flight.bounces, stop], colour, now)
    if flight.strike or (flight.prop and not flight.gone):
        painter.put(painter.sprite("@ring", _RING_SIZE), *stop, alpha=_ALPHA, colour=colour)


def _draw_dots(painter: Painter, corners: list[Point], colour: Colour, now: float) -> None:
    dot = painter.sprite("@dot", _DOT_SIZE)
    along = _FIRST_DOT + now * _DOT_SPEED % _DOT_PITCH
    for start, end in pairwise(corners):
        start_x, start_y = start
        end_x, end_y = end
        length = distance(start, end)
        while along < length:
            share = along / length
            x = start_x + (end_x - start_x) * share
            y = start_y + (end_y - start_y) * share
            painter.put(dot, x, y, alpha=_ALPHA, colour=colour)
            along += _DOT_PITCH
        along -= length

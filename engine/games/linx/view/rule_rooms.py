"""Where the panel of goals and the introductions go. The field fills the window, so they take its emptiest edge."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.shell.render.layout import Rect
from schemas.linx import BALL, HEIGHT, WIDTH

_ROOM_WIDTH = 250
_MARGIN = 12
_TOP = 68
_FOOT = HEIGHT - 70
"""Between these two, a room is clear of the HUD."""
_PITCH = 20
_CRITERION_HEIGHT = 77
_COUNTER_HEIGHT = 50
_CHANGE_HEIGHT = 58
_TALLEST_PANEL = 360
_INTRODUCTION_HEIGHT = 200
_SHOOTER_RADIUS = 75
_END_RADIUS = 60
_WEIGHT_OF_A_THING = 8
"""A prop, a pit or the shooter is as bad to hide as so many balls' worth of path."""


class Rooms(NamedTuple):
    """They never overlap each other."""

    panel: Rect
    introduction: Rect


class _Sight(NamedTuple):
    """Something that the player needs to see."""

    at: Point
    radius: float
    weight: int


@lru_cache(maxsize=4)
def rooms_of(board: Board) -> Rooms:
    """Of rooms that hide as little, the panel takes the highest on the right, and introductions the lowest."""
    sights = list(_sights(board))

    def hidden_by(room: Rect) -> int:
        return sum(sight.weight for sight in sights if room.grown(sight.radius).holds(sight.at))

    panel = min(_along_the_edges(_panel_height(board)), key=hidden_by)
    lowest_first = sorted(_along_the_edges(_INTRODUCTION_HEIGHT), key=lambda room: -room.top)
    free = [room for room in lowest_first if room.left != panel.left or not _share_rows(room, panel)]
    return Rooms(panel, introduction=min(free, key=hidden_by))


def _panel_height(board: Board) -> float:
    book = board.book
    counters = [slot for slot in book.counters.values() if slot.definition.title or slot.definition.art]
    changes = [title for title in book.change_titles.values() if title]
    criteria = _CRITERION_HEIGHT * (len(book.goals) + len(book.fails))
    return min(_TALLEST_PANEL, criteria + _COUNTER_HEIGHT * len(counters) + _CHANGE_HEIGHT * len(changes))


def _along_the_edges(height: float) -> Iterator[Rect]:
    for left in (WIDTH - _MARGIN - _ROOM_WIDTH, _MARGIN):
        for top in range(_TOP, int(_FOOT - height) + 1, _PITCH):
            yield Rect(left, top, _ROOM_WIDTH, height)


def _share_rows(one: Rect, other: Rect) -> bool:
    return one.top < other.bottom and other.top < one.bottom


def _sights(board: Board) -> Iterator[_Sight]:
    for curve in board.curves:
        yield _Sight(curve.point(curve.length), _END_RADIUS, _WEIGHT_OF_A_THING)
        stride = max(BALL, curve.length / 200)
        yield from (_Sight(curve.point(stride * step), BALL / 2, 1) for step in range(int(curve.length / stride)))
    for prop in board.spec.props:
        yield _Sight(prop.at, board.props[prop.kind].size / 2, _WEIGHT_OF_A_THING)
    yield from (_Sight(bar.middle, BALL, _WEIGHT_OF_A_THING) for bar in board.fixed_bars)
    stations = board.spec.rail.points if board.spec.rail else [board.spec.shooter]
    yield from (_Sight(station, _SHOOTER_RADIUS, _WEIGHT_OF_A_THING) for station in stations)

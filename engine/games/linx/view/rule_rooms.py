"""Where the panel of goals, introductions and notes go. The field fills the window, so they take its emptiest edge."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.games.linx.view.ammo_tray import tray_of
from engine.games.linx.view.input import TRAY
from engine.shell.render.easing import lerp
from engine.shell.render.layout import NOTE_AT_THE_FOOT, Rect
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
_NOTE_HEIGHT = 130
_NARROW_NOTE_WIDTH = 440
_NARROW_NOTE_HEIGHT = 86
_FLAT_NOTE_HEIGHT = 64
_SHOOTER_RADIUS = 75
_END_RADIUS = 60
_MOST_SIGHTS_A_PATH = 200
_WEIGHT_OF_A_THING = 8
"""A prop, a pit or the shooter is as bad to hide as so many balls' worth of path."""


class Rooms(NamedTuple):
    """They never overlap each other."""

    panel: Rect
    introduction: Rect
    note: Rect


class _Sight(NamedTuple):
    """Something that the player needs to see."""

    at: Point
    radius: float
    weight: int


@lru_cache(maxsize=4)
def rooms_of(board: Board) -> Rooms:
    """Of rooms that hide as little, the panel takes the highest on the right, and introductions the lowest."""
    sights = list(_sights(board))

    @cache
    def in_column(left: float, width: float) -> list[_Sight]:
        """Many rooms share one, and a reload waits for this."""
        return [sight for sight in sights if left - sight.radius <= sight.at[0] < left + width + sight.radius]

    def hidden_by(room: Rect) -> int:
        left, top, width, height = room
        column = in_column(left, width)
        return sum(weight for (_, y), radius, weight in column if top - radius <= y < top + height + radius)

    def emptiest(rooms: list[Rect]) -> Rect:
        return min(rooms, key=hidden_by)

    panel = emptiest(list(_along_the_edges(_panel_height(board))))
    lowest_first = sorted(_along_the_edges(_INTRODUCTION_HEIGHT), key=lambda room: -room.top)
    free = [room for room in lowest_first if not room.overlaps(panel)]
    introduction = emptiest(free)
    taken = [panel, introduction] if board.book.active else []
    if board.spec.deflectors:
        taken.append(TRAY)
    if board.spec.shots is not None:
        taken.append(tray_of(board))
    for_notes = [room for room in _rooms_for_notes() if not any(map(room.overlaps, taken))]
    return Rooms(panel, introduction, note=emptiest(for_notes))


def _rooms_for_notes() -> Iterator[Rect]:
    """The best first: the usual place, narrower ones at the foot and under the score, and then the sides."""
    yield NOTE_AT_THE_FOOT
    lefts = range(_MARGIN, WIDTH - _MARGIN - _NARROW_NOTE_WIDTH + 1, 2 * _PITCH)
    middle_first = sorted(lefts, key=lambda left: abs(2 * left + _NARROW_NOTE_WIDTH - WIDTH))
    for top in (NOTE_AT_THE_FOOT.bottom - _NARROW_NOTE_HEIGHT, _TOP):
        yield from (Rect(left, top, _NARROW_NOTE_WIDTH, _NARROW_NOTE_HEIGHT) for left in middle_first)
    yield from _along_the_edges(_NOTE_HEIGHT)
    yield from _along_the_edges(_FLAT_NOTE_HEIGHT, width=_NARROW_NOTE_WIDTH)


def _panel_height(board: Board) -> float:
    book = board.book
    counters = [slot for slot in book.counters.values() if slot.definition.title or slot.definition.art]
    changes = [title for title in book.change_titles.values() if title]
    criteria = _CRITERION_HEIGHT * (len(book.goals) + len(book.fails))
    return min(_TALLEST_PANEL, criteria + _COUNTER_HEIGHT * len(counters) + _CHANGE_HEIGHT * len(changes))


def _along_the_edges(height: float, width: float = _ROOM_WIDTH) -> Iterator[Rect]:
    for left in (WIDTH - _MARGIN - width, _MARGIN):
        for top in range(_TOP, int(_FOOT - height) + 1, _PITCH):
            yield Rect(left, top, width, height)


def _sights(board: Board) -> Iterator[_Sight]:
    for curve in board.curves:
        yield _Sight(curve.point(curve.length), _END_RADIUS, _WEIGHT_OF_A_THING)
        stride = max(BALL, curve.length / _MOST_SIGHTS_A_PATH)
        yield from (_Sight(curve.point(stride * step), BALL / 2, 1) for step in range(int(curve.length / stride)))
    for prop in board.spec.props:
        yield _Sight(prop.at, board.props[prop.kind].size / 2, _WEIGHT_OF_A_THING)
    yield from (_Sight(bar.middle, BALL, _WEIGHT_OF_A_THING) for bar in board.fixed_bars)
    yield from (_Sight(station, _SHOOTER_RADIUS, _WEIGHT_OF_A_THING) for station in _stations(board))


def _stations(board: Board) -> Iterator[Point]:
    """Where the shooter starts, and places all along its rail."""
    yield board.spec.shooter
    for start, end in pairwise(board.spec.rail.points if board.spec.rail else ()):
        start_x, start_y = start
        end_x, end_y = end
        steps = 1 + int(dist(start, end) / (2 * _SHOOTER_RADIUS))
        for step in range(steps + 1):
            yield lerp(start_x, end_x, step / steps), lerp(start_y, end_y, step / steps)

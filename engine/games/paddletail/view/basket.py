"""The basket, the pieces that fly into it, and the forager beside it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from math import ceil, inf, sin
from typing import NamedTuple

from engine.art.palette import INK
from engine.games.paddletail.rules.state import Tile
from engine.games.paddletail.view.tile_drawing import PIECE_SIZE, TileDrawing
from engine.shell.render.easing import blinking, clamp, lerp, smooth, there_and_back
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded

_BASKET = Rect(left=1034, top=512, width=220, height=200)
_COUNT = Rect.around(_BASKET.right - 36, _BASKET.bottom - 16, width=88, height=32)
_FORAGER = Rect.around(_BASKET.left - 22, _BASKET.bottom - 50, width=104, height=104)
_MOUTH_Y = _BASKET.top + 50

_FULL_HEAP = 30
"""How many pieces stand for a full basket, whatever it holds."""
_HIGHEST_HEAP = 34
_HEAP_COLUMNS = 5
_HEAP_FLOOR = _BASKET.top + 160
_HEAP_PIECE = 40
_HEAP_ROW_HEIGHT = 22
_HEAP_PITCH = 23
_HEAP_FLARE = 1.3
"""Each row of the heap has a pitch this much wider than the one below."""
_HEAP_JOSTLE = 5
_JOSTLE_STRIDE = 7
_TILT_STRIDE = 3
"""The sines of a piece's place times these strides look like chance."""

_FLIGHT_SECONDS = 0.6
_TAKE_OFF_GAP = 0.05
_LONGEST_WAIT = 0.6
_FLIGHT_ARC = 150
_FLIGHT_SWELL = 0.4
_FLIGHT_SHRINK = 0.3
_FLIGHT_SPIN = 4

_BUMP_SECONDS = 0.15
_BUMP_SWELL = 0.04
_FORAGER_HOP = 8
_HAPPY_SECONDS = 1


class _Flight(NamedTuple):
    piece: Tile
    start: Point
    takes_off: float


class Basket:
    """It holds the pieces that have landed. The state's basket is ahead of it while any are flying."""

    def __init__(self, drawing: TileDrawing, pieces: Iterable[Tile], on_landing: Callable[[], None]) -> None:
        self._drawing = drawing
        self._on_landing = on_landing
        self.capacity = drawing.board.spec.basket
        self.pieces = list(pieces)
        self.flights: deque[_Flight] = deque()
        self._last_landing = -inf

    def throw_in(self, piece: Tile, start: Point, now: float) -> None:
        """Sends a piece on its way, a little after the last."""
        last = self.flights[-1].takes_off if self.flights else 0.0
        takes_off = min(now + _LONGEST_WAIT, max(now, last + _TAKE_OFF_GAP))
        self.flights.append(_Flight(piece, start, takes_off))

    def update(self, now: float) -> None:
        """Lands the pieces that have arrived."""
        landed_before = len(self.pieces)
        while self.flights and now - self.flights[0].takes_off >= _FLIGHT_SECONDS:
            self.pieces.append(self.flights.popleft().piece)
        if len(self.pieces) > landed_before:
            self._last_landing = now
            self._on_landing()

    def rehearse(self, painter: Painter, resources: Iterable[int]) -> Iterator[object]:
        """The forager's poses, and these resources as they lie in the heap."""
        yield from painter.in_each_pose(self._drawing.theme.mascot, _FORAGER.width)
        for resource in resources:
            yield self._drawing.piece_sprite(painter, resource, _HEAP_PIECE)

    def draw(self, painter: Painter, now: float) -> None:
        """The basket, heaped as high as it is full, and all that is in the air."""
        theme = self._drawing.theme
        since_landing = now - self._last_landing
        bump = there_and_back(since_landing / _BUMP_SECONDS)
        if self._drawing.board.has_resources or self.pieces:
            self._draw_basket(painter, scale=1 + _BUMP_SWELL * bump)
        resting_pose = "blink" if blinking(now) else ""
        pose = "happy" if since_landing < _HAPPY_SECONDS else resting_pose
        forager = painter.sprite(theme.mascot, _FORAGER.width, pose=pose)
        painter.put(forager, _FORAGER.x, _FORAGER.y - _FORAGER_HOP * bump)
        for flight in self.flights:
            self._draw_flight(painter, flight, now)

    def _draw_basket(self, painter: Painter, scale: float) -> None:
        back, front = (painter.sprite(art, _BASKET.width, _BASKET.height) for art in self._drawing.theme.basket)
        painter.put(back, _BASKET.x, _BASKET.y, scale=scale)
        self._draw_heap(painter)
        painter.put(front, _BASKET.x, _BASKET.y, scale=scale)
        rounded(painter, _COUNT, INK, radius=14, alpha=0.9)
        out_of = "" if self._drawing.board.spec.bottomless else f"/{self.capacity}"
        figures(painter, f"{len(self.pieces)}{out_of}", _COUNT.x, _COUNT.y, size=22)

    def _draw_heap(self, painter: Painter) -> None:
        count = min(_HIGHEST_HEAP, ceil(len(self.pieces) * _FULL_HEAP / self.capacity))
        for place in range(count):
            row, column = divmod(place, _HEAP_COLUMNS)
            from_middle = (column - _HEAP_COLUMNS // 2) * (_HEAP_PITCH + _HEAP_FLARE * row)
            x = _BASKET.x + from_middle + _HEAP_JOSTLE * sin(_JOSTLE_STRIDE * place)
            y = _HEAP_FLOOR - _HEAP_ROW_HEIGHT * row
            piece = self.pieces[min(len(self.pieces) - 1, place * self.capacity // _FULL_HEAP)]
            self._drawing.piece(painter, piece, (x, y), _HEAP_PIECE, angle=sin(_TILT_STRIDE * place))

    def _draw_flight(self, painter: Painter, flight: _Flight, now: float) -> None:
        share = clamp((now - flight.takes_off) / _FLIGHT_SECONDS)
        height = there_and_back(share)
        x, y = flight.start
        at = (lerp(x, _BASKET.x, smooth(share)), lerp(y, _MOUTH_Y, share) - _FLIGHT_ARC * height)
        scale = 1 + _FLIGHT_SWELL * height - _FLIGHT_SHRINK * share
        size = self._drawing.size * PIECE_SIZE
        self._drawing.piece(painter, flight.piece, at, size, scale=scale, angle=_FLIGHT_SPIN * share)

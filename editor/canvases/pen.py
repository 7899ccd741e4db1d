"""Drawing in a board's own units, with zoom and pan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import cos, sin
from typing import Any, NamedTuple

import dearpygui.dearpygui as dpg

from editor.model.boards.board import Point
from editor.model.boards.reorienting import minus, plus
from editor.scale import px
from editor.widgets import look
from editor.widgets.pictures import Pictures
from engine.packs.catalog import Catalog

_MARGIN = px(24)
"""The pixels that are left free round a board that is fitted."""
_FITTED_ZOOMS = (0.01, 1.3)
_WHEEL_ZOOMS = (0.03, 6.0)
_ZOOM_STEP = 1.2
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_LETTER_WIDTH = px(8)
_LETTER_HEIGHT = px(18)
_DISC_EDGE = 2
_BOX_EDGE = 3
_ARROW_WIDTH = 3
_ARROW_HEAD = 10


def _within(value: float, bounds: tuple[float, float]) -> float:
    least, most = bounds
    return min(most, max(least, value))


class View(NamedTuple):
    """Where a board lies in its panel, and how large."""

    origin: Point = (0, 0)
    zoom: float = 1.0

    def on_screen(self, at: Sequence[float]) -> Point:
        """Where a point of the board is in the panel."""
        x, y = at
        left, top = self.origin
        return left + x * self.zoom, top + y * self.zoom

    def on_board(self, pixel: Point) -> Point:
        """Where a point of the panel is on the board."""
        x, y = minus(pixel, self.origin)
        return x / self.zoom, y / self.zoom


@dataclass
class Viewing:
    """What outlasts an edit: the view, and each canvas's own settings."""

    view: View = field(default_factory=View)
    fitted: bool = True
    """The board follows the room that it has, until the designer zooms or pans."""
    palette: tuple[object, list[Any]] = field(default_factory=lambda: (None, []))
    """What the brushes were made from, and the brushes."""
    settings: dict[str, int] = field(default_factory=dict)

    def fit(self, extent: Point, room: Point) -> None:
        """Shows all of a board, in the middle of the room."""
        width, height = extent
        room_width, room_height = room
        zoom = _within(min((room_width - _MARGIN) / width, (room_height - _MARGIN) / height), _FITTED_ZOOMS)
        self.view = View(((room_width - width * zoom) / 2, (room_height - height * zoom) / 2), zoom)

    def zoom_at(self, pixel: Point, steps: float) -> None:
        """Zooms by steps of the wheel. What is under the pointer stays there."""
        under = self.view.on_board(pixel)
        self.view = self.view._replace(zoom=_within(self.view.zoom * _ZOOM_STEP**steps, _WHEEL_ZOOMS))
        self.pan(self.view.on_screen(under), pixel)

    def pan(self, start: Point, end: Point) -> None:
        """Moves what is at one point of the panel to another."""
        self.view = self.view._replace(origin=plus(self.view.origin, minus(end, start)))
        self.fitted = False


class Pen:
    """Everything is placed by its middle."""

    def __init__(self, catalog: Catalog, pictures: Pictures) -> None:
        self.view = View()
        self.strength = 1.0
        """How solid all that it draws is."""
        self.surface: int | str = 0
        """The node that it draws on."""
        self._catalog = catalog
        self._pictures = pictures

    def image(
        self,
        name: str,
        at: Sequence[float],
        size: Point,
        *,
        angle: float = 0,
        pose: str = "",
        tint: str = "",
        alpha: float = 1,
        pixels: int = 128,
    ) -> None:
        """Draws a picture, from a texture that is `pixels` wide. A negative width mirrors it."""
        x, y = at
        width, height = size
        texture_height = round(pixels * height / abs(width))
        texture = self._pictures.get(self._catalog, name, pixels, height=texture_height, pose=pose, tint=tint)
        corners = []
        for side, end in _CORNERS:
            across = side * width / 2
            down = end * height / 2
            turned = x + across * cos(angle) - down * sin(angle), y + across * sin(angle) + down * cos(angle)
            corners.append(self.view.on_screen(turned))
        dpg.draw_image_quad(
            texture, *corners, color=(255, 255, 255, round(255 * alpha * self.strength)), parent=self.surface
        )

    def line(self, points: Iterable[Sequence[float]], colour: look.Ink, *, width: float = 0) -> None:
        """Draws a line through points, at least a pixel wide."""
        shown = [self.view.on_screen(point) for point in points]
        dpg.draw_polyline(
            shown, color=self._faded(colour), thickness=max(1, width * self.view.zoom), parent=self.surface
        )

    def disc(self, at: Sequence[float], *, pixels: float, fill: look.Ink, edge: look.Ink = look.INK) -> None:
        """Draws a circle whose radius is in pixels."""
        middle = self.view.on_screen(at)
        dpg.draw_circle(
            middle, pixels, fill=self._faded(fill), color=self._faded(edge), thickness=_DISC_EDGE, parent=self.surface
        )

    def box(self, at: Point, size: Point, *, fill: look.Ink = look.CLEAR, edge: look.Ink = look.CLEAR) -> None:
        """Draws a rectangle."""
        x, y = at
        width, height = size
        first = self.view.on_screen((x - width / 2, y - height / 2))
        last = self.view.on_screen((x + width / 2, y + height / 2))
        if edge == look.CLEAR:  # A picture has far fewer triangles than a rectangle with soft edges.
            dpg.draw_image(self._pictures.white, first, last, color=self._faded(fill), parent=self.surface)
            return
        dpg.draw_rectangle(
            first, last, fill=self._faded(fill), color=self._faded(edge), thickness=_BOX_EDGE, parent=self.surface
        )

    def arrow(self, start: Point, end: Point, colour: look.Ink) -> None:
        """Draws an arrow with a dark edge, as thick at any zoom."""
        tail = self.view.on_screen(start)
        head = self.view.on_screen(end)
        for ink, thickness in ((look.INK, _ARROW_WIDTH + 2 * _DISC_EDGE), (colour, _ARROW_WIDTH)):
            dpg.draw_arrow(head, tail, color=ink, thickness=thickness, size=_ARROW_HEAD, parent=self.surface)

    def words(self, at: Point, words: str, colour: look.Ink = look.TEXT) -> None:
        """Draws a few letters, as large at any zoom."""
        x, y = self.view.on_screen(at)
        corner = x - _LETTER_WIDTH * len(words) / 2, y - _LETTER_HEIGHT / 2
        dpg.draw_text(corner, words, size=look.TEXT_SIZE, color=self._faded(colour), parent=self.surface)

    def _faded(self, colour: look.Ink) -> look.Ink:
        red, green, blue, alpha = colour
        return red, green, blue, round(alpha * self.strength)

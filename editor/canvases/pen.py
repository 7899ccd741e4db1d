"""Drawing in a board's own units, with zoom and pan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import cos, sin

import dearpygui.dearpygui as dpg

from editor.model.boards.board import Point
from editor.widgets import look
from editor.widgets.pictures import Pictures
from engine.packs.catalog import Catalog

_MARGIN = 24
"""The pixels that are left free round a board that is fitted."""
_FITTED_ZOOMS = (0.01, 1.3)
_WHEEL_ZOOMS = (0.03, 6.0)
_ZOOM_STEP = 1.2
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_LETTER_WIDTH = 8
_LETTER_HEIGHT = 18
_DISC_EDGE = 2
_BOX_EDGE = 3


def _within(value: float, bounds: tuple[float, float]) -> float:
    least, most = bounds
    return min(most, max(least, value))


@dataclass
class Viewing:
    """What outlasts an edit: the zoom, the tool, and each canvas's own settings."""

    origin: Point = (0, 0)
    zoom: float = 1.0
    fitted: bool = True
    """The board follows the room that it has, until the designer zooms or pans."""
    tool_id: str = ""
    palette_scroll: float = 0
    settings: dict[str, int] = field(default_factory=dict)

    def on_screen(self, at: Sequence[float]) -> Point:
        """Where a point of the board is in the panel."""
        x, y = at
        left, top = self.origin
        return left + x * self.zoom, top + y * self.zoom

    def on_board(self, pixel: Point) -> Point:
        """Where a point of the panel is on the board."""
        x, y = pixel
        left, top = self.origin
        return (x - left) / self.zoom, (y - top) / self.zoom

    def fit(self, extent: Point, room: Point) -> None:
        """Shows all of a board, in the middle of the room."""
        width, height = extent
        room_width, room_height = room
        self.zoom = _within(min((room_width - _MARGIN) / width, (room_height - _MARGIN) / height), _FITTED_ZOOMS)
        self.origin = (room_width - width * self.zoom) / 2, (room_height - height * self.zoom) / 2

    def zoom_at(self, pixel: Point, steps: float) -> None:
        """Zooms by steps of the wheel. What is under the pointer stays there."""
        under = self.on_board(pixel)
        self.zoom = _within(self.zoom * _ZOOM_STEP**steps, _WHEEL_ZOOMS)
        self.pan(self.on_screen(under), pixel)

    def pan(self, start: Point, end: Point) -> None:
        """Moves what is at one point of the panel to another."""
        left, top = self.origin
        start_x, start_y = start
        end_x, end_y = end
        self.origin = left + end_x - start_x, top + end_y - start_y
        self.fitted = False


class Pen:
    """Everything is placed by its middle."""

    def __init__(self, catalog: Catalog, pictures: Pictures, viewing: Viewing) -> None:
        self.viewing = viewing
        self.surface: int | str = 0
        """The drawlist that it draws on."""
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
            corners.append(self.viewing.on_screen(turned))
        dpg.draw_image_quad(texture, *corners, color=(255, 255, 255, round(255 * alpha)), parent=self.surface)

    def line(self, points: Iterable[Sequence[float]], colour: look.Ink, *, width: float = 0) -> None:
        """Draws a line through points, at least a pixel wide."""
        shown = [self.viewing.on_screen(point) for point in points]
        dpg.draw_polyline(shown, color=colour, thickness=max(1, width * self.viewing.zoom), parent=self.surface)

    def disc(self, at: Sequence[float], *, pixels: float, fill: look.Ink, edge: look.Ink = look.INK) -> None:
        """Draws a circle whose radius is in pixels."""
        middle = self.viewing.on_screen(at)
        dpg.draw_circle(middle, pixels, fill=fill, color=edge, thickness=_DISC_EDGE, parent=self.surface)

    def box(self, at: Point, size: Point, *, fill: look.Ink = look.CLEAR, edge: look.Ink = look.CLEAR) -> None:
        """Draws a rectangle."""
        x, y = at
        width, height = size
        first = self.viewing.on_screen((x - width / 2, y - height / 2))
        last = self.viewing.on_screen((x + width / 2, y + height / 2))
        dpg.draw_rectangle(first, last, fill=fill, color=edge, thickness=_BOX_EDGE, parent=self.surface)

    def words(self, at: Point, words: str, colour: look.Ink = look.TEXT) -> None:
        """Draws a few letters, as large at any zoom."""
        x, y = self.viewing.on_screen(at)
        corner = x - _LETTER_WIDTH * len(words) / 2, y - _LETTER_HEIGHT / 2
        dpg.draw_text(corner, words, size=look.TEXT_SIZE, color=colour, parent=self.surface)

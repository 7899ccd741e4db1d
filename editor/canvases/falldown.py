"""Falldown's canvas: a floor's walls, start, hole, tiles and things, and a plot of the panel's speed."""

from dataclasses import dataclass

import dearpygui.dearpygui as dpg

from editor.canvases.grid import ResizableCanvas
from editor.canvases.pen import Pen
from editor.model.boards.board import Point
from editor.model.boards.falldown import Border, FalldownBoard, floor_of
from editor.model.boards.grid import CELL
from editor.model.subject import Subject
from editor.tools.falldown import falldown_tools
from editor.tools.tool import Changed
from editor.widgets import look
from editor.widgets.flow import Flow
from engine.core.grids import Cell
from engine.packs.diagnostics import Diagnostic
from schemas import falldown


@dataclass(frozen=True)
class Setting:
    """A number from 0 up that changes only what is shown."""

    id: str
    label: str
    most: int


_FLOOR = Setting("floor", "Floor", most=199)
_SEED = Setting("seed", "Seed", most=10**6)
_SETTING_WIDTH = 104

_FLOOR_SIZE = (CELL - 1, CELL - 1)
_WALL = 14
_HOLE_RADIUS = 36
_BALL_RADIUS = 27
_WIDTHS = {"flat": 1, "block": 0.8, "post": 0.8, "coin": 0.56, "ball": 0.62}

_PLOTTED_FROM = 460
"""A canvas of fewer pixels across has no room for the plot."""
_PLOT_MINUTES = 3
# Shares of the maze's longer side.
_PLOT_ROOM = 0.9
_PLOT_GAP = 0.2
_PLOT_WIDTH = 0.68
# Shares of the maze's height.
_PLOT_TOP = 0.25
_PLOT_BOTTOM = 0.8
# Pixels.
_PLOT_LINE = 3
_TITLE_LIFT = 40
_FIRST_SPEED_INSET = 22
_LAST_SPEED_INSET = 16
_LABEL_GAP = 14


class FalldownCanvas(ResizableCanvas[FalldownBoard]):
    """It shows one floor at a time."""

    def __init__(self, subject: Subject, pen: Pen) -> None:
        settings = pen.viewing.settings
        board = FalldownBoard(subject, number=settings.get(_FLOOR.id, 0), seed=settings.get(_SEED.id, 0))
        super().__init__(board, pen, falldown_tools(subject))
        self._theme = board.theme()
        self._pieces = board.pieces_by_letter()

    def add_controls(self, flow: Flow) -> None:
        super().add_controls(flow)
        self._add_setting(flow, _FLOOR)
        self._add_setting(flow, _SEED)
        words = "Forgets the drawings from this floor down."
        self.add_button(flow, "Random", self._forget_drawings, help=words, enabled=self.board.has_drawings)

    def follow_settings(self) -> None:
        number = self.viewing.settings.get(_FLOOR.id, 0)
        seed = self.viewing.settings.get(_SEED.id, 0)
        if (number, seed) != (self.board.number, self.board.seed):
            self.board = FalldownBoard(self.subject, number=number, seed=seed)
            self._theme = self.board.theme()
            self._pieces = self.board.pieces_by_letter()

    def seek(self, problem: Diagnostic) -> None:
        if (number := floor_of(self.subject, problem)) is not None:
            self.viewing.settings[_FLOOR.id] = number

    def extent(self) -> Point:
        width, height = self.board.extent()
        plot_room = _PLOT_ROOM * max(width, height) if self._has_room_for_plot else 0
        return width + plot_room, height

    def paint(self) -> str:
        width, height = self.board.extent()
        self.pen.box((width / 2, height / 2), (width, height), fill=look.INK)
        self.paint_cells()
        for border in self.board.walls():
            self._paint_wall(border, look.TEXT)
        if self._has_room_for_plot:
            self._paint_plot()
        state = "drawn" if self.board.is_drawn else "random, and shown for this seed"
        return f"Floor {self.board.number} is {state}."

    def paint_part(self, changed: Changed) -> None:
        super().paint_part(changed)
        for line, place in changed.walls:
            self._paint_wall(Border(line, place), look.DANGER if self._erasing else look.TEXT)

    def paint_cell(self, cell: Cell) -> None:
        at = self.board.middle(cell)
        mark = self.board.mark_in(cell)
        if self._theme and self.detailed:
            self.pen.image(self._theme.floor, at, _FLOOR_SIZE)
        if piece := self._pieces.get(mark):
            if isinstance(piece, falldown.Thing) and piece.stands_on:
                self._paint_piece(self.subject.lookup(falldown.Tile, piece.stands_on), at)
            self._paint_piece(piece, at)
        elif mark == falldown.HOLE:
            glow = look.ink(self._theme.glow) if self._theme else look.GOOD
            self.pen.disc(at, pixels=_HOLE_RADIUS * self.viewing.zoom, fill=look.INK, edge=glow)
        elif self.board.starts_in(cell):
            self.pen.disc(at, pixels=_BALL_RADIUS * self.viewing.zoom, fill=look.ACCENT)

    @property
    def _has_room_for_plot(self) -> bool:
        width, _ = self.room
        return width >= _PLOTTED_FROM

    def _forget_drawings(self) -> None:
        self.board.forget_drawings()  # The board is another by now, if the floor has been changed.

    def _add_setting(self, flow: Flow, setting: Setting) -> None:
        def change(_: int, value: int) -> None:
            self.viewing.settings[setting.id] = value
            self.stale = True

        with flow.room(setting.label, _SETTING_WIDTH + look.SPACING):
            dpg.add_text(setting.label, color=look.MUTED)
            dpg.add_input_int(
                default_value=self.viewing.settings.get(setting.id, 0),
                width=_SETTING_WIDTH,
                callback=change,
                min_value=0,
                max_value=setting.most,
                min_clamped=True,
                max_clamped=True,
                user_data=f"setting.{setting.id}",
            )

    def _paint_piece(self, piece: falldown.Piece | None, at: Point) -> None:
        if piece is None:
            return
        width = CELL * (piece.width or _WIDTHS[piece.look])
        if piece.look == "block":
            self.pen.box(at, (width, width), fill=look.ink(piece.tint), edge=look.INK)
        elif piece.look != "flat":
            self.pen.disc(at, pixels=width / 2 * self.viewing.zoom, fill=look.ink(piece.tint))
        if piece.art:
            self.pen.image(piece.art, at, (width, width), tint=piece.art_tint)

    def _paint_wall(self, border: Border, colour: look.Ink) -> None:
        size = (_WALL, CELL + _WALL) if border.upright else (CELL + _WALL, _WALL)
        self.pen.box(border.middle, size, fill=colour)

    def _paint_plot(self) -> None:
        width, height = self.board.extent()
        left = width + _PLOT_GAP * max(width, height)
        right = left + _PLOT_WIDTH * max(width, height)
        top = _PLOT_TOP * height
        bottom = _PLOT_BOTTOM * height
        pixel = 1 / self.viewing.zoom
        first = self.board.panel_speed(0)
        last = self.board.panel_speed(60 * _PLOT_MINUTES)

        def y_of(speed: float) -> float:
            return bottom - (bottom - top) * speed / (last or 1)

        pen = self.pen
        pen.line([(left, top), (left, bottom), (right, bottom)], look.MUTED)
        pen.line([(left, y_of(first)), (right, y_of(last))], look.DANGER, width=_PLOT_LINE * pixel)
        pen.words(((left + right) / 2, top - _TITLE_LIFT * pixel), "Panel speed, floors a second", look.MUTED)
        pen.words((left - _FIRST_SPEED_INSET * pixel, y_of(first)), f"{first:.2f}")
        pen.words((right - _LAST_SPEED_INSET * pixel, top - _LABEL_GAP * pixel), f"{last:.2f}")
        for minute in range(_PLOT_MINUTES + 1):
            x = left + (right - left) * minute / _PLOT_MINUTES
            pen.words((x, bottom + _LABEL_GAP * pixel), f"{minute}:00", look.MUTED)

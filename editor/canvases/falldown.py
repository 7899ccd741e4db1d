"""Falldown's canvas: a floor's walls, start, hole, tiles and things, and a plot of the panel's speed."""

from dataclasses import dataclass

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Easel
from editor.canvases.grid import ResizableCanvas
from editor.model.boards.board import Point
from editor.model.boards.falldown import CONTENTS, WALL_LAYER, FalldownBoard, floor_count, floor_of
from editor.model.boards.grid import CELL
from editor.model.boards.maze_marks import Border
from editor.scale import px
from editor.tools.falldown import falldown_brushes
from editor.tools.gestures import Changed
from editor.tools.grid_toolbox import GridToolbox
from editor.widgets import look
from editor.widgets.flow import Flow
from engine.art import palette
from engine.core.grids import SIDES, Cell
from engine.core.jobs import Work
from schemas import falldown


@dataclass(frozen=True)
class Setting:
    """A number that changes only what is shown."""

    id: str
    label: str
    least: int
    help: str


_FLOOR = Setting("floor", "Floor", least=1, help="Which floor is shown.")
_SEED = Setting("seed", "Seed", least=0, help="Which deal the random floors are shown for.")
_MOST_SEED = 10**6
_SETTING_WIDTH = px(104)

_FLOOR_SIZE = (CELL - 1, CELL - 1)
_WALL = 14
_HOLE_RADIUS = 36
_BALL_RADIUS = 27
_LANDING_DOT = 9
_LANDING_SHADE = look.ink(palette.INK, alpha=0.45)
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

    def __init__(self, easel: Easel) -> None:
        subject = easel.subject
        settings = easel.viewing.settings
        if easel.sought and (faulty := floor_of(subject, easel.sought)) is not None:
            settings[_FLOOR.id] = faulty + 1
        self._floors = floor_count(subject)
        settings[_FLOOR.id] = min(self._floors, settings.get(_FLOOR.id, 1))
        own_seed = getattr(subject.definition, "seed", None) or 0
        board = FalldownBoard(subject, number=settings[_FLOOR.id] - 1, seed=settings.get(_SEED.id, own_seed))
        super().__init__(easel, GridToolbox(board, easel.brushes(falldown_brushes), easel.kit))
        self._theme = board.theme()

    def add_controls(self, flow: Flow) -> None:
        super().add_controls(flow)
        board = self.board
        self._add_setting(flow, _FLOOR, board.number + 1, most=self._floors)
        self._add_setting(flow, _SEED, min(board.seed, _MOST_SEED), most=_MOST_SEED)
        words = "Forgets the drawings from this floor down."
        self.add_button(flow, "Random", board.forget_drawings, help=words, enabled=board.has_drawings)

    def extent(self) -> Point:
        width, height = self.board.extent()
        plot_room = _PLOT_ROOM * max(width, height) if self._has_room_for_plot else 0
        return width + plot_room, height

    def paint(self) -> Work[None, str]:
        width, height = self.board.extent()
        self.pen.box((width / 2, height / 2), (width, height), fill=look.INK)
        yield from self.paint_cells()
        for border in self.board.walls():
            self._paint_wall(border, look.TEXT)
            yield
        self.pen.strength = 1.0
        if self._has_room_for_plot:
            self._paint_plot()
        state = "drawn" if self.board.is_drawn else "random, and shown for this seed"
        note = f"Floor {self.board.number + 1} is {state}."
        if landing := self.board.landing():
            self._paint_landing(landing)
            note += " The ring shows where the ball lands."
        return note

    def paint_part(self, changed: Changed) -> None:
        for cell in changed.cells:
            self.pen.box(self.board.middle(cell), _FLOOR_SIZE, fill=look.INK)
        super().paint_part(changed)
        round_cells = (Border.beside(cell, side) for cell in changed.cells for side in SIDES)
        for border in filter(self.board.has_wall, round_cells):
            self._paint_wall(border, look.TEXT)
        for border in map(Border._make, changed.walls):
            self._paint_wall(border, look.TEXT if self.board.has_wall(border) else look.DANGER)

    def paint_cell(self, cell: Cell) -> None:
        at = self.board.middle(cell)
        mark = self.board.mark_in(cell)
        self.turn_to_layer(CONTENTS)
        if self._theme and self.detailed:
            self.pen.image(self._theme.floor, at, _FLOOR_SIZE)
        if piece := self.board.piece_in(cell):
            if isinstance(piece, falldown.Thing) and piece.stands_on:
                self._paint_piece(self.subject.lookup(falldown.Tile, piece.stands_on), at)
            self._paint_piece(piece, at)
        elif mark == falldown.HOLE:
            glow = look.ink(self._theme.glow) if self._theme else look.GOOD
            self.pen.disc(at, pixels=_HOLE_RADIUS * self.pen.view.zoom, fill=look.INK, edge=glow)
        elif self.board.starts_in(cell):
            self.pen.disc(at, pixels=_BALL_RADIUS * self.pen.view.zoom, fill=look.ACCENT)

    @property
    def _has_room_for_plot(self) -> bool:
        width, _ = self.room
        return width >= _PLOTTED_FROM

    def _add_setting(self, flow: Flow, setting: Setting, value: int, *, most: int) -> None:
        def change(box: int, typed: int) -> None:
            self.settings[setting.id] = min(most, max(setting.least, typed))
            dpg.set_value(box, self.settings[setting.id])

        with flow.room(setting.label, _SETTING_WIDTH + look.SPACING):
            look.explain(dpg.add_text(setting.label, color=look.MUTED), setting.help)
            dpg.add_input_int(
                default_value=value, width=_SETTING_WIDTH, callback=change, user_data=f"setting.{setting.id}"
            )

    def _paint_landing(self, cell: Cell) -> None:
        at = self.board.middle(cell)
        zoom = self.pen.view.zoom
        self.pen.disc(at, pixels=_HOLE_RADIUS * zoom, fill=_LANDING_SHADE, edge=look.ACCENT)
        self.pen.disc(at, pixels=_LANDING_DOT * zoom, fill=look.ACCENT)

    def _paint_piece(self, piece: falldown.Piece | None, at: Point) -> None:
        if piece is None:
            return
        width = CELL * (piece.width or _WIDTHS[piece.look])
        if not self.detailed:
            self.pen.box(at, (width, width), fill=look.ink(piece.tint))
            return
        if piece.look == "block":
            self.pen.box(at, (width, width), fill=look.ink(piece.tint), edge=look.INK)
        elif piece.look != "flat":
            self.pen.disc(at, pixels=width / 2 * self.pen.view.zoom, fill=look.ink(piece.tint))
        if piece.art:
            self.pen.image(piece.art, at, (width, width), tint=piece.art_tint)

    def _paint_wall(self, border: Border, colour: look.Ink) -> None:
        self.turn_to_layer(WALL_LAYER)
        size = (_WALL, CELL + _WALL) if border.upright else (CELL + _WALL, _WALL)
        self.pen.box(border.middle, size, fill=colour)

    def _paint_plot(self) -> None:
        width, height = self.board.extent()
        left = width + _PLOT_GAP * max(width, height)
        right = left + _PLOT_WIDTH * max(width, height)
        top = _PLOT_TOP * height
        bottom = _PLOT_BOTTOM * height
        pixel = 1 / self.pen.view.zoom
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

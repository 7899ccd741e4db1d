"""Paddletail's canvases: a level's tiles, and a terrain's turning pattern."""

from typing import TypeVar

from editor.canvases.canvas import Easel
from editor.canvases.grid import GridCanvas, ResizableCanvas
from editor.model.boards.board import Point
from editor.model.boards.grid import CELL
from editor.model.boards.paddletail import RESOURCES, TERRAINS, PaddletailBoard, PatternBoard, TiledBoard
from editor.scale import px
from editor.tools.grid_toolbox import GridToolbox
from editor.tools.paddletail import PATTERN_BRUSH, paddletail_brushes
from editor.widgets import look
from editor.widgets.flow import Flow
from engine.core.grids import Cell
from engine.core.jobs import Work
from engine.games.paddletail.view.tile_pictures import BOX, face
from engine.shell.render.easing import lerp
from schemas import paddletail
from schemas.rules.definitions import PieceRules

T = TypeVar("T", bound=TiledBoard)

_SLAB_SIZE = (BOX * CELL, BOX * CELL)
_PLAIN_SIZE = (CELL * 0.9, CELL * 0.8)
_EMBLEM_SIZE = (68, 68)
_SMALL_EMBLEM_SIZE = (34, 34)
_SMALL_EMBLEM_DROP = 32
_RESOURCE_SIZE = (56, 56)
_RESOURCE_LIFT = 10
_BADGE_OFFSET = 26
_BADGE_PIXELS = px(13)
_CLASP_ENDS = (0.32, 0.68)
_CLASP_WIDTH = 16
_CLASP_TINT = "#aab1c9"
_UNKNOWN_TINT = "#ff5d6c"
_LIT_TINT = "#ffb938"
_UNLIT_TINT = "#46426f"


class TiledCanvas(GridCanvas[T]):
    """A canvas of hexes or squares."""

    def paint_slab(self, cell: Cell, tint: str, inlay: str = "") -> None:
        """Draws a bare tile. One that is face up has an inlay of another colour."""
        at = self.board.middle(cell)
        if self.detailed:
            self.pen.image(face(hexes=self.board.hexes, tint=tint, inlay=inlay), at, _SLAB_SIZE)
        else:
            self.pen.box(at, _PLAIN_SIZE, fill=look.ink(tint))


class PaddletailCanvas(TiledCanvas[PaddletailBoard], ResizableCanvas[PaddletailBoard]):
    """Every tile shows what it holds, even face down."""

    def __init__(self, easel: Easel) -> None:
        subject = easel.subject
        super().__init__(easel, GridToolbox(PaddletailBoard(subject), easel.brushes(paddletail_brushes), easel.kit))
        self._theme = subject.lookup(paddletail.Theme, self.board.draft.get("theme"))

    def add_controls(self, flow: Flow) -> None:
        super().add_controls(flow)
        board = self.board
        other_shape = "Squares" if board.hexes else "Hexes"
        self.add_button(flow, other_shape, board.toggle_shape, help="Changes the tiles' shape.")
        words = "Forgets the painted board, and deals one each time."
        self.add_button(flow, "Random", board.forget_drawing, help=words, enabled=board.is_drawn)

    def paint(self) -> Work[None, str]:
        yield from self.paint_cells()
        if self.detailed:
            yield from self._paint_clasps()
        return "" if self.board.is_drawn else "A random board, as first dealt."

    def paint_cell(self, cell: Cell) -> None:
        tile = self.board.tile_in(cell)
        self.turn_to_layer(TERRAINS)
        terrain = self.subject.lookup(paddletail.Terrain, tile.terrain)
        inlay = self._theme.face if tile.face_up and self._theme else ""
        self.paint_slab(cell, terrain.tint if terrain else _UNKNOWN_TINT, inlay)
        if not self.detailed:
            return
        x, y = self.board.middle(cell)
        resource = self.subject.lookup(paddletail.Resource, tile.resource) if tile.resource else None
        if terrain and (resource or (tile.face_up and terrain.holds)):
            self.pen.image(terrain.art, (x, y + _SMALL_EMBLEM_DROP), _SMALL_EMBLEM_SIZE, tint=terrain.tint)
        elif terrain:
            self.pen.image(terrain.art, (x, y), _EMBLEM_SIZE, tint=terrain.tint, pose="up" if tile.face_up else "")
        self.turn_to_layer(RESOURCES)
        if resource:
            at = x, y - _RESOURCE_LIFT
            self.pen.image(resource.art, at, _RESOURCE_SIZE, tint=resource.tint)
            if tile.quality and self._theme:
                blemish = self._theme.rotten if tile.quality == "rotten" else self._theme.spoiled
                self.pen.image(blemish, at, _RESOURCE_SIZE)
        self._paint_counters([piece for piece in (terrain, resource) if piece], (x, y))

    def _paint_counters(self, pieces: list[PieceRules], middle: Point) -> None:
        """The first values of a tile's own counters, and of its resource's."""
        x, y = middle
        if values := " ".join(str(value) for piece in pieces for value in piece.counters.values()):
            at = x + _BADGE_OFFSET, y + _BADGE_OFFSET
            self.pen.disc(at, pixels=_BADGE_PIXELS, fill=look.INK)
            self.pen.words(at, values)

    def _paint_clasps(self) -> Work[None, None]:
        for cell in self.board.cells():
            yield
            x, y = self.board.middle(cell)
            for other in self.board.joined_to(cell):
                other_x, other_y = self.board.middle(other)
                ends = [(lerp(x, other_x, share), lerp(y, other_y, share)) for share in _CLASP_ENDS]
                self.pen.line(ends, look.ink(_CLASP_TINT), width=_CLASP_WIDTH)


class PatternCanvas(TiledCanvas[PatternBoard]):
    """What a click on a terrain turns."""

    def __init__(self, easel: Easel) -> None:
        subject = easel.subject
        super().__init__(easel, GridToolbox(PatternBoard(subject), [PATTERN_BRUSH], easel.kit))

    def paint(self) -> Work[None, str]:
        yield from self.paint_cells()
        return "Click the tiles that a click on the middle one should turn."

    def paint_cell(self, cell: Cell) -> None:
        terrain = self.subject.definition
        if cell == self.board.centre and isinstance(terrain, paddletail.Terrain):
            self.paint_slab(cell, terrain.tint)
            self.pen.image(terrain.art, self.board.middle(cell), _EMBLEM_SIZE, tint=terrain.tint)
        else:
            self.paint_slab(cell, _LIT_TINT if cell in self.board.lit else _UNLIT_TINT)

"""The canvas of Monsters: the board with its ring and its layers, the five choices, and the matching moves."""

from math import atan2
from typing import TypeVar

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Easel
from editor.canvases.grid import ResizableCanvas
from editor.model.boards.board import Point
from editor.model.boards.grid import CELL
from editor.model.boards.monsters import CELLS, MONSTERS, SPECIALS, MatchingMove, MonstersBoard
from editor.scale import px
from editor.tools.grid_toolbox import GridToolbox
from editor.tools.monsters import monsters_brushes
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import BUTTON_PADDING, Flow
from editor.widgets.popups import closing, popup
from engine.core.grids import SIDES, Cell
from engine.core.jobs import Work
from engine.core.level import bare
from engine.packs.pack import title_from
from schemas import monsters
from schemas.monsters_drawings import BLANK, HOLE
from schemas.shapes import Shape, shape_of

_BACKING_SIZE = (CELL - 3, CELL - 3)
_MONSTER_SIZE = (92, 92)
_ON_A_CELL_SIZE = (78, 78)
_RING_ALPHA = 0.5
_DEALT_ALPHA = 0.4
_MOST_ARROWS = 150
_ARROW_SIZE = (34, 34)
_ARROW_OUT = 45
_TURN_SIDE = 38
_TURN_ACROSS = 24
_TURN_DOWN = 26
_CHOOSER_WIDTH = px(130)
_CHOOSER_INDENT = px(90)
_CHOOSER_PITCH = px(31)
_CHOICES_WIDTH = px(240)

P = TypeVar("P", bound=monsters.Piece)


def _pose_of(piece: monsters.Piece) -> str:
    """The poses that its own counters start it in."""
    return " ".join(f"{bare(counter)}-{value}" for counter, value in piece.counters.items() if value is not None)


class MonstersCanvas(ResizableCanvas[MonstersBoard]):
    """Arrows mark the moves that match."""

    def __init__(self, easel: Easel) -> None:
        subject = easel.subject
        super().__init__(easel, GridToolbox(MonstersBoard(subject), easel.brushes(monsters_brushes), easel.kit))
        self._theme = subject.lookup(monsters.Theme, self.board.draft.get("theme"))

    def add_controls(self, flow: Flow) -> None:
        super().add_controls(flow)
        board = self.board
        words = "Shows or hides rotation's hidden ring, so that it can be painted."
        self.add_button(flow, "Ring", board.toggle_ring, help=words, enabled=board.can_toggle_ring)
        words = "Forgets the painted board, and deals one each time."
        self.add_button(flow, "Random", board.forget_drawing, help=words, enabled=board.is_drawn)
        with flow.room("Moves", BUTTON_PADDING):
            button = dpg.add_button(label="Moves", enabled=board.rules is not None, callback=on(self._open_choices))
            look.explain(button, "Mixes a rule set of the level's own: how monsters move, match and fall.")

    def _open_choices(self) -> None:
        choices = {name: shape for name, shape in shape_of(monsters.Rules).keys.items() if shape.kind == "choice"}
        with popup(_CHOICES_WIDTH, _CHOOSER_PITCH * len(choices) + 2 * look.SPACING):
            for name, shape in choices.items():
                self._add_chooser(name, shape)

    def paint(self) -> Work[None, str]:
        yield from self.paint_cells()
        note = "" if self.board.is_drawn else "A random board. Painting keeps this deal. "
        if not self.detailed:
            return note
        moves = self.board.matching_moves()
        if moves is None or self._theme is None:
            return note
        for move in moves[:_MOST_ARROWS]:
            self._paint_arrow(move, self._theme)
        return f"{note}{len(moves):,} matching moves, marked by arrows."

    def paint_cell(self, cell: Cell) -> None:
        at = self.board.middle(cell)
        name = self.board.kind_in(cell)
        self.turn_to_layer(CELLS)
        if name == HOLE:
            self.pen.box(at, _BACKING_SIZE, fill=look.RAISED)
            if self.detailed and self._theme and self._theme.hole:
                self.pen.image(self._theme.hole, at, _BACKING_SIZE)
            return
        kind = self.subject.lookup(monsters.Kind, self.board.dealt_in(cell) if name == BLANK else name)
        if kind and not self.detailed:
            self.pen.box(at, _BACKING_SIZE, fill=look.ink(kind.tint))
            return
        hidden = self.board.in_ring(cell)
        self.pen.box(at, _BACKING_SIZE, fill=look.RAISED if hidden else look.INK)
        floor = self._laid(monsters.Cell, cell, CELLS)
        size = _ON_A_CELL_SIZE if floor else _MONSTER_SIZE
        if floor:
            self._paint_piece(floor, floor.art, at, _BACKING_SIZE)
        self.turn_to_layer(MONSTERS)
        if kind:
            painted_alpha = _RING_ALPHA if hidden else 1
            alpha = _DEALT_ALPHA if name == BLANK else painted_alpha
            self.pen.image(kind.art, at, size, pose=_pose_of(kind), tint=kind.tint, alpha=alpha)
        self.turn_to_layer(SPECIALS)
        if special := self._laid(monsters.Special, cell, SPECIALS):
            self._paint_piece(special, special.art, at, size)
        self.turn_to_layer(CELLS)
        if floor and floor.cover:
            self._paint_piece(floor, floor.cover, at, _BACKING_SIZE)

    def _laid(self, model: type[P], cell: Cell, layer: str) -> P | None:
        name = self.board.laid_in(cell, layer)
        return None if name == BLANK else self.subject.lookup(model, name)

    def _paint_piece(self, piece: monsters.Piece, art: str, at: Point, size: Point) -> None:
        self.pen.image(art, at, size, pose=_pose_of(piece), tint=piece.tint)

    def _paint_arrow(self, move: MatchingMove, theme: monsters.Theme) -> None:
        x, y = self.board.middle(move.cell)
        if step := SIDES.get(move.way):
            at = x + _ARROW_OUT * step.across, y + _ARROW_OUT * step.down
            self.pen.image(theme.arrow, at, _ARROW_SIZE, angle=atan2(step.down, step.across))
        else:
            mirror = 1 if move.way == "cw" else -1
            self.pen.image(theme.turn, (x + _TURN_ACROSS * mirror, y + _TURN_DOWN), (_TURN_SIDE * mirror, _TURN_SIDE))

    def _add_chooser(self, name: str, shape: Shape) -> None:
        with dpg.group(horizontal=True):
            dpg.add_text(title_from(name), color=look.MUTED)
            box = dpg.add_combo(
                list(shape.options),
                default_value=getattr(self.board.rules, name),
                width=_CHOOSER_WIDTH,
                indent=_CHOOSER_INDENT,
                user_data=name,
                callback=lambda _, value: closing(self.board.choose_rule, name, value)(),
            )
            look.explain(box, f"{shape.help} Changing it gives the level a rule set of its own.")

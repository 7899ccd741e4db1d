"""Brood's canvas: cells and gaps, birds and stacks of eggs, and the solution step by step."""

from math import atan2

import dearpygui.dearpygui as dpg

from editor.canvases.grid import ResizableCanvas
from editor.canvases.pen import Pen
from editor.model.boards.board import Point
from editor.model.boards.brood import BroodBoard, Piece, by_cell, pieces_after
from editor.model.boards.grid import CELL
from editor.model.subject import Subject
from editor.tools.brood import brood_tools
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import Flow
from engine.core.grids import SIDES, Cell
from schemas import brood

_TURF_SIZE = (CELL, CELL * 152 / 128)
_TURF_DROP = 9
_PLAIN_SIZE = (CELL - 4, CELL - 4)
_PLAIN_TURF = look.ink("#7cc45a")
_UNUSED_SIZE = (CELL - 8, CELL - 8)

_BIRD_SIDE = 84
_BIRD_LIFT = 8
_ARROW_SIZE = (24, 24)
_ARROW_OUT = 42

_EGG_WIDTH = 58
_EGG_HEIGHT = 70
_EGG_PITCH = 46
_EGG_DROP = 30
"""How far down the cell an egg sinks as it shrinks to nothing."""
_EGG_SCALE_UNDER_BIRD = 0.6
_STACK_ROOM = 1.9
_STACK_ENDS = 0.6
"""The room that a stack has, and what its two ends take of it, in eggs of full size."""
_COUNT_ACROSS = 18
_COUNT_DOWN = 26
_COUNT_PIXELS = 11
_ARROW_BUTTONS_WIDTH = 66


class BroodCanvas(ResizableCanvas[BroodBoard]):
    """While a step of the solution is shown, a click goes back to the start."""

    def __init__(self, subject: Subject, pen: Pen) -> None:
        super().__init__(BroodBoard(subject), pen, brood_tools(subject))
        self._theme = subject.lookup(brood.Theme, self.board.draft.get("theme"))
        self._moves_shown = 0
        self._pieces_then: dict[Cell, list[Piece]] = {}

    @property
    def _solution(self) -> tuple[str, ...]:
        return self.verdict.moves if self.verdict else ()

    def add_controls(self, flow: Flow) -> None:
        super().add_controls(flow)
        with flow.room("Solution", _ARROW_BUTTONS_WIDTH):
            dpg.add_text("Solution", color=look.MUTED)
            for name, arrow, by in (("step back", dpg.mvDir_Left, -1), ("step on", dpg.mvDir_Right, 1)):
                button = dpg.add_button(arrow=True, direction=arrow, callback=on(self._step, by), user_data=name)
                look.explain(button, "Steps through the shortest win.")

    def press(self, at: Point, *, erasing: bool = False) -> None:
        if self._moves_shown:
            self._step(-self._moves_shown)
        else:
            super().press(at, erasing=erasing)

    def paint(self) -> str:
        if self._moves_shown and self.subject.level:
            made = self._solution[: self._moves_shown]
            self._pieces_then = by_cell(pieces_after(self.subject.level, made))
            self.paint_cells()
            return f"After move {len(made)} of {len(self._solution)}: {made[-1]}. Click the board to edit again."
        self.paint_cells()
        unused = self.verdict.unused if self.verdict else []
        for cell in unused:
            self.pen.box(self.board.middle(cell), _UNUSED_SIZE, edge=look.ACCENT)
        return "The solution never uses what is outlined in yellow." if unused else ""

    def paint_cell(self, cell: Cell) -> None:
        self._paint_ground(cell)
        pieces = (self._pieces_then if self._moves_shown else self.board.pieces).get(cell, [])
        birds = [piece for piece in pieces if piece.type == "bird"]
        eggs = [piece for piece in pieces if piece.type == "egg"]
        for bird in birds:
            self._paint_bird(bird)
        x, y = self.board.middle(cell)
        scale = min(_EGG_SCALE_UNDER_BIRD if birds else 1, _STACK_ROOM / (len(eggs) + _STACK_ENDS))
        for place, egg in enumerate(eggs):
            from_middle = place - (len(eggs) - 1) / 2
            self._paint_egg(egg, (x + from_middle * _EGG_PITCH * scale, y + _EGG_DROP * (1 - scale)), scale)

    def _paint_ground(self, cell: Cell) -> None:
        x, y = self.board.middle(cell)
        if not self.board.is_turf(cell):
            self.pen.box((x, y), _PLAIN_SIZE, fill=look.INK)
        elif self._theme and self.detailed:
            self.pen.image(self._theme.turf[sum(cell) % 2], (x, y + _TURF_DROP), _TURF_SIZE)
        else:
            self.pen.box((x, y), _PLAIN_SIZE, fill=_PLAIN_TURF)

    def _paint_bird(self, bird: Piece) -> None:
        x, y = self.board.middle(bird.cell)
        if kind := self.subject.lookup(brood.Bird, bird.kind):
            width = -_BIRD_SIDE if bird.facing == "west" else _BIRD_SIDE
            self.pen.image(kind.art, (x, y - _BIRD_LIFT), (width, _BIRD_SIDE), pose=bird.facing, tint=kind.tint)
        if self._theme and (step := SIDES.get(bird.facing)):
            at = x + _ARROW_OUT * step.across, y + _ARROW_OUT * step.down
            self.pen.image(self._theme.facing, at, _ARROW_SIZE, angle=atan2(step.down, step.across))

    def _paint_egg(self, egg: Piece, at: Point, scale: float) -> None:
        if kind := self.subject.lookup(brood.Egg, egg.kind):
            self.pen.image(kind.art, at, (_EGG_WIDTH * scale, _EGG_HEIGHT * scale), tint=kind.tint)
        if self.detailed:
            x, y = at
            badge = x + _COUNT_ACROSS * scale, y + _COUNT_DOWN * scale
            self.pen.disc(badge, pixels=_COUNT_PIXELS, fill=look.INK, edge=look.TEXT)
            self.pen.words(badge, egg.count)

    def _step(self, by: int) -> None:
        self._moves_shown = max(0, min(len(self._solution), self._moves_shown + by))
        self.stale = True

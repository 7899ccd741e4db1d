"""Erasing, selecting and pasting on any board of cells."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, GridBoard, ResizableBoard
from editor.model.boards.reorienting import QUARTER_TURN, Reorientation, bounds_of, centre_of, minus, plus, shift_to_fit
from editor.tools.cell_brush import G, Painting, Stroke, box_outlines, cells_in_box, outline_of, twin_of
from editor.tools.gestures import Gesture, Outline, Press, Stretching, box_round
from editor.tools.kit import SELECT, Clip
from editor.tools.toolbox import Toolbox
from engine.core.errors import UserError
from engine.core.grids import Cell, Step

_FAR_NUDGE = 4


@dataclass(frozen=True)
class CellClip(Clip):
    """Cells by their offset from the middle of them all, so that they keep their shape on hexes too."""

    source: GridBoard
    offsets: list[Point]
    contents: list[dict[str, Any]]
    """Of each cell, by layer."""

    @cached_property
    def bounds(self) -> tuple[Point, Point]:
        """Those of its offsets."""
        return bounds_of(self.offsets)

    def reoriented(self, how: Reorientation) -> Self:
        board = self.source
        offsets = [how.of_point(offset, degrees=board.turn_degrees) for offset in self.offsets]
        contents = [
            {layer: board.reoriented(content, layer, how) for layer, content in layers.items()}
            for layers in self.contents
        ]
        return replace(self, offsets=offsets, contents=contents)


class GridToolbox(Toolbox[G]):
    """What is selected is a set of cells."""

    def erase(self, press: Press) -> Gesture:
        return Stroke(Painting(self.board, self._erase_top, self.kit.twins()), press.at)

    def select(self, press: Press) -> Gesture:
        board = self.board
        if board.cell_at(press.at) in self._cells:
            return self._dragging(press)
        kept = self.kit.selected if press.shift else frozenset()

        def finish(start: Point, end: Point) -> None:
            is_beside_the_board = board.cell_at(start) is None and start == end
            self.kit.selected = kept if is_beside_the_board else kept.union(cells_in_box(board, start, end))

        self.kit.selected = kept
        return Stretching(press.at, outlines=partial(box_outlines, board), finish=finish)

    def select_all(self) -> None:
        self.kit.selected = frozenset(self.board.cells())

    def copy(self) -> CellClip:
        board = self.board
        cells = sorted(self._cells)
        centre = self._centre()
        layers = self._layers
        return CellClip(
            source=board,
            offsets=[minus(board.middle(cell), centre) for cell in cells],
            contents=[{layer: board.content(cell, layer) for layer in layers} for cell in cells],
        )

    def takes(self, clip: Clip) -> bool:
        if not isinstance(clip, CellClip):
            return False
        return type(clip.source) is type(self.board) and clip.source.turn_degrees == self.board.turn_degrees

    def put_down(self, clip: Clip, at: Point) -> None:
        """It is kept on the board if it fits there. Lower layers go first, as they may sweep away what is on them."""
        assert isinstance(clip, CellClip)
        board = self.board
        landed = [(cell, layers) for cell, layers in self._laid_out(clip, at) if board.holds(cell)]
        for layer in board.layers:
            for cell, layers in landed:
                if layer in layers:
                    board.set_content(cell, layer, layers[layer])
        self.kit.selected = frozenset(cell for cell, _ in landed)

    def delete(self) -> None:
        for layer in reversed(self._layers):
            for cell in self._cells:
                self.board.set_content(cell, layer, None)

    def nudge(self, step: Step, *, far: bool) -> None:
        row, column = min(self._cells)
        times = _FAR_NUDGE if far else 1
        goal = row + times * step.down, column + times * step.across
        self._move(self.copy(), by=minus(self.board.middle(goal), self.board.middle((row, column))))

    def reorient(self, how: Reorientation) -> None:
        clip = self.copy().reoriented(how)
        board = self.board
        if how is Reorientation.TURN and isinstance(board, ResizableBoard) and self._is_all_of_a_square_grid():
            rows, columns = board.size
            self.delete()
            board.resize(columns, rows)
            self.put_down(clip, centre_of(map(board.middle, board.cells())))
        else:
            self._move(clip, by=(0, 0))

    def selection_outlines(self) -> list[Outline]:
        return [outline_of(self.board, self._cells)] if self._cells else []

    def pointer_outlines(self, at: Point) -> list[Outline]:
        board = self.board
        if isinstance(stamp := self.kit.stamp, CellClip):
            return [self._outline_at(stamp, at)]
        if (cell := board.cell_at(at)) is None:
            return []
        twins = [] if self.kit.tool is SELECT else [twin_of(board, cell, mirrors) for mirrors in self.kit.twins()]
        return [outline_of(board, [one]) for one in (cell, *twins) if board.holds(one)]

    @property
    def _cells(self) -> frozenset[Cell]:
        return self.kit.selected

    @property
    def _layers(self) -> list[str]:
        return list(filter(self.kit.works_on, self.board.layers))

    def forget_what_is_gone(self) -> None:
        self.kit.selected = frozenset(filter(self.board.holds, self._cells))

    def _centre(self) -> Point:
        return centre_of(map(self.board.middle, self._cells))

    def _erase_top(self, cell: Cell) -> None:
        for layer in reversed(self._layers):
            if self.board.content(cell, layer) is not None:
                self.board.set_content(cell, layer, None)
                return

    def _landing(self, clip: CellClip, at: Point) -> Point:
        """The nearest place for a clip's middle, at which its cells lie on cells."""
        board = self.board
        width, height = board.extent()
        room = board.middle((0, 0)), minus((width, height), board.middle((0, 0)))
        centre = plus(at, shift_to_fit((plus(at, corner) for corner in clip.bounds), room))
        first = plus(centre, clip.offsets[0])
        return plus(centre, minus(board.middle(board.nearest_cell(first)), first))

    def _outline_at(self, clip: CellClip, at: Point) -> Outline:
        centre = self._landing(clip, at)
        return box_round((plus(centre, corner) for corner in clip.bounds), margin=CELL / 2)

    def _dragging(self, press: Press) -> Gesture:
        clip = self.copy()
        centre = self._centre()

        def outlines(start: Point, end: Point) -> list[Outline]:
            return [self._outline_at(clip, plus(centre, minus(end, start)))]

        def finish(start: Point, end: Point) -> None:
            if self.board.nearest_cell(start) != self.board.nearest_cell(end):
                self._move(clip, by=minus(end, start))

        return Stretching(press.at, outlines=outlines, finish=finish)

    def _move(self, clip: CellClip, *, by: Point) -> None:
        goal = plus(self._centre(), by)
        beyond = (layers for cell, layers in self._laid_out(clip, goal) if not self.board.holds(cell))
        if any(content is not None for layers in beyond for content in layers.values()):
            raise UserError("part of it would fall off the board; select less, or make the board larger first")
        self.delete()
        self.put_down(clip, goal)

    def _laid_out(self, clip: CellClip, at: Point) -> list[tuple[Cell, dict[str, Any]]]:
        centre = self._landing(clip, at)
        cells = [self.board.nearest_cell(plus(centre, offset)) for offset in clip.offsets]
        return list(zip(cells, clip.contents, strict=True))

    def _is_all_of_a_square_grid(self) -> bool:
        rows, columns = self.board.size
        has_every_layer = len(self._layers) == len(self.board.layers)
        return self.board.turn_degrees == QUARTER_TURN and has_every_layer and len(self._cells) == rows * columns

"""The turf as it is being shown: its blocks, and what each kind of cell lays over them."""

from collections.abc import Container

from engine.art.palette import INK
from engine.games.brood.rules.positions import AnyPosition, Fixture, RuledPosition
from engine.games.brood.view.layout import BoardLayout
from engine.games.brood.view.piece_drawing import Figures
from engine.rules.standing import marks_of
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded

_SHADOW_ASIDE = 6
"""This and the radius are in units of the stage."""
_SHADOW_RADIUS = 16
_SHADOW_DROP = 0.28
_SHADOW_ALPHA = 0.16


def changed_cells(position: AnyPosition) -> tuple[tuple[int, Fixture | None], ...]:
    """The cells that are not as the level lays them."""
    return position.cells if isinstance(position, RuledPosition) else ()


class Ground:
    """Cells seldom change, so a view draws them into its backdrop."""

    def __init__(self, layout: BoardLayout, figures: Figures) -> None:
        self._layout = layout
        self._board = layout.board
        self._figures = figures

    def draw(self, painter: Painter, position: AnyPosition, *, without: Container[int] = (), shadows: bool) -> None:
        """Every cell but those that are left out."""
        layout = self._layout
        cells = dict(enumerate(self._board.ground)) | dict(changed_cells(position))
        blocks = {cell: fixture for cell, fixture in cells.items() if fixture and cell not in without}
        if shadows:
            for cell in blocks:
                shadow = layout.square(cell).moved(_SHADOW_ASIDE, layout.size * _SHADOW_DROP)
                rounded(painter, shadow, INK, radius=_SHADOW_RADIUS, alpha=_SHADOW_ALPHA)
        for cell, fixture in blocks.items():
            self._draw_block(painter, cell, fixture, layout.middle(cell), scale=1)

    def draw_one(self, painter: Painter, position: AnyPosition, cell: int, at: Point, *, scale: float) -> None:
        """A cell that is moving, coming or going."""
        if fixture := dict(changed_cells(position)).get(cell, self._board.ground[cell]):
            self._draw_block(painter, cell, fixture, at, scale=scale)

    def _draw_block(self, painter: Painter, cell: int, fixture: Fixture, at: Point, *, scale: float) -> None:
        row, column = self._board.place(cell)
        self._figures.turf(painter, at, dark=(row + column) % 2 == 1, scale=scale)
        if kind := self._board.cell_kinds.get(fixture.kind):
            marks = marks_of(self._board.book, ("cell", fixture.kind), fixture.own)
            self._figures.cell(painter, kind, at, fixture.facing, marks=marks, scale=scale)

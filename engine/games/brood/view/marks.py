"""The marks on Brood's board: where a bird may land, the hint, the cursor, and where chicks will hatch.

Lengths are in cells, but lines are in units of the stage.
"""

from collections.abc import Iterable
from math import sin

from engine.art.palette import ACCENT, DANGER, INK, TEXT, WHITE
from engine.core.grids import STEPS
from engine.games.brood.rules.barriers import has_cradle
from engine.games.brood.rules.positions import FACINGS, AnyPosition, Bird
from engine.games.brood.view.ground import changed_cells
from engine.games.brood.view.layout import BoardLayout
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from schemas import brood

_BARRED_ALPHA = 0.85
_BARRED_SHIMMER = 0.15
_BARRED_PACE = 2

_INSET = 0.07
_RADIUS = 0.14
_LANDING_ALPHA = 0.36
_LANDING_ALPHA_UNDER_CURSOR = 0.7
_LANDING_LINE = 3
_CURSOR_LINE = 5
_CURSOR_EXTRA_RADIUS = 4

_HINT_DOTS_TO_A_CELL = 5
_HINT_DOTS_A_SECOND = 2
_HINT_DOT = 0.13
_HINT_LINE = 6
_HINT_THROB = 2
_HINT_PACE = 6

_CHICK_SIDE = 0.42
_CHICK_ALPHA = 0.92
_CHICK_THROB = 0.06
_CHICK_PACE = 5
_BLOCKED_DISTANCE = 0.78
_CROSS_OFFSET = 0.14
_CROSS_SIDE = 0.14
_CROSS_DOT = 0.22


class Marks:
    """Those that move are given the view's time."""

    def __init__(self, layout: BoardLayout, theme: brood.Theme) -> None:
        self._layout = layout
        self._board = layout.board
        self._theme = theme
        self._size = layout.size
        self._inset = -layout.size * _INSET
        self._radius = layout.size * _RADIUS

    def barred_cells(self, painter: Painter, position: AnyPosition, now: float) -> None:
        """The empty cells where eggs let no bird land."""
        nests = position.nests
        changed = dict(changed_cells(position))
        for cell in self._board.barred(nests).keys() - dict(nests).keys():
            if changed.get(cell, self._board.is_active(cell)):
                alpha = _BARRED_ALPHA + _BARRED_SHIMMER * sin(_BARRED_PACE * now + cell)
                painter.put(painter.sprite(self._theme.barred, self._size), *self._layout.middle(cell), alpha=alpha)

    def landings(self, painter: Painter, cells: Iterable[int], cursor: int) -> None:
        """The cells that the picked bird can reach."""
        for cell in cells:
            square = self._layout.square(cell).grown(self._inset)
            alpha = _LANDING_ALPHA_UNDER_CURSOR if cell == cursor else _LANDING_ALPHA
            rounded(painter, square, TEXT, radius=self._radius, alpha=alpha)
            rounded(painter, square, TEXT, radius=self._radius, line=_LANDING_LINE)

    def hint(self, painter: Painter, start: int, end: int, now: float) -> None:
        """Dots that march from one cell to another."""
        dots = max(2, round(self._layout.cells_apart(start, end) * _HINT_DOTS_TO_A_CELL))
        marched = now * _HINT_DOTS_A_SECOND % 1
        dot = painter.sprite("@dot", self._size * _HINT_DOT)
        for number in range(dots):
            share = (number + marched) / dots
            painter.put(dot, *self._layout.between(start, end, share), colour=ACCENT)
        for cell in (start, end):
            square = self._layout.square(cell).grown(self._inset + _HINT_THROB * sin(_HINT_PACE * now))
            rounded(painter, square, ACCENT, radius=self._radius, line=_HINT_LINE)

    def cursor(self, painter: Painter, cell: int) -> None:
        """The cell that keys act on."""
        rounded(painter, self._layout.square(cell), INK, radius=self._radius + _CURSOR_EXTRA_RADIUS, line=_CURSOR_LINE)

    def chicks(self, painter: Painter, position: AnyPosition, now: float) -> None:
        """For each bird that sits on a chick's egg, where the chick will hatch, and whether it can."""
        board = self._board
        stacks = dict(position.nests)
        world = None
        for number, bird in enumerate(position.birds):
            brooded = [kind for kind, _ in stacks.get(bird.cell, ()) if kind not in board.ignored[bird.kind]]
            if chicks := [chick for kind in brooded if (chick := board.chicks[kind]) is not None]:
                world = world or board.world(position)
                has_room = has_cradle(world, chicks[0], world.faced(world.bird(number)))
                self._chick(painter, bird, now, blocked=not has_room)

    def _chick(self, painter: Painter, brooder: Bird, now: float, *, blocked: bool) -> None:
        size = self._size
        step = STEPS[FACINGS[brooder.facing]]
        distance = _BLOCKED_DISTANCE if blocked else 1
        x, y = self._layout.middle(brooder.cell)
        x += step.across * size * distance
        y += step.down * size * distance
        x, y = self._layout.kept_in_view((x, y), radius=size * (_CROSS_OFFSET + _CROSS_DOT / 2))
        mark = painter.sprite(self._theme.chick, size * _CHICK_SIDE)
        scale = 1 + _CHICK_THROB * sin(_CHICK_PACE * now)
        painter.put(mark, x, y, scale=scale, alpha=_CHICK_ALPHA, colour=DANGER if blocked else WHITE)
        if blocked:
            x += size * _CROSS_OFFSET
            y += size * _CROSS_OFFSET
            painter.put(painter.sprite("@dot", size * _CROSS_DOT), x, y, colour=INK)
            painter.put(painter.sprite("@close", size * _CROSS_SIDE), x, y)

"""Drawing what lies under and over the monsters: cells, specials, holes and own counters."""

from collections.abc import Iterable, Iterator

from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.state import Token
from engine.games.monsters.view.monster_motion import Placed, PlacedToken
from engine.rules.standing import Marks, marks_of
from engine.shell.play.rule_display import draw_marks
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from schemas.monsters_language import CELL, MONSTER, SPECIAL

_BODY_ON_CELLS = 0.82
"""Where cells have kinds, monsters are this much smaller, so that those can be seen."""
_MARKS_FROM_SCALE = 0.6
_CELL_MARKS_ASIDE = -0.6
"""A cell's badges go to its left corner, as a monster's take the right. It is in cells."""


def body_size(board: Board, cell_size: float) -> float:
    """The room that a monster and its special have."""
    return cell_size * _BODY_ON_CELLS if board.cells.refs else cell_size


class LayerDrawing:
    """Each piece is drawn from its kind's art, in the poses that its own counters give it."""

    def __init__(self, board: Board, size: int) -> None:
        self._board = board
        self._size = size
        self._body = body_size(board, size)
        self._marks: dict[tuple[str, int, tuple[int, ...]], Marks] = {}

    def marks(self, layer: str, kind: int, own: tuple[int, ...]) -> Marks:
        """How a piece shows its own counters."""
        key = (layer, kind, own)
        if key not in self._marks:
            self._marks[key] = marks_of(self._board.book, (layer, self._board.layers[layer].refs[kind]), own)
        return self._marks[key]

    def rehearse(self, painter: Painter) -> Iterator[object]:
        """The pictures of each special and cell."""
        for layer, size in ((SPECIAL, self._body), (CELL, self._size)):
            for kind in self._board.layers[layer].kinds:
                yield from painter.in_each_pose(kind.art, size, tint=kind.tint)

    def draw_cells(self, painter: Painter, cells: Iterable[PlacedToken], *, covers: bool) -> None:
        """Their pictures under the monsters, or their covers over them."""
        for token, at, scale in cells:
            kind = self._board.cells.kinds[token.kind]
            if art := kind.cover if covers else kind.art:
                pose = self.marks(CELL, *token).pose
                painter.put(painter.sprite(art, self._size, pose=pose, tint=kind.tint), *at, scale)

    def draw_special(self, painter: Painter, special: Token, at: Point, scale: float) -> None:
        """Over its monster."""
        kind = self._board.specials.kinds[special.kind]
        pose = self.marks(SPECIAL, *special).pose
        painter.put(painter.sprite(kind.art, self._body, pose=pose, tint=kind.tint), *at, scale)

    def draw_numbers(
        self, painter: Painter, *, monsters: list[Placed], specials: list[PlacedToken], cells: list[PlacedToken]
    ) -> None:
        """The badges of all three layers, over all else."""
        if not self._board.book.first_own:
            return
        for monster in monsters:
            numbers = self.marks(MONSTER, monster.kind, monster.own).numbers
            if monster.special:
                numbers += self.marks(SPECIAL, *monster.special).numbers
            self._draw_badges(painter, numbers, monster.at, monster.scale)
        for token, at, scale in specials:
            self._draw_badges(painter, self.marks(SPECIAL, *token).numbers, at, scale)
        for token, (x, y), scale in cells:
            at = (x + _CELL_MARKS_ASIDE * self._size, y)
            self._draw_badges(painter, self.marks(CELL, *token).numbers, at, scale)

    def _draw_badges(self, painter: Painter, numbers: tuple[tuple[int, str], ...], at: Point, scale: float) -> None:
        if numbers and scale > _MARKS_FROM_SCALE:
            draw_marks(painter, Marks(numbers=numbers), at, size=self._size)

"""A level of Brood drawn small."""

from engine.core.level import Level
from engine.games.brood.rules.board import Board
from engine.games.brood.view.layout import BoardLayout
from engine.games.brood.view.scene import Scene
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from schemas import brood

_MARGIN = 10


def draw_thumbnail(painter: Painter, level: Level, rect: Rect) -> None:
    """Its first position, with every layer."""
    board = Board(level)
    layout = BoardLayout(board, room=rect.grown(-_MARGIN))
    scene = Scene(layout, level.get(brood.Theme, board.spec.theme), board.start)
    scene.ground.draw(painter, board.start, shadows=False)
    scene.draw_pieces(painter, beat=None, share=0, picked=None, cheering=False)

"""The tray that shows every shot that is left, in a level that limits them."""

from engine.art.palette import ACCENT, MUTED
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.state import State
from engine.games.linx.view.balls import Balls
from engine.games.linx.view.input import TRAY
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, slab
from schemas import linx
from schemas.linx import BALL

SLAB_RADIUS = 14

_MOST_SHOWN = 8
_GAP_TO_DEFLECTORS = 10
_PITCH = 42
_PADDING = 8
_BALL_SCALE = 0.8
_BALL_RISE = 3
_MARK_DROP = 19
_MARK_SIZE = 6
_MORE_SIZE = 16


def shots_to_come(board: Board, state: State) -> list[str | None]:
    """The kind of each shot that is left, the loaded one first. It is None where the player cannot know."""
    to_deal = board.shots_to_deal(state) or 0
    scripted = board.spec.ammo[state.dealt : state.dealt + to_deal]
    kinds: list[str | None] = [*(held.kind for held in state.held), *scripted]
    if state.blind_shots and state.held:
        kinds[0] = None
    return kinds + [None] * (to_deal - len(scripted))


def tray_of(board: Board, shots: int = _MOST_SHOWN) -> Rect:
    """Where it lies when it holds so many shots. By default, that is at its widest."""
    width = _PITCH * min(shots, _MOST_SHOWN) + 2 * _PADDING
    right = TRAY.left - _GAP_TO_DEFLECTORS if board.spec.deflectors else TRAY.right
    return TRAY._replace(left=right - width, width=width)


def draw_ammo_tray(painter: Painter, board: Board, theme: linx.Theme, balls: Balls, state: State) -> None:
    """The shots in order, with a dot under those that are in the shooter."""
    kinds = shots_to_come(board, state)
    if not kinds:
        return
    shown = kinds if len(kinds) <= _MOST_SHOWN else kinds[: _MOST_SHOWN - 1]
    tray = tray_of(board, shots=len(kinds))
    slab(painter, tray, radius=SLAB_RADIUS)
    x = tray.left + _PADDING + _PITCH / 2
    y = tray.y - _BALL_RISE
    for place, kind in enumerate(shown):
        if kind is None:
            painter.put(painter.sprite(theme.hidden, BALL), x, y, scale=_BALL_SCALE)
        else:
            balls.draw_one(painter, kind, (x, y), scale=_BALL_SCALE)
        if place < len(state.held):
            painter.put(painter.sprite("@dot", _MARK_SIZE), x, y + _MARK_DROP, colour=MUTED if place else ACCENT)
        x += _PITCH
    if more := len(kinds) - len(shown):
        figures(painter, f"+{more}", x, y, size=_MORE_SIZE, colour=MUTED)

"""Drawing the deflectors: fixed, placed and carried."""

from math import radians

from engine.art.palette import DANGER, GOOD, INK, WHITE, Colour
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.state import Bar, State
from engine.games.linx.view.input import Input
from engine.shell.render.atlas import Sprite
from engine.shell.render.painter import Painter
from schemas import linx

_ART_WIDTH = 100
_ART_HEIGHT = 24
_ART_LENGTH = 90
"""The length of a deflector whose picture is not stretched."""
_SHADOW_ACROSS = 3
_SHADOW_DOWN = 4
_SHADOW_ALPHA = 0.35
_HANDLE_SIZE = 28
_IDLE_HANDLE_ALPHA = 0.5
_CARRIED_ALPHA = 0.85
_CARRIED_GLOW_SIZE = 150
_CARRIED_GLOW_STRENGTH = 0.6


def bar_sprite(painter: Painter, art: str) -> Sprite:
    """A deflector's picture."""
    return painter.sprite(art, _ART_WIDTH, _ART_HEIGHT)


def draw_deflectors(painter: Painter, board: Board, theme: linx.Theme, state: State, player: Input) -> None:
    """A carried one glows, to show whether the rules would let it stand there."""
    for bar in board.fixed_bars:
        _draw_bar(painter, board, theme.fixed_deflector, bar)
    for bar in state.bars:
        _draw_bar(painter, board, theme.deflector, bar)
        handle = painter.sprite("@ring", _HANDLE_SIZE)
        painter.put(handle, bar.x, bar.y, alpha=1 if bar is player.hovered else _IDLE_HANDLE_ALPHA)
    if carried := player.carried:
        barred = objection(board, state, carried)
        glow = DANGER if barred else GOOD
        painter.glow(carried.x, carried.y, size=_CARRIED_GLOW_SIZE, colour=glow, strength=_CARRIED_GLOW_STRENGTH)
        _draw_bar(painter, board, theme.deflector, carried, alpha=_CARRIED_ALPHA, colour=DANGER if barred else WHITE)


def _draw_bar(
    painter: Painter, board: Board, art: str, bar: Bar, *, alpha: float = 1.0, colour: Colour = WHITE
) -> None:
    sprite = bar_sprite(painter, art)
    angle = radians(bar.degrees)
    stretch = board.rules.deflector_length / _ART_LENGTH
    shadow_at = (bar.x + _SHADOW_ACROSS, bar.y + _SHADOW_DOWN)
    painter.put(sprite, *shadow_at, angle=angle, alpha=_SHADOW_ALPHA * alpha, colour=INK, across=stretch)
    painter.put(sprite, bar.x, bar.y, angle=angle, alpha=alpha, colour=colour, across=stretch)

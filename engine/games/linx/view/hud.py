"""The HUD of Linx: the score, what is left, the running effects and the trays."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.art.palette import DANGER, GOOD, MUTED, TEXT
from engine.core.game import TICKS
from engine.core.words import number_phrase, number_text, tr, translated
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.state import State
from engine.games.linx.view.ammo_tray import SLAB_RADIUS, draw_ammo_tray
from engine.games.linx.view.balls import Balls
from engine.games.linx.view.deflector_drawing import bar_sprite
from engine.games.linx.view.input import TRAY
from engine.shell.render.easing import approach
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab, stat, text
from schemas import linx

_SCORE = Rect(left=470, top=10, width=180, height=44)
_BALLS = Rect(left=660, top=10, width=140, height=44)
_SHOTS = Rect(left=810, top=10, width=130, height=44)
_SCORE_COUNTING_RATE = 10

# The first effect's slab, and what is on it. Each further one is a pitch to the right.
_EFFECT = Rect(left=12, top=658, width=206, height=50)
_EFFECT_PITCH = 214
_EFFECT_BALL_X = _EFFECT.left + 28
_EFFECT_BALL_Y = _EFFECT.y - 1
_EFFECT_BALL_SCALE = 0.8
_EFFECT_GAUGE = Rect(left=_EFFECT.left + 54, top=_EFFECT.top + 31, width=138, height=8)
_EFFECT_TEXT_Y = _EFFECT.top + 18
_EFFECT_TEXT_SIZE = 16
_EFFECT_TITLE_WIDTH = 100
_EFFECT_FIGURES_X = _EFFECT.right - 14

_TRAY_BAR_X = TRAY.left + 64
_TRAY_FIGURES_X = TRAY.right - 16
_TRAY_Y = TRAY.y - 1
_TRAY_FIGURES_SIZE = 24
_EMPTY_TRAY_ALPHA = 0.3


class _Effect(NamedTuple):
    """An effect that has not run out, and how much of it is left."""

    special: str
    """The special that began it, if one did."""
    title: str
    """What it is called otherwise."""
    is_good: bool
    share: float
    remaining: str


class Hud:
    """Its score counts up to the real one."""

    def __init__(self, board: Board, theme: linx.Theme, balls: Balls, score: int) -> None:
        self._board = board
        self._theme = theme
        self._balls = balls
        self._score = float(score)

    def update(self, state: State, seconds: float) -> None:
        """Lets the score catch up."""
        self._score = approach(self._score, state.score, _SCORE_COUNTING_RATE, seconds)

    def draw(self, painter: Painter, state: State, spare_deflectors: int) -> None:
        """Draws it all."""
        stat(painter, _SCORE, tr("Score"), number_text(round(self._score)))
        book = self._board.book
        if book.own_goal_counts:
            stat(painter, _BALLS, tr("Balls"), str(state.ball_count))
        shots = self._board.shots_left(state)
        if shots is not None:
            stat(painter, _SHOTS, tr("Shots"), str(shots), colour=TEXT if shots > 1 else DANGER)
            draw_ammo_tray(painter, self._board, self._theme, self._balls, state)
        for place, effect in enumerate(_effects(state)):
            self._draw_effect(painter, effect, shift=_EFFECT_PITCH * place)
        if self._board.spec.deflectors:
            self._draw_tray(painter, spare_deflectors)

    def _draw_effect(self, painter: Painter, effect: _Effect, shift: float) -> None:
        special = self._board.specials.get(effect.special)
        bar = _EFFECT_GAUGE.moved(across=shift, down=0)
        slab(painter, _EFFECT.moved(across=shift, down=0), radius=SLAB_RADIUS)
        ball_at = (_EFFECT_BALL_X + shift, _EFFECT_BALL_Y)
        if special:
            self._balls.draw_one(painter, effect.special, ball_at, scale=_EFFECT_BALL_SCALE)
        title = translated(special.title) if special else effect.title
        is_good = special.good if special else effect.is_good
        y = _EFFECT_TEXT_Y
        size = _EFFECT_TEXT_SIZE
        text(painter, title, bar.left, y, size=size, face="title", align="left", width=_EFFECT_TITLE_WIDTH)
        figures(painter, effect.remaining, _EFFECT_FIGURES_X + shift, y, size=size, colour=MUTED, align="right")
        gauge(painter, bar, effect.share, colour=GOOD if is_good else DANGER)

    def _draw_tray(self, painter: Painter, spare: int) -> None:
        slab(painter, TRAY, radius=SLAB_RADIUS)
        bar = bar_sprite(painter, self._theme.deflector)
        painter.put(bar, _TRAY_BAR_X, _TRAY_Y, alpha=1 if spare else _EMPTY_TRAY_ALPHA)
        figures(painter, f"×{spare}", _TRAY_FIGURES_X, _TRAY_Y, size=_TRAY_FIGURES_SIZE, align="right")


def _effects(state: State) -> Iterator[_Effect]:
    if running := state.running:
        seconds = number_text(running.ticks_left / TICKS, decimals=1)
        share = running.ticks_left / running.ticks
        title = tr("Speed ×{times}", times=number_phrase(running.factor))
        yield _Effect(running.special, title, is_good=running.factor <= 1, share=share, remaining=seconds)
    if state.blind_shots:
        yield _Effect(state.blinded_by, tr("Blinded"), is_good=False, share=1.0, remaining=f"×{state.blind_shots}")

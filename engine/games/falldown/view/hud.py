"""The HUD of Falldown: the floors, the time, and a meter of how near the panel is."""

from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED
from engine.core.game import clock_text
from engine.core.words import number_text, tr
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.state import State
from engine.shell.render.layout import HEIGHT, Rect, margin
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, slab, stat, text

NEAR = 1.5
"""The warnings begin when the panel is this many floors away."""

_FLOORS = margin(row=0, width=190)
_TIME = margin(row=1, width=190)
_BELOW_THE_TIME = margin(row=2, width=190)
INTRODUCTION_ROOM = Rect(left=_TIME.left, top=HEIGHT - 240, width=230, height=228)
RULE_PANEL_ROOM = _BELOW_THE_TIME._replace(width=230, height=INTRODUCTION_ROOM.top - _BELOW_THE_TIME.top)
NEEDS_ROOM = Rect(left=1048, top=500, width=220, height=208)
_METER = Rect(left=1180, top=68, width=88, height=420)
_METER_TITLE_Y = _METER.top + 22
_METER_FIGURES_Y = _METER.bottom - 45
_METER_UNIT_Y = _METER.bottom - 21
_WELL = Rect(left=_METER.left + 22, top=_METER.top + 44, width=44, height=_METER.height - 112)
_BALL_SIZE = 30
_BALL_Y = _WELL.bottom - 16

# The panel comes down the well from its least length, and meets the ball when the gap is 0.
_PANEL_LEAST_LENGTH = 14
_PANEL_TRAVEL = _WELL.height - _PANEL_LEAST_LENGTH - _BALL_SIZE
_HALF_NEAR_GAP = 2
_NEARNESS_POWER = 1.3


def draw_hud(painter: Painter, board: Board, state: State, gap: float) -> None:
    """Draws it all."""
    goal = f"/{board.spec.floors}" if board.spec.floors and board.book.own_goal_counts else ""
    stat(painter, _FLOORS, tr("Floors"), f"{state.depth}{goal}", colour=ACCENT)
    stat(painter, _TIME, tr("Time"), clock_text(state.ticks))
    _draw_meter(painter, gap)


def _draw_meter(painter: Painter, gap: float) -> None:
    nearness = 1 - gap / (gap + _HALF_NEAR_GAP)
    panel = _WELL._replace(height=_PANEL_LEAST_LENGTH + _PANEL_TRAVEL * nearness**_NEARNESS_POWER)
    slab(painter, _METER, radius=14)
    text(painter, tr("Panel"), _METER.x, _METER_TITLE_Y, size=16, colour=MUTED, face="bold", width=_METER.width - 12)
    rounded(painter, _WELL, INK, radius=10)
    rounded(painter, panel, DANGER, radius=7)
    painter.put(painter.sprite("@dot", _BALL_SIZE), _WELL.x, _BALL_Y, colour=ACCENT)
    floors = number_text(gap, decimals=1)
    figures(painter, floors, _METER.x, _METER_FIGURES_Y, size=24, colour=DANGER if gap < NEAR else GOOD)
    unit = tr("floors up")
    text(painter, unit, _METER.x, _METER_UNIT_Y, size=14, colour=MUTED, face="bold", width=_METER.width - 10)

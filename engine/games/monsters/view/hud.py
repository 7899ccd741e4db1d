"""The HUD of Monsters: a column of panels in the left margin."""

from dataclasses import dataclass
from math import ceil

from engine.art.lettering import width_of
from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, TEXT, rgb
from engine.core.words import number_text, tr
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.events import Tally
from engine.games.monsters.view.monster_drawing import monster_sprite
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab, stat, text

_COLUMN = Rect(left=12, top=68, width=244, height=640)
_PANEL_HEIGHT = 50
_PANEL_GAP = 8
_PADDING = 14
_LABEL_SIZE = 16
_LABEL_MARGINS = 22
_USUAL_PANELS = 2
"""The score and the moves."""

_TIME_GAUGE = Rect(left=58, top=16, width=124, height=16)
"""From its panel's corner, as is the next."""
_TOTAL_GAUGE = Rect(left=_PADDING, top=37, width=_COLUMN.width - 2 * _PADDING, height=5)

_NEXT_PANEL_HEIGHT = 72
_NEXT_SIZE = 56
_NEXT_FROM_RIGHT = 42
_NEXT_LIFT = 2


@dataclass(frozen=True)
class _GoalsLayout:
    """The panel of matches wanted of each kind. Places are from its corner."""

    frame_height: int = 44
    """All but its rows."""
    heading_x: int = 16
    heading_y: int = 21
    rows_top: int = 34
    row_height: int = 50
    row_gap: int = 4
    monster_x: int = 36
    gauge_left: int = 68
    gauge_width: int = 94
    gauge_height: int = 12
    tick_from_right: int = 34
    tick_size: int = 26
    figure_size: int = 20


_GOALS = _GoalsLayout()


@dataclass(frozen=True, kw_only=True)
class Readings:
    """What the HUD shows in one frame."""

    tally: Tally
    seconds_left: float
    full_gauge: float
    in_danger: bool
    allowance: int
    next_kind: int
    moves: int


def room_below_hud(board: Board) -> Rect | None:
    """What the HUD leaves of its column, unless it lists a goal for each kind there."""
    if board.book.own_goal_counts and board.total is None and not board.spec.endless:
        return None
    optional_panels = (board.rules.timer != "none", board.rules.no_match == "allowance", board.book.own_goal_counts)
    taken = (_USUAL_PANELS + sum(optional_panels)) * (_PANEL_HEIGHT + _PANEL_GAP)
    if board.verb == "shift":
        taken += _NEXT_PANEL_HEIGHT + _PANEL_GAP
    return Rect(_COLUMN.left, _COLUMN.top + taken, _COLUMN.width, _COLUMN.height - taken)


def draw_hud(painter: Painter, board: Board, readings: Readings) -> None:
    """The score, the moves, the clock, the false moves, the next monster and the goal."""
    panels = _Panels()
    stat(painter, panels.take(), tr("Score"), number_text(readings.tally.score))
    stat(painter, panels.take(), tr("Moves"), number_text(readings.moves))
    if board.rules.timer != "none":
        _draw_clock(painter, panels.take(), board, readings)
    if board.rules.no_match == "allowance":
        colour = ACCENT if readings.allowance else MUTED
        stat(painter, panels.take(), tr("False moves"), str(readings.allowance), colour=colour)
    if board.verb == "shift":
        panel = panels.take(_NEXT_PANEL_HEIGHT)
        stat(painter, panel, tr("Comes in next"), "", kept=_NEXT_FROM_RIGHT + _NEXT_SIZE / 2)
        sprite = monster_sprite(painter, board.kinds[readings.next_kind], _NEXT_SIZE)
        painter.put(sprite, panel.right - _NEXT_FROM_RIGHT, panel.y - _NEXT_LIFT)
    if board.book.own_goal_counts:
        _draw_own_goal(painter, panels, board, readings.tally.by_kind)


def _draw_own_goal(painter: Painter, panels: "_Panels", board: Board, by_kind: tuple[int, ...]) -> None:
    if board.spec.endless:
        stat(painter, panels.take(), tr("Matches"), str(sum(by_kind)), colour=GOOD)
    elif board.total is not None:
        panel = panels.take()
        stat(painter, panel, tr("Matches"), f"{sum(by_kind)}/{board.total}", colour=GOOD)
        gauge(painter, _TOTAL_GAUGE.moved(panel.left, panel.top), sum(by_kind) / board.total, GOOD)
    else:
        _draw_goals(painter, panels, board, by_kind)


class _Panels:
    """Hands out places down the column."""

    def __init__(self) -> None:
        self.top = _COLUMN.top

    def take(self, height: float = _PANEL_HEIGHT) -> Rect:
        panel = Rect(_COLUMN.left, self.top, _COLUMN.width, height)
        self.top += height + _PANEL_GAP
        return panel


def _draw_clock(painter: Painter, panel: Rect, board: Board, readings: Readings) -> None:
    is_gauge = board.rules.timer == "gauge"
    label = tr("Time") if is_gauge else tr("Shortest life")
    seconds = str(ceil(readings.seconds_left))
    bar = _time_gauge(label).moved(panel.left, panel.top)
    kept = panel.right - bar.left if is_gauge else 0
    stat(painter, panel, label, seconds, colour=DANGER if readings.in_danger else TEXT, kept=kept)
    if is_gauge:
        colour = DANGER if readings.in_danger else GOOD
        gauge(painter, bar, readings.seconds_left / readings.full_gauge, colour)


def _time_gauge(label: str) -> Rect:
    """It gives way to a long label, by up to half its length."""
    after_label = _LABEL_MARGINS + width_of(label, "bold", _LABEL_SIZE)
    left = min(max(_TIME_GAUGE.left, after_label), _TIME_GAUGE.x)
    return _TIME_GAUGE._replace(left=left, width=_TIME_GAUGE.right - left)


def _draw_goals(painter: Painter, panels: _Panels, board: Board, by_kind: tuple[int, ...]) -> None:
    room = _COLUMN.bottom - panels.top - _GOALS.frame_height
    pitch = int(min(_GOALS.row_height, room / max(1, len(board.wanted))))
    panel = panels.take(_GOALS.frame_height + pitch * len(board.wanted))
    slab(painter, panel, radius=14)
    heading = (panel.left + _GOALS.heading_x, panel.top + _GOALS.heading_y)
    width = panel.width - 2 * _GOALS.heading_x
    text(painter, tr("Matches to make"), *heading, size=16, colour=MUTED, face="bold", align="left", width=width)
    for place, kind in enumerate(board.wanted):
        row = Rect(panel.left, panel.top + _GOALS.rows_top + pitch * place, panel.width, pitch)
        _draw_goal(painter, row, board, kind, made=by_kind[kind])


def _draw_goal(painter: Painter, row: Rect, board: Board, kind: int, *, made: int) -> None:
    monster = board.kinds[kind]
    wanted = board.wanted[kind]
    done = made >= wanted
    sprite = monster_sprite(painter, monster, row.height - _GOALS.row_gap, pose="happy" if done else "")
    painter.put(sprite, row.left + _GOALS.monster_x, row.y)
    bar = Rect(row.left + _GOALS.gauge_left, row.y - _GOALS.gauge_height / 2, _GOALS.gauge_width, _GOALS.gauge_height)
    gauge(painter, bar, made / wanted, rgb(monster.tint))
    if done:
        painter.put(painter.sprite("@check", _GOALS.tick_size), row.right - _GOALS.tick_from_right, row.y, colour=GOOD)
    else:
        size = min(_GOALS.figure_size, row.height)
        figures(painter, f"{made}/{wanted}", row.right - _PADDING, row.y, size=size, colour=TEXT, align="right")

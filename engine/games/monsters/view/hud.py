"""The HUD of Monsters, in the left margin."""

from math import ceil

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, TEXT, rgb
from engine.games.monsters.rules.board import Cabinet
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab, stat, text

_LEFT, _WIDTH = 12, 244


def draw_hud(
    painter: Painter,
    cabinet: Cabinet,
    by_kind: list[int],
    score: int,
    seconds: float,
    danger: bool,
    allowance: int,
    incoming: int,
) -> None:
    """The score, the clock, the false moves, the next monster and the goal."""
    rules, top = cabinet.rules, 68.0

    def row(height: float = 50) -> Rect:
        nonlocal top
        top += height + 8
        return Rect(_LEFT, top - height - 8, _WIDTH, height)

    def monster(kind: int, x: float, y: float, size: int, pose: str = "") -> None:
        painter.put(painter.sprite(cabinet.kinds[kind].art, size, pose=pose, tint=cabinet.kinds[kind].tint), x, y)

    stat(painter, row(), "Score", f"{score:,}")
    if rules.timer != "none":
        rect = row()
        stat(
            painter,
            rect,
            "Time" if rules.timer == "gauge" else "Shortest life",
            str(ceil(seconds)),
            DANGER if danger else TEXT,
        )
        if rules.timer == "gauge":
            gauge(
                painter,
                Rect(rect.left + 58, rect.y - 9, 124, 16),
                seconds / cabinet.spec.gauge[1],
                DANGER if danger else GOOD,
            )
    if rules.no_match == "allowance":
        stat(painter, row(), "False moves", str(allowance), ACCENT if allowance else MUTED)
    if rules.move.startswith("shift"):
        stat(painter, rect := row(72), "Comes in next", "")
        monster(incoming, rect.right - 42, rect.y - 2, 56)
    if cabinet.total is not None or cabinet.spec.endless:
        goal = "" if cabinet.spec.endless else f"/{cabinet.total}"
        stat(painter, rect := row(), "Matches", f"{sum(by_kind)}{goal}", GOOD)
        if goal and cabinet.total:
            gauge(painter, Rect(rect.left + 14, rect.bottom - 13, _WIDTH - 28, 5), sum(by_kind) / cabinet.total, GOOD)
        return
    pitch = int(min(50, (708 - top - 44) / len(cabinet.wanted)))
    slab(painter, rect := row(44 + pitch * len(cabinet.wanted)), radius=14)
    text(painter, "Matches to make", rect.left + 16, rect.top + 21, 16, MUTED, "bold", "left")
    for place, (kind, count) in enumerate(cabinet.wanted.items()):
        y, done = rect.top + 34 + pitch * (place + 0.5), by_kind[kind] >= count
        monster(kind, rect.left + 36, y, pitch - 4, "happy" * done)
        gauge(painter, Rect(rect.left + 68, y - 6, 94, 12), by_kind[kind] / count, rgb(cabinet.kinds[kind].tint))
        if done:
            painter.put(painter.sprite("@check", 26), rect.right - 34, y, colour=GOOD)
        else:
            figures(painter, f"{by_kind[kind]}/{count}", rect.right - 14, y, min(20, pitch), TEXT, "right")

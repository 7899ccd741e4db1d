"""The HUD of Linx."""

from engine.art.palette import DANGER, GOOD, MUTED, TEXT
from engine.core.game import TICKS
from engine.games.linx.rules.state import State
from engine.games.linx.view.balls import Balls
from engine.games.linx.view.input import TRAY, Hand
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab, stat, text


def draw_hud(painter: Painter, state: State, balls: Balls, hand: Hand, score: float) -> None:
    """The score, what is left, the running effects and the tray of deflectors."""
    course = balls.course
    stat(painter, Rect(470, 10, 180, 44), "Score", f"{round(score):,}")
    left = sum(len(section.balls) for track in state.tracks for section in track.sections)
    stat(painter, Rect(660, 10, 140, 44), "Balls", str(left))
    if course.spec.shots:
        shots = course.spec.shots - state.fired
        stat(painter, Rect(810, 10, 130, 44), "Shots", str(shots), TEXT if shots > 1 else DANGER)
    effects = []
    if running := state.running:
        effects.append((running.special, running.ticks_left / running.ticks, f"{running.ticks_left / TICKS:.1f}"))
    if state.blind_shots:
        effects.append((state.blinded_by, 1.0, f"×{state.blind_shots}"))
    for place, (kind, share, remaining) in enumerate(effects):
        rect, special = Rect(12 + 214 * place, 658, 206, 50), course.specials[kind]
        slab(painter, rect, radius=14)
        balls.draw_one(painter, kind, (rect.left + 28, rect.y - 1), 0.8)
        text(painter, special.title, rect.left + 54, rect.top + 18, 16, TEXT, "title", "left", 100)
        figures(painter, remaining, rect.right - 14, rect.top + 18, 16, MUTED, "right")
        gauge(painter, Rect(rect.left + 54, rect.top + 31, 138, 8), share, GOOD if special.good else DANGER)
    if course.spec.deflectors:
        slab(painter, TRAY, radius=14)
        bar = painter.sprite(balls.theme.deflector, 100, 24)
        painter.put(bar, TRAY.left + 64, TRAY.y - 1, alpha=1 if hand.spare else 0.3)
        figures(painter, f"×{hand.spare}", TRAY.right - 16, TRAY.y - 1, 24, TEXT, "right")

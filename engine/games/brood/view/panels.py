"""The panels beside Brood's board: the goal, and what a bird or an egg does."""

from collections.abc import Sequence

from engine.art.lettering import wrapped
from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, TEXT
from engine.games.brood.rules.board import Board
from engine.shell.render.layout import Rect, margin
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, paragraph, rounded, slab, stat, text
from schemas import brood

_WIDTH = 250


def draw_goal(painter: Painter, board: Board, hatched: int, moves: int) -> None:
    """What is asked, how the player stands, and the level's own words."""
    spec = board.spec
    stat(painter, margin(0), "Hatched", f"{hatched}/{board.goal}", GOOD)
    gauge(painter, Rect(98, 88, 76, 10), hatched / board.goal, GOOD)
    limit = f"/{spec.max_moves}" if spec.max_moves else ""
    last = spec.max_moves is not None and spec.max_moves - moves <= 1
    stat(painter, margin(1), "Moves", f"{moves}{limit}", DANGER if last else TEXT)
    top = margin(3 if spec.fewest else 2).top
    if spec.fewest:
        stat(painter, margin(2), "Fewest", str(spec.fewest), ACCENT)
    if spec.about:
        height = 22 * len(wrapped(spec.about, "text", 17, _WIDTH - 32, 12))
        slab(painter, Rect(12, top, _WIDTH, height + 28), radius=14)
        paragraph(painter, spec.about, Rect(28, top + 13, _WIDTH - 32, 22 * 12), align="left")


def draw_explanations(painter: Painter, kinds: Sequence[brood.Piece], new: bool) -> None:
    """A card for each kind, as many as there is room for."""
    top = 68.0
    for kind in kinds:
        lines = len(wrapped(kind.about, "text", 16, _WIDTH - 28, 6)) if kind.about else 0
        rect = Rect(1268 - _WIDTH, top, _WIDTH, 84 + 21 * lines)
        if rect.bottom > 712:
            return
        slab(painter, rect, radius=14)
        rounded(painter, Rect(rect.left + 12, top + 12, 56, 56), INK, 12)
        bird = isinstance(kind, brood.Bird)
        painter.put(
            painter.sprite(kind.art, 54 if bird else 42, 54 if bird else 50, tint=kind.tint), rect.left + 40, top + 40
        )
        text(painter, kind.title, rect.left + 80, top + 31, 21, TEXT, "title", "left", _WIDTH - 92)
        label = ("NEW " if new else "") + ("BIRD" if bird else "EGG")
        text(painter, label, rect.left + 80, top + 54, 12, ACCENT if new else MUTED, "bold", "left")
        paragraph(painter, kind.about, Rect(rect.left + 14, top + 72, _WIDTH - 28, 21 * 6), 16, align="left")
        top = rect.bottom + 8

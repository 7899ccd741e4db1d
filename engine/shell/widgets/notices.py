"""What the shell tells the player over any screen: passing notes, and faults in content."""

from pathlib import Path

from engine.art.lettering import width_of, wrapped
from engine.art.palette import ACCENT, DANGER, INK, MUTED, PANEL, TEXT, Colour
from engine.packs.diagnostics import Diagnostic
from engine.shell.render.easing import clamp, overshoot
from engine.shell.render.layout import HEIGHT, WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, rounded, slab, text

_PANEL_HEIGHT = 150


class Notices:
    """A note fades by itself. Faults stay until they are mended."""

    def __init__(self) -> None:
        self.faults: list[Diagnostic] = []
        self.note = ""
        self._colour = TEXT
        self._age = self._lasts = 0.0

    def tell(self, note: str, colour: Colour = TEXT) -> None:
        """Shows a note for as long as it takes to read."""
        self.note, self._colour, self._age, self._lasts = note, colour, 0.0, 1.6 + len(note) * 0.05

    def update(self, seconds: float) -> None:
        """Lets time pass."""
        self._age += seconds
        if self._age > self._lasts:
            self.note = ""

    def draw(self, painter: Painter, note_at_top: bool) -> None:
        """Draws them at the foot of the stage, unless a game needs that for play."""
        floor = HEIGHT - 12.0
        if self.faults:
            draw_fault(painter, Rect(150, floor - _PANEL_HEIGHT, WIDTH - 300, _PANEL_HEIGHT), self.faults)
            floor -= _PANEL_HEIGHT + 10
        if self.note:
            lines = wrapped(self.note, "bold", 17, 740, 3)
            width, height = max(width_of(line, "bold", 17) for line in lines) + 44, 22 * len(lines) + 20
            top = (10 if note_at_top else floor - height) + 24 * (1 - overshoot(self._age / 0.25))
            rect, alpha = Rect((WIDTH - width) / 2, top, width, height), clamp((self._lasts - self._age) * 4)
            slab(painter, rect, PANEL, 20, alpha)
            paragraph(painter, self.note, Rect(270, top + 9, 740, 66), 17, self._colour, alpha=alpha, face="bold")


def draw_fault(painter: Painter, rect: Rect, faults: list[Diagnostic]) -> None:
    """The first fault, with its line and the place in it underlined."""
    fault, left, width = faults[0], rect.left + 64, rect.width - 88
    slab(painter, rect, PANEL, alpha=0.96)
    rounded(painter, rect, DANGER, 16, line=3)
    painter.put(painter.sprite("@warning", 30), rect.left + 34, rect.top + 31, colour=DANGER)
    text(painter, fault.message[:1].upper() + fault.message[1:], left, rect.top + 30, 19, TEXT, "bold", "left", width)
    more = f"   and {len(faults) - 1} more: see tumblebox check" if len(faults) > 1 else ""
    place = f"{'/'.join(Path(fault.file).parts[-3:])}, line {fault.line}, column {fault.column}{more}"
    text(painter, place, left, rect.top + 56, 15, MUTED, align="left", width=width)
    line, start, span = fault.excerpt()
    if line:
        rounded(painter, Rect(left - 10, rect.top + 72, width + 10, 36), INK, 8)
        before, marked = width_of(line[:start], "text", 17), width_of(line[start : start + span], "text", 17)
        if before + marked < width:
            rounded(painter, Rect(left + before - 3, rect.top + 77, max(marked, 6) + 6, 26), DANGER, 6, 0.45)
        text(painter, line, left, rect.top + 90, 17, align="left", width=width - 10)
    text(painter, fault.hint, left, rect.top + 126, 17, ACCENT, "bold", "left", width)

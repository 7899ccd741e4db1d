"""What the shell tells the player over any screen: passing notes, and faults in content."""

from engine.art.lettering import fitted_lines, width_of
from engine.art.palette import PANEL, TEXT, Colour
from engine.core.words import Phrase, translated
from engine.packs.diagnostics import Diagnostic
from engine.shell.render.easing import clamp, overshoot
from engine.shell.render.layout import HEIGHT, STAGE, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, readable, slab
from engine.shell.widgets.fault_panel import PANEL_HEIGHT, draw_faults

_SECONDS_TO_NOTICE = 1.6
_SECONDS_A_LETTER = 0.05
_SLIDE_SECONDS = 0.25
_SLIDE_DISTANCE = 24
_FADE_SECONDS = 0.25

_FOOT = HEIGHT - 12
_GAP = 10
_TEXT_SIZE = 17
_MOST_TEXT_AREA = 740 * 88
"""That of four wide lines. In a narrower room, a note may have more."""
_SIDE_PADDING = 22
_TOP_PADDING = 10


class Notices:
    """A note fades by itself. Faults stay until they are mended."""

    def __init__(self) -> None:
        self.faults: list[Diagnostic] = []
        self.note = ""
        self._colour = TEXT
        self._age = 0.0
        self._lasts = 0.0
        self._gives_way = False

    def tell(self, note: str, colour: Colour = TEXT, *, gives_way: bool = False) -> None:
        """Shows a note for as long as it takes to read. A Phrase is translated as it is drawn."""
        self.note = note
        self._colour = colour
        self._age = 0.0
        self._lasts = _SECONDS_TO_NOTICE + len(note) * _SECONDS_A_LETTER
        self._gives_way = gives_way

    def give_way(self) -> None:
        """Drops the note, if it is one that should not lie over a card."""
        if self._gives_way:
            self.note = ""

    def update(self, seconds: float) -> None:
        """Lets time pass."""
        self._age += seconds
        if self._age > self._lasts:
            self.note = ""

    def draw(self, painter: Painter, *, room: Rect) -> None:
        """Draws the faults at the foot of the stage, and the note in its room. A long one grows towards the middle."""
        foot = _FOOT
        if self.faults:
            draw_faults(painter, self.faults, top=foot - PANEL_HEIGHT)
            foot -= PANEL_HEIGHT + _GAP
        if not self.note:
            return
        note = translated(self.note) if isinstance(self.note, Phrase) else self.note
        text_width = room.width - 2 * _SIDE_PADDING
        most_height = _MOST_TEXT_AREA / text_width
        fitted = fitted_lines(note, "bold", readable(painter, _TEXT_SIZE), text_width, most_height)
        width = max(width_of(line, "bold", fitted.size) for line in fitted.lines) + 2 * _SIDE_PADDING
        height = fitted.height + 2 * _TOP_PADDING
        resting_top = room.top if room.y < STAGE.y else min(foot, room.bottom) - height
        top = resting_top + _SLIDE_DISTANCE * (1 - overshoot(self._age / _SLIDE_SECONDS))
        alpha = clamp((self._lasts - self._age) / _FADE_SECONDS)
        slab(painter, Rect(room.x - width / 2, top, width, height), PANEL, radius=20, alpha=alpha)
        box = Rect(room.left + _SIDE_PADDING, top + _TOP_PADDING - 1, text_width, most_height)
        paragraph(painter, note, box, size=_TEXT_SIZE, colour=self._colour, alpha=alpha, face="bold")

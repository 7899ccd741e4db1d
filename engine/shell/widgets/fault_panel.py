"""A fault in content, drawn for the player: its message, its line with the place marked, and the fix."""

from collections.abc import Sequence
from pathlib import Path

from engine.art.lettering import shortened, width_of
from engine.art.palette import ACCENT, DANGER, INK, MUTED, PANEL
from engine.core.words import as_a_sentence, tr
from engine.packs.diagnostics import Diagnostic
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text

PANEL_HEIGHT = 150
_PANEL = Rect(left=150, top=0, width=WIDTH - 300, height=PANEL_HEIGHT)
_ICON_X = _PANEL.left + 34
_TEXT_LEFT = _PANEL.left + 64
_TEXT_WIDTH = _PANEL.width - 88
_SOURCE_SIZE = 17
_SOURCE_PADDING = 10
_MARK_PADDING = 3
_NARROWEST_MARK = 6
_FOLDERS_SHOWN = 2

# Down from the top of the panel.
_MESSAGE_DROP = 30
_PLACE_DROP = 56
_SOURCE_DROP = 90
_HINT_DROP = 126


def draw_faults(painter: Painter, faults: Sequence[Diagnostic], *, top: float) -> None:
    """The first fault, and how many more there are."""
    fault = faults[0]
    panel = _PANEL._replace(top=top)
    slab(painter, panel, PANEL, alpha=0.96)
    rounded(painter, panel, DANGER, radius=16, line=3)
    painter.put(painter.sprite("@warning", 30), _ICON_X, top + _MESSAGE_DROP + 1, colour=DANGER)

    message = as_a_sentence(fault.message)
    file = "/".join(Path(fault.file).parts[-_FOLDERS_SHOWN - 1 :])
    place = tr("{file}, line {line}, column {column}", file=file, line=str(fault.line), column=str(fault.column))
    if len(faults) > 1:
        place += "   " + tr("and {count} more: see tumblebox check", count=len(faults) - 1)
    text(painter, message, _TEXT_LEFT, top + _MESSAGE_DROP, size=19, face="bold", align="left", width=_TEXT_WIDTH)
    text(painter, place, _TEXT_LEFT, top + _PLACE_DROP, size=15, colour=MUTED, align="left", width=_TEXT_WIDTH)
    _draw_source(painter, fault, y=top + _SOURCE_DROP)
    hint_y = top + _HINT_DROP
    text(painter, fault.hint, _TEXT_LEFT, hint_y, size=17, colour=ACCENT, face="bold", align="left", width=_TEXT_WIDTH)


def _draw_source(painter: Painter, fault: Diagnostic, *, y: float) -> None:
    line, start, span = fault.excerpt()
    if not line:
        return
    box = Rect(left=_TEXT_LEFT - _SOURCE_PADDING, top=y - 18, width=_TEXT_WIDTH + _SOURCE_PADDING, height=36)
    rounded(painter, box, INK, radius=8)
    before = width_of(line[:start], "text", _SOURCE_SIZE)
    marked = width_of(line[start : start + span], "text", _SOURCE_SIZE)
    if before + marked < _TEXT_WIDTH:
        mark = Rect(left=_TEXT_LEFT + before, top=y - 10, width=max(marked, _NARROWEST_MARK), height=20)
        rounded(painter, mark.grown(_MARK_PADDING), DANGER, radius=6, alpha=0.45)
    # It is cut, and never set smaller, so that the mark stays under its letters.
    line = shortened(line, "text", _SOURCE_SIZE, _TEXT_WIDTH - _SOURCE_PADDING)
    text(painter, line, _TEXT_LEFT, y, size=_SOURCE_SIZE, align="left")

"""The one table of which type of definition has which canvas."""

from collections.abc import Callable
from typing import Any

from editor.canvases.brood import BroodCanvas
from editor.canvases.canvas import Canvas
from editor.canvases.falldown import FalldownCanvas
from editor.canvases.linx import LinxCanvas
from editor.canvases.monsters import MonstersCanvas
from editor.canvases.paddletail import PaddletailCanvas, PatternCanvas
from editor.canvases.pen import Pen
from editor.canvases.picture import PictureCanvas
from editor.model.subject import Subject

CANVASES: dict[tuple[str, str], Callable[[Subject, Pen], Canvas[Any]]] = {
    ("linx", "level"): LinxCanvas,
    ("monsters", "level"): MonstersCanvas,
    ("falldown", "level"): FalldownCanvas,
    ("paddletail", "level"): PaddletailCanvas,
    ("paddletail", "terrain"): PatternCanvas,
    ("brood", "level"): BroodCanvas,
}


def canvas_for(subject: Subject, pen: Pen) -> Canvas[Any]:
    """A definition's canvas. Raises TooFaulty if its board cannot be read."""
    name = subject.key.name
    return CANVASES.get((name.game, name.type), PictureCanvas)(subject, pen)

"""The one table of which type of definition has which canvas.

Each canvas is imported when it is first wanted, as it brings its game's rules, and the editor starts sooner without.
"""

from collections.abc import Callable
from typing import Any

from editor.canvases.canvas import Canvas
from editor.canvases.pen import Pen
from editor.canvases.picture import PictureCanvas
from editor.model.subject import Subject
from engine.packs.names import Key


def _linx(subject: Subject, pen: Pen) -> Canvas[Any]:
    from editor.canvases.linx import LinxCanvas

    return LinxCanvas(subject, pen)


def _monsters(subject: Subject, pen: Pen) -> Canvas[Any]:
    from editor.canvases.monsters import MonstersCanvas

    return MonstersCanvas(subject, pen)


def _falldown(subject: Subject, pen: Pen) -> Canvas[Any]:
    from editor.canvases.falldown import FalldownCanvas

    return FalldownCanvas(subject, pen)


def _paddletail(subject: Subject, pen: Pen) -> Canvas[Any]:
    from editor.canvases.paddletail import PaddletailCanvas

    return PaddletailCanvas(subject, pen)


def _terrain_pattern(subject: Subject, pen: Pen) -> Canvas[Any]:
    from editor.canvases.paddletail import PatternCanvas

    return PatternCanvas(subject, pen)


def _brood(subject: Subject, pen: Pen) -> Canvas[Any]:
    from editor.canvases.brood import BroodCanvas

    return BroodCanvas(subject, pen)


CANVASES: dict[tuple[str, str], Callable[[Subject, Pen], Canvas[Any]]] = {
    ("linx", "level"): _linx,
    ("monsters", "level"): _monsters,
    ("falldown", "level"): _falldown,
    ("paddletail", "level"): _paddletail,
    ("paddletail", "terrain"): _terrain_pattern,
    ("brood", "level"): _brood,
}


def has_board(key: Key) -> bool:
    """Whether a definition has a canvas to work on, rather than a picture."""
    return (key.name.game, key.name.type) in CANVASES


def canvas_for(subject: Subject, pen: Pen) -> Canvas[Any]:
    """A definition's canvas. Raises TooFaulty if its board cannot be read."""
    name = subject.key.name
    return CANVASES.get((name.game, name.type), PictureCanvas)(subject, pen)

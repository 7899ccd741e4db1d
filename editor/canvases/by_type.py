"""The one table of which type of definition has which canvas.

Each canvas is imported when it is first wanted, as it brings its game's rules, and the editor starts sooner without.
"""

from collections.abc import Callable
from typing import Any

from editor.canvases.canvas import Canvas, Easel
from engine.packs.names import Key


def _linx(easel: Easel) -> Canvas[Any]:
    from editor.canvases.linx import LinxCanvas

    return LinxCanvas(easel)


def _monsters(easel: Easel) -> Canvas[Any]:
    from editor.canvases.monsters import MonstersCanvas

    return MonstersCanvas(easel)


def _falldown(easel: Easel) -> Canvas[Any]:
    from editor.canvases.falldown import FalldownCanvas

    return FalldownCanvas(easel)


def _paddletail(easel: Easel) -> Canvas[Any]:
    from editor.canvases.paddletail import PaddletailCanvas

    return PaddletailCanvas(easel)


def _terrain_pattern(easel: Easel) -> Canvas[Any]:
    from editor.canvases.paddletail import PatternCanvas

    return PatternCanvas(easel)


def _brood(easel: Easel) -> Canvas[Any]:
    from editor.canvases.brood import BroodCanvas

    return BroodCanvas(easel)


CANVASES: dict[tuple[str, str], Callable[[Easel], Canvas[Any]]] = {
    ("linx", "level"): _linx,
    ("monsters", "level"): _monsters,
    ("falldown", "level"): _falldown,
    ("paddletail", "level"): _paddletail,
    ("paddletail", "terrain"): _terrain_pattern,
    ("brood", "level"): _brood,
}


def has_board(key: Key) -> bool:
    """Whether a definition has a canvas to work on."""
    return (key.name.game, key.name.type) in CANVASES


def canvas_for(easel: Easel) -> Canvas[Any]:
    """A definition's canvas. Raises TooFaulty if its board cannot be read."""
    name = easel.subject.key.name
    return CANVASES[name.game, name.type](easel)

"""The tiles that lie still. They are baked into a backdrop, of which only what has changed is painted again."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from engine.games.paddletail.rules.state import Tile
from engine.shell.render.layout import STAGE, Point, Rect

_MARGIN = 16
"""Badges do not shrink as far as tiles do."""


class StillBoard(NamedTuple):
    """What a backdrop of the tiles shows."""

    looks: Hashable
    """All else that decides how it is drawn."""
    tiles: tuple[Tile | None, ...]
    """By cell. One that is moving is None."""
    has_badges: bool
    """A tile's badges stand in a row, which may be of any length."""

    def changed_since(self, last: Hashable, middles: Sequence[Point], tile_size: float) -> Rect:
        """The part of the stage in which it differs from another backdrop."""
        if not isinstance(last, StillBoard) or last.looks != self.looks:
            return STAGE
        changed = [at for at, old, new in zip(middles, last.tiles, self.tiles, strict=True) if old != new]
        across, down = zip(*changed, strict=True)
        reach = tile_size + _MARGIN
        left = 0 if self.has_badges else max(0, min(across) - reach)
        right = min(STAGE.right, max(across) + reach)
        top = max(0, min(down) - reach)
        bottom = min(STAGE.bottom, max(down) + reach)
        return Rect(left, top, width=right - left, height=bottom - top)

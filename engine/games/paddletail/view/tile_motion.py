"""Where each tile lies on the stage, and where it is at a moment of a click."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, floor

from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.events import Dealt, Fell, Gathered, Turned
from engine.games.paddletail.rules.state import Tile
from engine.shell.render.easing import clamp, lerp, renewed, smooth, there_and_back
from engine.shell.render.layout import Point, Rect

Beat = Turned | Gathered | Fell | Dealt
"""The events that take time."""

ROOM = Rect(left=318, top=104, width=644, height=562)
_LARGEST_TILE = 112
_SMALLEST_TILE = 2
_POINTER_REACH = 0.68
"""In tile widths from a tile's middle."""

_TURN_SECONDS = 0.26
_GATHER_SECONDS = 0.36
_DEAL_SECONDS = 1.0
_ROW_SECONDS = 0.26
"""A falling tile's time over one row, which is long enough for a glimpse of it."""
_SLOW_ROWS = 6
"""A deeper fall takes no longer than one of this many rows."""
_SETTLE_SECONDS = 0.12

_NEIGHBOUR_LAG = 0.2
"""How much of a turn a clicked tile makes before its neighbours start."""
_GATHER_SWELL = 0.16

# These are in rows fallen, but for the bounce's height, which is in tile widths.
_TURN_STARTS = 0.1
_TURN_LASTS = 0.6
_BOUNCE_LASTS = 0.45
_BOUNCE_HEIGHT = 0.07


@dataclass(slots=True)
class Placed:
    """A moving tile as it is to be drawn."""

    tile: Tile | None
    at: Point
    turns: float = 0.0
    scale: float = 1.0


class TileMotion:
    """Turns a beat, and how much of it has played, into places."""

    def __init__(self, board: Board) -> None:
        self._tiling = board.tiling
        width, height = board.tiling.extent
        self.size = max(_SMALLEST_TILE, int(min(_LARGEST_TILE, ROOM.width / width, ROOM.height / height)))
        """A tile's width."""
        self._stage_middle = (ROOM.x, ROOM.y)
        self.middles = [self._middle(*board.tiling.place(cell)) for cell in board.cells]
        """The middle of each cell."""

    def cell_at(self, at: Point) -> int | None:
        """The cell at a point."""
        nearest = min(range(len(self.middles)), key=lambda cell: dist(self.middles[cell], at))
        return nearest if dist(self.middles[nearest], at) < self.size * _POINTER_REACH else None

    def seconds_of(self, beat: Beat) -> float:
        """How long a beat lasts."""
        match beat:
            case Turned():
                return _TURN_SECONDS
            case Gathered():
                return _GATHER_SECONDS
            case Fell():
                return _ROW_SECONDS * min(_SLOW_ROWS, self._deepest(beat)) + _SETTLE_SECONDS
            case Dealt():
                return _DEAL_SECONDS

    def moving(self, shown: Sequence[Tile | None], beat: Beat | None, share: float) -> dict[int, Placed]:
        """The tiles that are not at rest, by cell."""
        match beat:
            case Turned():
                return self._turning(shown, beat, share)
            case Gathered():
                return {cell: self._gathering(shown[cell], cell, share) for cell in beat.cells}
            case Fell():
                fallen = share * (self._deepest(beat) + _SETTLE_SECONDS / _ROW_SECONDS)
                return {cell: self._falling(beat.after[cell], cell, row, fallen) for cell, row in beat.came.items()}
            case Dealt():
                tiles = beat.after if share > 0.5 else shown
                return {cell: Placed(tiles[cell], at, scale=renewed(share)) for cell, at in enumerate(self.middles)}
            case None:
                return {}

    def _middle(self, row: int, column: int) -> Point:
        across, down = self._tiling.middle(row, column)
        x, y = self._stage_middle
        return x + across * self.size, y + down * self.size

    def _deepest(self, fell: Fell) -> int:
        """The most rows that any tile falls."""
        columns = self._tiling.columns
        return max(cell // columns - row for cell, row in fell.came.items())

    def _turning(self, shown: Sequence[Tile | None], beat: Turned, share: float) -> dict[int, Placed]:
        turning = {}
        for order, cell in enumerate(beat.tiles):
            lag = _NEIGHBOUR_LAG if order else 0.0
            turning[cell] = Placed(shown[cell], self.middles[cell], turns=smooth((1 + _NEIGHBOUR_LAG) * share - lag))
        return turning

    def _gathering(self, tile: Tile | None, cell: int, share: float) -> Placed:
        """It swells. One that lies face down, in a hole's row, turns up in the first half."""
        turns = 0 if tile and tile.up else smooth(2 * share)
        return Placed(tile, self.middles[cell], turns, scale=1 + _GATHER_SWELL * there_and_back(share))

    def _falling(self, landed: Tile, cell: int, from_row: int, fallen: float) -> Placed:
        """A tile, when one that is still falling would have fallen so many rows. A new one grows, and does not turn."""
        to_row, column = self._tiling.place(cell)
        rows = to_row - from_row
        done = min(rows, fallen)
        whole_rows = floor(done)
        part = done - whole_rows
        x, y = self._middle(from_row + whole_rows, column)
        next_x, next_y = self._middle(from_row + whole_rows + 1, column)
        bounce = _BOUNCE_HEIGHT * self.size * there_and_back((fallen - rows) / _BOUNCE_LASTS)
        at = (lerp(x, next_x, smooth(part)), lerp(y, next_y, part * part) - bounce)
        if from_row < 0:
            return Placed(landed, at, scale=clamp(from_row + done + 1))
        turns_made = whole_rows + smooth((part - _TURN_STARTS) / _TURN_LASTS)
        return Placed(landed, at, turns=turns_made - rows)

"""Where each tile lies on the stage, and where it is at a moment of a click."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, floor

from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.events import Changed, Dealt, Fell, Gathered, Shifted, Turned
from engine.games.paddletail.rules.state import GAP, NOTHING, Tile
from engine.games.paddletail.view.beats import Beat, Cues
from engine.shell.render.easing import clamp, lerp, renewed, smooth, there_and_back
from engine.shell.render.layout import Point, Rect
from schemas.paddletail_language import RESOURCE

_LARGEST_TILE = 112
_SMALLEST_TILE = 2
_POINTER_REACH = 0.68
"""In tile widths from a tile's middle."""

_TURN_SECONDS = 0.26
_GATHER_SECONDS = 0.36
_DEAL_SECONDS = 1.0
_CHANGE_SECONDS = 0.4
_SHIFT_SECONDS = 0.36
_ROW_SECONDS = 0.26
"""A falling tile's time over one row, which is long enough for a glimpse of it."""
_SLOW_ROWS = 6
"""A deeper fall takes no longer than one of this many rows."""
_SETTLE_SECONDS = 0.12

_NEIGHBOUR_LAG = 0.2
"""How much of a turn a clicked tile makes before its neighbours start."""
_GATHER_SWELL = 0.16
_HOP_HEIGHT = 0.12
"""In tile widths, for each that a piece travels beyond the first."""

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
    lift: float = 0.0
    """The higher is drawn over the lower."""


class TileMotion:
    """Turns a beat, and how much of it has played, into places."""

    def __init__(self, board: Board, room: Rect) -> None:
        self._tiling = board.tiling
        width, height = board.tiling.extent
        self.size = max(_SMALLEST_TILE, int(min(_LARGEST_TILE, room.width / width, room.height / height)))
        """A tile's width."""
        self._stage_middle = (room.x, room.y)
        self.middles = [self._middle(*board.tiling.place(cell)) for cell in board.cells]
        """The middle of each cell."""

    def cell_at(self, at: Point) -> int | None:
        """The cell at a point."""
        nearest = min(range(len(self.middles)), key=lambda cell: dist(self.middles[cell], at))
        return nearest if dist(self.middles[nearest], at) < self.size * _POINTER_REACH else None

    def on_stage(self, point: Point) -> Point:
        """Where a point of the rules' geometry is drawn."""
        across, down = point
        x, y = self.middles[0]
        return x + across * self.size, y + down * self.size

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
            case Changed():
                return _CHANGE_SECONDS
            case Shifted():
                return _SHIFT_SECONDS
            case Cues():
                return 0.0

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
            case Changed() | Shifted() if beat.layer == RESOURCE:
                return {cell: Placed(tile.holding(NOTHING), self.middles[cell]) for cell, tile in beat.tiles.items()}
            case Changed() | Shifted():
                return self._changing(shown, beat, share)
        return {}

    def loose_pieces(self, shown: Sequence[Tile | None], beat: Beat | None, share: float) -> list[Placed]:
        """The resources that come, go or move without their tiles, where they can be seen."""
        if not (isinstance(beat, Changed | Shifted) and beat.layer == RESOURCE):
            return []
        came = beat.came if isinstance(beat, Shifted) else {}
        pieces = []
        for cell, placed in self._changing(shown, beat, share).items():
            source = shown[came.get(cell, cell)]
            is_in_sight = beat.tiles[cell].up or (source is not None and source.up)
            if is_in_sight and placed.tile and placed.tile.resource != NOTHING:
                pieces.append(placed)
        return pieces

    def _changing(self, shown: Sequence[Tile | None], beat: Changed | Shifted, share: float) -> dict[int, Placed]:
        if isinstance(beat, Shifted):
            return {cell: self._sliding(beat.tiles[cell], start, cell, share) for cell, start in beat.came.items()}
        return {cell: self._renewing(shown[cell], tile, cell, share) for cell, tile in beat.tiles.items()}

    def _renewing(self, old: Tile | None, new: Tile, cell: int, share: float) -> Placed:
        """The old one shrinks away, and the new one grows. Either has the whole beat if there is no other."""
        if new == GAP:
            share /= 2
        elif old is None or old == GAP:
            share = (1 + share) / 2
        return Placed(new if share > 0.5 else old, self.middles[cell], scale=renewed(share))

    def _sliding(self, tile: Tile, start: int, end: int, share: float) -> Placed:
        """One that goes further than next door hops over those between."""
        x, y = self.middles[start]
        end_x, end_y = self.middles[end]
        beyond_next_door = max(0.0, dist((x, y), (end_x, end_y)) - self.size)
        hop = _HOP_HEIGHT * beyond_next_door * there_and_back(share)
        return Placed(tile, (lerp(x, end_x, smooth(share)), lerp(y, end_y, smooth(share)) - hop), lift=hop)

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

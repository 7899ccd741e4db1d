"""Where pieces are while rules change the board, or monsters pour along lines that leap."""

from collections.abc import Iterator
from math import dist, floor
from typing import NamedTuple

from engine.core.grids import SIDES
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.events import Changed, Slide, Snapshot, Traffic
from engine.shell.render.easing import clamp, fallen, lerp, overshoot, smooth, there_and_back
from engine.shell.render.layout import Point

_HOP_SWELL = 0.3
"""A piece that passes over others grows by this much."""
_POP_SWELL = 0.22
_POP_PACE = 1.3
_POP_SHRINKS_FROM = 0.6
_APPEARS_FROM = 0.35
_TRAVEL_SHARE = 0.6
"""Of a change in which pieces both travel, and come or go."""
_NO_TRAFFIC = Traffic({}, [])


class Sighting(NamedTuple):
    """A piece of a snapshot, and where it is to be drawn."""

    snapshot: Snapshot
    cell: int
    at: Point
    scale: float = 1.0
    is_going: bool = False


def popped(share: float) -> float:
    """The size of a piece that swells, and then shrinks away."""
    swell = _POP_SWELL * there_and_back(share * _POP_PACE)
    return 1 + swell - smooth((share - _POP_SHRINKS_FROM) / (1 - _POP_SHRINKS_FROM))


def travels(beat: Changed) -> bool:
    """Whether any piece goes from one cell to another."""
    return any(
        origin not in (None, cell)
        for origins, gone in beat.traffic.values()
        for origin, cell in (*gone, *((origin, cell) for cell, origin in origins.items()))
    )


def comes_or_goes(beat: Changed) -> bool:
    """Whether any piece appears or vanishes."""
    return any(gone or None in origins.values() for origins, gone in beat.traffic.values())


class LayerMotion:
    """Turns a beat, and how much of it has played, into places."""

    def __init__(self, board: Board, middles: list[Point], size: int) -> None:
        self._board = board
        self._middles = middles
        self._size = size

    def changing(self, before: Snapshot, beat: Changed, share: float, layer: str) -> list[Sighting]:
        """Every cell of a layer, and what is leaving it. Pieces travel first, and then come and go."""
        origins, gone = beat.traffic.get(layer, _NO_TRAFFIC)
        travelled = smooth(share)
        if travels(beat) and comes_or_goes(beat):
            travelled = smooth(share / _TRAVEL_SHARE)
            share = clamp((share - _TRAVEL_SHARE) / (1 - _TRAVEL_SHARE))
        after = beat.after
        resting = [Sighting(after, cell, self._middles[cell]) for cell in self._board.open_cells if cell not in origins]
        changing = []
        for origin, last in gone:
            at, scale = self.on_the_way(origin, last, travelled)
            changing.append(Sighting(before, origin, at, scale * popped(share), is_going=share > 0))
        for cell, start in origins.items():
            if start is None:
                grown = overshoot((share - _APPEARS_FROM) / (1 - _APPEARS_FROM))
                changing.append(Sighting(after, cell, self._middles[cell], grown))
            else:
                changing.append(Sighting(after, cell, *self.on_the_way(start, cell, travelled)))
        return resting + sorted(changing, key=lambda sighting: sighting.scale)

    def pouring(self, after: Snapshot, slides: list[Slide], side: str | None, share: float) -> Iterator[Sighting]:
        """The monsters that move, or come in."""
        for line, start, end in slides:
            if side is None and start < 0:
                yield Sighting(after, line[end], self._middles[line[end]], overshoot(share))
                continue
            along = min(end, lerp(start, end, fallen(share, end - start)))
            at, scale = self._coming_in(line[0], side, -along) if side and along < 0 else self._along(line, along, side)
            yield Sighting(after, line[end], at, scale)

    def on_the_way(self, start: int, end: int, gone: float) -> tuple[Point, float]:
        """The place and size of a piece that has gone this share of the way between two cells."""
        is_a_leap = dist(self._board.places[start], self._board.places[end]) > 1
        scale = 1 + _HOP_SWELL * there_and_back(gone) if is_a_leap else 1
        return self._between(start, end, gone), scale

    def _coming_in(self, first: int, side: str, cells_to_go: float) -> tuple[Point, float]:
        """At the frame, a new monster slides out from behind it. Further in, it grows out of nothing."""
        step = SIDES[side]
        x, y = self._middles[first]
        grid = self._board.grid
        if first + grid.steps[side] in grid.shows:
            return (x, y), clamp(1 - cells_to_go)
        distance = cells_to_go * self._size
        return (x + step.across * distance, y + step.down * distance), 1

    def _along(self, line: list[int], along: float, side: str | None) -> tuple[Point, float]:
        """Where a line leaps aside or back, a monster shrinks into one cell and grows out of the next."""
        passed = floor(along)
        here = line[passed]
        part = along - passed
        if not part:
            return self._middles[here], 1
        ahead = line[passed + 1]
        if self._is_in_sight(here, ahead, side):
            return self._between(here, ahead, part), 1
        return self._middles[ahead if part > 0.5 else here], abs(1 - 2 * part)

    def _is_in_sight(self, here: int, ahead: int, side: str | None) -> bool:
        row, column = self._board.places[here]
        to_row, to_column = self._board.places[ahead]
        down = row - to_row
        across = column - to_column
        distance = abs(down) + abs(across)
        is_downstream = side is not None and (down / distance, across / distance) == SIDES[side]
        return is_downstream or max(abs(down), abs(across)) == 1

    def _between(self, start: int, end: int, share: float) -> Point:
        x, y = self._middles[start]
        to_x, to_y = self._middles[end]
        return lerp(x, to_x, share), lerp(y, to_y, share)

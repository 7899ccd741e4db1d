"""Where each monster is at a moment of a move."""

from dataclasses import dataclass
from math import dist

from engine.core.grids import SIDES, Step
from engine.games.monsters.rules.bit_grid import BitGrid
from engine.games.monsters.rules.events import Cleared, Dealt, Event, Moved, Refilled, Snapshot
from engine.shell.render.easing import fallen, lerp, overshoot, renewed, smooth, there_and_back
from engine.shell.render.layout import Point
from engine.shell.render.square_grid import Squares

_REFUSED_REACH = 0.55
"""How much of its way a move goes before it comes back."""
_HOP_SWELL = 0.3
"""A monster that passes over others grows by this much."""
_POP_SWELL = 0.22
_POP_PACE = 1.3
_POP_SHRINKS_FROM = 0.6


@dataclass(slots=True)
class Placed:
    """A monster as it is to be drawn."""

    kind: int
    ticks_left: int | None
    """Nothing, for one that is not yet in the frame."""
    at: Point
    scale: float = 1.0
    pose: str = ""


class MonsterMotion:
    """Turns a beat, and how much of it has played, into places."""

    def __init__(self, grid: BitGrid, squares: Squares) -> None:
        self._grid = grid
        self._size = squares.size
        self.middles = [squares.middle(*grid.place(index)) for index in range(grid.size)]
        """The middle of each cell."""

    def monsters(self, shown: Snapshot, beat: Event | None, share: float, *, next_kind: int) -> list[Placed]:
        """All of them, in the order of drawing: those at rest, and then those that move, the largest last."""
        moving: dict[int, Placed] = {}
        match beat:
            case Moved():
                moving = self._moving(shown, beat, share, next_kind)
            case Cleared():
                moving = self._popping(shown, beat, share)
            case Refilled():
                shown = beat.after
                moving = self._arriving(beat, share)
            case Dealt():
                dealt = beat.after if share > 0.5 else shown
                moving = {index: self._placed(dealt, index, scale=renewed(share)) for index in self._grid.visible}
        resting = [
            Placed(shown.kinds[index], shown.lives[index] - shown.clock, self.middles[index])
            for index in self._grid.visible
            if index not in moving
        ]
        return resting + sorted(moving.values(), key=lambda monster: monster.scale)

    def _placed(self, snapshot: Snapshot, index: int, *, scale: float = 1.0, pose: str = "") -> Placed:
        """The monster of a cell, in that cell."""
        ticks_left = snapshot.lives[index] - snapshot.clock if index in self._grid.shows else None
        return Placed(snapshot.kinds[index], ticks_left, self.middles[index], scale, pose)

    def _moving(self, shown: Snapshot, beat: Moved, share: float, next_kind: int) -> dict[int, Placed]:
        gone = smooth(share) if beat.after else _REFUSED_REACH * there_and_back(share)
        moving = {}
        for source, target in beat.flows:
            monster = self._on_its_way(shown, source, target, gone)
            is_new = source not in self._grid.shows and not self._grid.has_ring
            if is_new:
                monster.kind = beat.after.kinds[target] if beat.after else next_kind
            moving[source] = monster
        for _, target in beat.flows:
            if target not in moving:  # The last monster of a shift leaves the way that the line goes.
                moving[target] = self._displaced(self._placed(shown, target), SIDES[beat.out], self._size * gone)
        return moving

    def _on_its_way(self, shown: Snapshot, source: int, target: int, gone: float) -> Placed:
        monster = self._placed(shown, source)
        x, y = self.middles[source]
        to_x, to_y = self.middles[target]
        monster.at = (lerp(x, to_x, gone), lerp(y, to_y, gone))
        if dist(self._grid.place(source), self._grid.place(target)) > 1:
            monster.scale += _HOP_SWELL * there_and_back(gone)
        return monster

    def _popping(self, shown: Snapshot, beat: Cleared, share: float) -> dict[int, Placed]:
        swell = _POP_SWELL * there_and_back(share * _POP_PACE)
        shrink = smooth((share - _POP_SHRINKS_FROM) / (1 - _POP_SHRINKS_FROM))
        return {index: self._placed(shown, index, scale=1 + swell - shrink, pose="happy") for index in beat.cells}

    def _arriving(self, beat: Refilled, share: float) -> dict[int, Placed]:
        if beat.side is None:
            return {index: self._placed(beat.after, index, scale=overshoot(share)) for index in beat.came}
        arriving = {}
        for index, cells in beat.came.items():
            to_go = cells * self._size * (1 - fallen(share, cells))
            arriving[index] = self._displaced(self._placed(beat.after, index), SIDES[beat.side], to_go)
        return arriving

    @staticmethod
    def _displaced(monster: Placed, towards: Step, distance: float) -> Placed:
        x, y = monster.at
        monster.at = (x + towards.across * distance, y + towards.down * distance)
        return monster

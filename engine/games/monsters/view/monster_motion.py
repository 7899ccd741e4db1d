"""Where each monster is at a moment of a move."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from engine.core.grids import SIDES, Step
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.events import Changed, Cleared, Dealt, Moved, Poured, Refilled, Snapshot
from engine.games.monsters.rules.state import Token
from engine.games.monsters.view.layer_motion import LayerMotion, Sighting, popped
from engine.shell.render.easing import fallen, overshoot, renewed, smooth, there_and_back
from engine.shell.render.layout import Point
from engine.shell.render.square_grid import Squares
from schemas.monsters_language import CELL, MONSTER, SPECIAL

_REFUSED_REACH = 0.55
"""How much of its way a move goes before it comes back."""


@dataclass(slots=True)
class Placed:
    """A monster as it is to be drawn."""

    kind: int
    ticks_left: int | None
    """Nothing, for one that is not yet in the frame."""
    at: Point
    scale: float = 1.0
    pose: str = ""
    own: tuple[int, ...] = ()
    special: Token | None = None


class PlacedToken(NamedTuple):
    """A kind of cell, or a special that is apart from its monster, as it is to be drawn."""

    token: Token
    at: Point
    scale: float = 1.0


class MonsterMotion:
    """Turns a beat, and how much of it has played, into places."""

    def __init__(self, board: Board, squares: Squares) -> None:
        grid = board.grid
        self._open_cells = board.open_cells
        self._grid = grid
        self._size = squares.size
        self.middles = [squares.middle(*grid.place(index)) for index in range(grid.size)]
        """The middle of each cell."""
        self._layers = LayerMotion(board, self.middles, squares.size)

    def monsters(self, shown: Snapshot, beat: object, share: float, *, next_kind: int) -> list[Placed]:
        """All of them, in the order of drawing: those at rest, and then those that move, the largest last."""
        moving: dict[int, Placed] = {}
        match beat:
            case Changed():
                return self._changing(shown, beat, share)
            case Poured():
                return self._pouring(beat, share)
            case Moved():
                moving = self._moving(shown, beat, share, next_kind)
            case Cleared():
                moving = self._popping(shown, beat, share)
            case Refilled():
                shown = beat.after
                moving = self._arriving(beat, share)
            case Dealt():
                dealt = beat.after if share > 0.5 else shown
                moving = {index: self._placed(dealt, index, scale=renewed(share)) for index in self._open_cells}
        return self._resting(shown, moving) + sorted(moving.values(), key=lambda monster: monster.scale)

    def cells(self, shown: Snapshot, beat: object, share: float) -> list[PlacedToken]:
        """The cells that have kinds."""
        if not isinstance(beat, Changed):
            return [PlacedToken(token, at) for token, at in zip(shown.cells, self.middles, strict=False) if token]
        sightings = self._layers.changing(shown, beat, share, CELL) if any(shown.cells + beat.after.cells) else []
        return [PlacedToken(token, one.at, one.scale) for one in sightings if (token := one.snapshot.cells[one.cell])]

    def loose_specials(self, shown: Snapshot, beat: object, share: float) -> list[PlacedToken]:
        """While rules change the board, specials come, go and move by themselves."""
        if not isinstance(beat, Changed) or not any(shown.specials + beat.after.specials):
            return []
        sightings = self._layers.changing(shown, beat, share, SPECIAL)
        return [
            PlacedToken(token, one.at, one.scale) for one in sightings if (token := one.snapshot.specials[one.cell])
        ]

    def _resting(self, shown: Snapshot, moving: Container[int]) -> list[Placed]:
        cells = [index for index in self._open_cells if index not in moving]
        if shown.own:
            return [self._placed(shown, index) for index in cells if shown.kinds[index] >= 0]
        return [Placed(shown.kinds[index], shown.lives[index] - shown.clock, self.middles[index]) for index in cells]

    def _changing(self, shown: Snapshot, beat: Changed, share: float) -> list[Placed]:
        sightings = self._layers.changing(shown, beat, share, MONSTER)
        monsters = [self._sighted(one) for one in sightings if one.snapshot.kinds[one.cell] >= 0]
        for monster in monsters:
            monster.special = None
        return monsters

    def _pouring(self, beat: Poured, share: float) -> list[Placed]:
        """Those that move come first, so that they pass behind those that stay."""
        sightings = self._layers.pouring(beat.after, beat.slides, beat.side, share)
        moving = {one.cell: self._sighted(one) for one in sightings}
        return [*moving.values(), *self._resting(beat.after, moving)]

    def _sighted(self, one: Sighting) -> Placed:
        monster = self._placed(one.snapshot, one.cell, scale=one.scale, pose="happy" if one.is_going else "")
        monster.at = one.at
        return monster

    def _placed(self, snapshot: Snapshot, index: int, *, scale: float = 1.0, pose: str = "") -> Placed:
        """The monster of a cell, in that cell."""
        ticks_left = snapshot.lives[index] - snapshot.clock if index in self._grid.shows else None
        monster = Placed(snapshot.kinds[index], ticks_left, self.middles[index], scale, pose)
        if snapshot.own:
            monster.own = snapshot.own[index]
            monster.special = snapshot.specials[index]
        return monster

    def _moving(self, shown: Snapshot, beat: Moved, share: float, next_kind: int) -> dict[int, Placed]:
        gone = smooth(share) if beat.after else _REFUSED_REACH * there_and_back(share)
        moving = {}
        for source, target in beat.flows:
            monster = self._placed(shown, source)
            monster.at, monster.scale = self._layers.on_the_way(source, target, gone)
            is_new = source not in self._grid.shows and not self._grid.has_ring
            if is_new:
                monster.kind = beat.after.kinds[target] if beat.after else next_kind
            moving[source] = monster
        for _, target in beat.flows:
            if target not in moving:  # The last monster of a shift leaves the way that the line goes.
                moving[target] = self._displaced(self._placed(shown, target), SIDES[beat.out], self._size * gone)
                if target + self._grid.steps[beat.out] in self._grid.shows:
                    moving[target].scale = 1 - gone  # Something that stays is between it and the frame.
        return moving

    def _popping(self, shown: Snapshot, beat: Cleared, share: float) -> dict[int, Placed]:
        scale = popped(share)
        return {index: self._placed(shown, index, scale=scale, pose="happy") for index in beat.cells}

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

"""Putting a recipe's pieces on a floor, where they matter, with a safe way left to the hole and to every prize."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from engine.core.grids import Cell
from engine.core.streams import Stream
from engine.games.falldown.rules.mazes import SIDES, Floor
from schemas import falldown
from schemas.falldown_playtest import Placing

_ROOM_TO_LAND = 1
"""Nothing that is in the way comes within this many cells of where the ball lands."""


class Placer:
    """Places the pieces of one floor, and may open some of its walls."""

    def __init__(self, floor: Floor, kinds: Mapping[str, falldown.Piece], stream: Stream, *, start: Cell) -> None:
        self._floor = floor
        self._kinds = kinds
        self._stream = stream
        self._start = start
        self.placed: dict[Cell, str] = {}
        self._barred: list[Cell] = []
        """The cells that a player should never have to enter."""
        self._needed = [floor.hole]
        self._may_carve = True
        """Once a gate stands, another opening might lead round it."""

    def place(self, placing: Placing, count: int) -> None:
        """Places so many, as far as there is room."""
        if placing.opened_by:
            self._gates(placing, count)
            return
        for _ in range(count):
            kind = self._stream.choice(placing.kind)
            match placing.where:
                case "route":
                    self._run_along_route(placing)
                case "short-cuts":
                    self._on_a_short_cut(kind)
                case "overshoots":
                    self._beyond_a_turn(kind)
                case "dead-ends":
                    self._in_one_of(self._asides(), kind)
                case "both-ends":
                    self._at_both_ends(kind)
                case "off-route":
                    self._in_one_of(self._off_route(), kind)
                case "anywhere":
                    self._in_one_of(self._free(self._steps_from(self._start)), kind)

    def _run_along_route(self, placing: Placing) -> None:
        onward = dict(pairwise(self._route()))
        cell = next(iter(self._free(onward)), None)
        for _ in range(placing.run):
            if cell is None or not self._is_free(cell):
                break
            if fitting := [kind for kind in placing.kind if self._carries(kind, cell, onward[cell])]:
                self.placed[cell] = self._stream.choice(fitting)
            cell = onward[cell]

    def _gates(self, placing: Placing, count: int) -> None:
        """Each is on every way to the hole, and what opens them is before them all."""
        route = self._route()
        later_half = self._free(route[len(route) // 2 :])
        gates = [cell for cell in later_half if self._floor.hole not in self._steps_from(self._start, cell)][:count]
        if not gates:
            return
        before = self._steps_from(self._start, min(gates, key=route.index))
        if for_the_key := [cell for cell in self._asides() if cell in before]:
            self._put(for_the_key[0], placing.opened_by[0])
            self.placed |= {gate: self._stream.choice(placing.kind) for gate in gates}
            self._may_carve = False

    def _on_a_short_cut(self, kind: str) -> None:
        route = self._route()
        for cell in self._free(route):
            if self._is_clear_of_start(cell) and (self._can_bar(cell) or self._open_way_round(cell, len(route) - 1)):
                self._bar(cell, kind)
                return

    def _open_way_round(self, cell: Cell, steps_through: int) -> bool:
        """Takes away the wall that gives the shortest way round a cell which is no shorter than the way through."""
        floor = self._floor
        before = self._steps_from(self._start, cell)
        beyond = self._steps_from(floor.hole, cell)
        ways_round = [
            (before[near] + 1 + beyond[far], near, side)
            for near in before
            for side, far in floor.neighbours(near)
            if far in beyond and far != floor.hole and before[near] + 1 + beyond[far] >= steps_through
        ]
        reaches_all = all(needed in before or needed in beyond for needed in self._needed)
        if not (ways_round and reaches_all and self._may_carve) or floor.hole in before:
            return False
        _, near, side = min(ways_round)
        floor.carve(near, side)
        return True

    def _beyond_a_turn(self, kind: str) -> None:
        """Where a wall would stop the ball, it is opened if there is no other place."""
        floor = self._floor
        route = self._route()
        beyond: dict[Cell, tuple[Cell, int]] = {}
        for (from_row, from_col), turn in pairwise(route[:-1]):
            row, col = turn
            for side, other in floor.neighbours(turn):
                if SIDES[side] == (row - from_row, col - from_col) and other not in route:
                    beyond[other] = (turn, side)
        for cell in sorted(self._free(beyond), key=lambda cell: not floor.is_open(*beyond[cell])):
            can_be_entered = floor.is_open(*beyond[cell]) or self._may_carve
            if can_be_entered and self._is_clear_of_start(cell) and self._can_bar(cell):
                floor.carve(*beyond[cell])
                self._bar(cell, kind)
                return

    def _at_both_ends(self, kind: str) -> None:
        dead_ends = [cell for cell in self._off_route() if self._floor.exits(cell) == 1]
        if len(dead_ends) > 1:
            early = min(dead_ends, key=self._steps_from(self._start).__getitem__)
            dead_ends.remove(early)
            late = min(dead_ends, key=self._floor.distances(self._floor.hole).__getitem__)
            self._put(early, kind)
            self._put(late, kind)

    def _in_one_of(self, cells: list[Cell], kind: str) -> None:
        """In the first that will do."""
        piece = self._kinds[kind]
        is_solid = isinstance(piece, falldown.Thing) and piece.can_be_solid
        for cell in cells:
            if not is_solid:
                self._put(cell, kind)
                return
            if self._is_clear_of_start(cell) and self._can_bar(cell):
                self._bar(cell, kind)
                return

    def _put(self, cell: Cell, kind: str) -> None:
        self.placed[cell] = kind
        self._needed.append(cell)

    def _bar(self, cell: Cell, kind: str) -> None:
        self.placed[cell] = kind
        self._barred.append(cell)

    def _can_bar(self, cell: Cell) -> bool:
        reached = self._steps_from(self._start, cell)
        return all(needed in reached for needed in self._needed)

    def _carries(self, kind: str, cell: Cell, onward: Cell) -> bool:
        """Whether a kind pushes from a cell to the next, if it pushes at all."""
        piece = self._kinds[kind]
        if not isinstance(piece, falldown.Tile) or not any(piece.push):
            return True
        down, across = piece.push
        return down * (onward[0] - cell[0]) + across * (onward[1] - cell[1]) > 0

    def _asides(self) -> list[Cell]:
        """The free dead ends within reach. With none, any cells that need not be passed."""
        cells = self._off_route()
        dead_ends = [cell for cell in cells if self._floor.exits(cell) == 1]
        return dead_ends or [cell for cell in cells if self._can_bar(cell)]

    def _off_route(self) -> list[Cell]:
        route = self._route()
        return [cell for cell in self._free(self._steps_from(self._start)) if cell not in route]

    def _free(self, cells: Collection[Cell]) -> list[Cell]:
        """In a random order."""
        return self._stream.shuffled([cell for cell in cells if self._is_free(cell)])

    def _is_free(self, cell: Cell) -> bool:
        return cell not in self.placed and cell not in (self._start, self._floor.hole)

    def _is_clear_of_start(self, cell: Cell) -> bool:
        return abs(cell[0] - self._start[0]) + abs(cell[1] - self._start[1]) > _ROOM_TO_LAND

    def _route(self) -> list[Cell]:
        """The shortest safe way from the start to the hole."""
        return self._floor.way_from(self._start, self._steps_from(self._floor.hole))

    def _steps_from(self, origin: Cell, *also_barred: Cell) -> dict[Cell, int]:
        stop_at = None if origin == self._floor.hole else self._floor.hole
        return self._floor.distances(origin, stop_at=stop_at, barred={*self._barred, *also_barred})

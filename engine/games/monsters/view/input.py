"""Choosing a move by pointer or keys. Spots are the cells, and the ring round them where arrows stand."""

from collections.abc import Callable, Iterable
from functools import cached_property

from engine.core.grids import Cell, Step
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.move_patterns import CLICK, Move, SwapBack, beside

_ASIDE_COUNTS = 2
"""In a step of the cursor, how many spots ahead are as far as one to the side."""


class MovePicker:
    """Every move but a rotation is a first spot and then a second. What is offered comes from the grid's moves."""

    def __init__(self, board: Board, make_move: Callable[[str], None], *, is_legal: Callable[[Move], object]) -> None:
        self.grid = board.grid
        self.verb = board.verb
        self._make_move = make_move
        self._has_clicks = board.has_clicks
        self._is_legal = is_legal
        self.picked: Cell | None = None
        self.cursor: Cell | None = None
        self.clockwise = True

    @cached_property
    def offers(self) -> dict[Cell, dict[Cell, Move]]:
        """For each spot that can be picked, the second spots and their moves."""
        offers: dict[Cell, dict[Cell, Move]] = {}
        for move in self.grid.moves():
            first, second = self.spots_of(move)
            offers.setdefault(first, {})[second] = move
            if self.verb == "swap":
                offers.setdefault(second, {})[first] = SwapBack(*move)
        return offers

    @property
    def second_spots(self) -> dict[Cell, Move]:
        """The spots that would finish a move, once one is picked."""
        return self.offers[self.picked] if self.picked else {}

    @property
    def proposal(self) -> Move | None:
        """The move that a click would make."""
        if self.cursor is None:
            return None
        if self._has_clicks and not self.picked and self.grid.holds(self.cursor):
            click = Move(CLICK, self.cursor)
            if self._is_legal(click):
                return click
        if self.verb == "rotate":
            return self.offers.get(self.cursor, {}).get(_turning_spot(self.cursor, clockwise=self.clockwise))
        return self.second_spots.get(self.cursor)

    def spots_of(self, move: Move) -> tuple[Cell, Cell]:
        """The two spots that make a move."""
        verb, side, out = move.way
        if move.way == CLICK:
            return move.anchor, move.anchor
        if verb == "rotate":
            return move.anchor, _turning_spot(move.anchor, clockwise=side == "cw")
        if verb == "swap":
            return move.anchor, beside(move.anchor, side)
        if verb == "push":
            return move.anchor, self._arrow_spot(side, move.anchor)
        return self._arrow_spot(side, move.anchor), self._arrow_spot(out, move.anchor)

    def choose(self) -> bool:
        """A click, or Space. Says whether something was picked."""
        if move := self.proposal:
            self._make_move(str(move))
            self.picked = None
        elif self.cursor in self.offers and self.cursor != self.picked:
            self.picked = self.cursor
        else:
            self.picked = None
        return self.picked is not None

    def drag_to(self, spot: Cell) -> None:
        """While dragging a monster, the cursor goes to the second spot in the direction of the pointer."""
        if not self.picked or self.verb == "shift" or spot == self.picked or spot in self.second_spots:
            return
        down, across = _offset(self.picked, spot)
        direction = Step(0, across) if abs(across) > abs(down) else Step(down, 0)
        self.cursor = _nearest_towards(self.picked, direction, self.second_spots) or spot

    def step(self, direction: Step) -> None:
        """An arrow key. With a monster picked it chooses a side, and a swap is then made at once."""
        if self.cursor is None or (self.cursor not in self.offers and not self.picked):
            self.cursor = min(self.offers, key=self._distance_from_middle)
        elif self.picked:
            start = self.cursor if self.verb == "shift" else self.picked
            self.cursor = _nearest_towards(start, direction, self.second_spots) or self.cursor
            if self.verb == "swap" and self.proposal:
                self.choose()
        else:
            self.cursor = _nearest_towards(self.cursor, direction, self.offers) or self.cursor

    def _arrow_spot(self, side: str, cell: Cell) -> Cell:
        """The spot on a side, in line with a cell."""
        row, column = cell
        spots = {
            "north": (-1, column),
            "east": (row, self.grid.columns),
            "south": (self.grid.rows, column),
            "west": (row, -1),
        }
        return spots[side]

    def _distance_from_middle(self, spot: Cell) -> float:
        row, column = spot
        return abs(row - self.grid.rows / 2) + abs(column - self.grid.columns / 2)


def _turning_spot(centre: Cell, *, clockwise: bool) -> Cell:
    """The spot that stands for a way of turning."""
    return beside(centre, "east" if clockwise else "west")


def _offset(start: Cell, end: Cell) -> Step:
    row, column = start
    end_row, end_column = end
    return Step(end_row - row, end_column - column)


def _nearest_towards(start: Cell, direction: Step, spots: Iterable[Cell]) -> Cell | None:
    distances = {}
    for spot in spots:
        down, across = _offset(start, spot)
        ahead = down * direction.down + across * direction.across
        aside = abs(down * direction.across + across * direction.down)
        if ahead > 0:
            distances[spot] = ahead + _ASIDE_COUNTS * aside
    return min(distances, key=distances.__getitem__, default=None)

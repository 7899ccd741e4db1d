"""The player's hand in Monsters. Spots are the cells, and the ring round them where arrows stand."""

from collections.abc import Callable
from functools import cached_property

from engine.games.monsters.rules.bit_grid import Frame
from engine.games.monsters.rules.move_patterns import SIDES, Cell, Move


class Hand:
    """Every move but a rotation is a first spot and then a second. What is offered comes from the frame's moves."""

    def __init__(self, frame: Frame, verb: str, move: Callable[[str], None]) -> None:
        self.frame, self.verb, self._move = frame, verb, move
        self.picked: Cell | None = None
        self.cursor: Cell | None = None
        self.clockwise = True

    @cached_property
    def offers(self) -> dict[Cell, dict[Cell, Move]]:
        """For each spot that can be picked, the second spots and their moves."""
        offers: dict[Cell, dict[Cell, Move]] = {}
        for move in self.frame.moves():
            first, second = self.spots_of(move)
            offers.setdefault(first, {})[second] = move
            if self.verb == "swap":
                offers.setdefault(second, {})[first] = move
        return offers

    def spots_of(self, move: Move) -> tuple[Cell, Cell]:
        """The two spots that make a move."""
        (verb, side, out), (row, column) = move
        if verb == "rotate":
            return (row, column), (row, column + (1 if side == "cw" else -1))
        if verb == "swap":
            return (row, column), (row + SIDES[side][0], column + SIDES[side][1])
        return (
            (self.arrow(side, move.anchor), self.arrow(out, move.anchor))
            if out
            else (move.anchor, self.arrow(side, move.anchor))
        )

    def arrow(self, side: str, cell: Cell) -> Cell:
        """The spot on a side, in line with a cell."""
        spots = {"north": (-1, cell[1]), "south": (self.frame.rows, cell[1]), "west": (cell[0], -1)}
        return spots.get(side, (cell[0], self.frame.columns))

    @property
    def seconds(self) -> dict[Cell, Move]:
        """The lit spots."""
        return self.offers[self.picked] if self.picked else {}

    @property
    def proposal(self) -> Move | None:
        """The move that a click would make."""
        if self.cursor is None:
            return None
        row, column = self.cursor
        if self.verb == "rotate":
            return self.offers.get(self.cursor, {}).get((row, column + (1 if self.clockwise else -1)))
        return self.seconds.get(self.cursor)

    def choose(self) -> bool:
        """A click, or Space. Says whether something was picked."""
        if move := self.proposal:
            self._move(str(move))
            self.picked = None
        else:
            self.picked = self.cursor if self.cursor in self.offers and self.cursor != self.picked else None
        return self.picked is not None

    def drag_to(self, spot: Cell) -> None:
        """While dragging a monster, the cursor goes to the lit spot in the direction of the pointer."""
        if self.picked and spot != self.picked and spot not in self.seconds and self.verb != "shift":
            down, across = spot[0] - self.picked[0], spot[1] - self.picked[1]
            self.cursor = (
                self._towards(self.picked, self.seconds, *((across, 0) if abs(across) > abs(down) else (0, down)))
                or spot
            )

    def step(self, across: int, down: int) -> None:
        """An arrow key. With a monster picked it chooses a side, and a swap is then made at once."""
        if self.cursor is None or (self.cursor not in self.offers and not self.picked):
            self.cursor = min(
                self.offers, key=lambda spot: abs(2 * spot[0] - self.frame.rows) + abs(2 * spot[1] - self.frame.columns)
            )
        elif self.picked:
            start = self.cursor if self.verb == "shift" else self.picked
            self.cursor = self._towards(start, self.seconds, across, down) or self.cursor
            if self.verb == "swap" and self.proposal:
                self.choose()
        else:
            self.cursor = self._towards(self.cursor, self.offers, across, down) or self.cursor

    def _towards(
        self, start: Cell, spots: dict[Cell, Move] | dict[Cell, dict[Cell, Move]], across: int, down: int
    ) -> Cell | None:
        def ahead(spot: Cell) -> int:
            return (spot[0] - start[0]) * down + (spot[1] - start[1]) * across

        def aside(spot: Cell) -> int:
            return abs((spot[0] - start[0]) * across + (spot[1] - start[1]) * down)

        return min(
            (spot for spot in spots if ahead(spot) > 0), key=lambda spot: ahead(spot) + 2 * aside(spot), default=None
        )

"""Picking a bird up and flying it: by dragging, by two clicks, or with keys."""

from typing import Protocol

from engine.core.grids import Step
from engine.core.words import phrase
from engine.games.brood.rules.flights import is_a_leap, legal, move_text
from engine.games.brood.rules.positions import NOWHERE, AnyPosition
from engine.games.brood.view.layout import BoardLayout
from engine.shell.render.layout import Point
from schemas.rules.language import NONE


class Listener(Protocol):
    """Who is told what the player does."""

    @property
    def position(self) -> AnyPosition:
        """The position after every move so far, whatever is still being shown."""

    def ask_for(self, move: str) -> None:
        """The player asks for a move, legal or not."""

    def refuse(self, reason: str) -> None:
        """What the player asks for is no move at all."""

    def balk(self, bird: int) -> None:
        """A bird cannot fly where it was sent."""

    def chose(self, cell: int) -> None:
        """The player has chosen a cell, other than to fly there."""


class BirdInput:
    """The cursor, and the bird that is picked up."""

    def __init__(self, layout: BoardLayout, listener: Listener) -> None:
        self._layout = layout
        self._board = layout.board
        self._listener = listener
        first_bird = listener.position.birds[0]
        self.cursor = max(0, first_bird.cell)
        self.by_keys = False
        """Whether keys moved the cursor last."""
        self.pointer: Point = (0, 0)
        self.picked: int | None = None
        self.dragging = False
        self._drops_on_release = False

    def point(self, at: Point) -> None:
        """The pointer moves."""
        self.pointer = at
        self.by_keys = False
        if (cell := self._layout.cell_at(at)) != NOWHERE:
            self.cursor = cell

    def press(self) -> None:
        """The button goes down on the cursor's cell."""
        before = self.picked
        self._choose()
        self.dragging = self.picked is not None
        self._drops_on_release = self.picked == before

    def release(self, at: Point) -> None:
        """The button comes up. That ends a drag, or a second click puts the bird down."""
        if not self.dragging or self.picked is None:
            return
        cell = self._layout.cell_at(at)
        perch = self._listener.position.birds[self.picked].cell
        if cell not in (NOWHERE, perch):
            self._fly(self.picked, cell)
        elif self._drops_on_release or cell == NOWHERE:
            self.picked = None

    def step(self, step: Step) -> None:
        """A key moves the cursor, which stops at the edge."""
        self.by_keys = True
        if (cell := self._board.along(self.cursor, step, 1)) != NOWHERE:
            self.cursor = cell

    def confirm(self) -> None:
        """A key chooses the cursor's cell. On the picked bird, it puts it down."""
        self.by_keys = True
        before = self.picked
        self._choose()
        if self.picked == before:
            self.picked = None

    def pick_next_bird(self) -> None:
        """A key goes round the birds that are on the board."""
        birds = self._listener.position.birds
        first = 0 if self.picked is None else self.picked + 1
        cells = [bird.cell for bird in birds[first:] + birds[:first] if bird.cell != NOWHERE]
        if cells:
            self.by_keys = True
            self.cursor = cells[0]
            self._choose()

    def put_down(self) -> None:
        """Lets go of any bird."""
        self.picked = None
        self.dragging = False

    def _choose(self) -> None:
        birds = self._listener.position.birds
        perched = next((number for number, bird in enumerate(birds) if bird.cell == self.cursor), None)
        if self.picked is not None and perched is None and self._fly(self.picked, self.cursor):
            return
        self.picked = perched
        self._listener.chose(self.cursor)

    def _fly(self, number: int, target: int) -> bool:
        """Asks for a flight, and says whether it is legal."""
        position = self._listener.position
        self.picked = None
        is_legal = (number, target) in legal(self._board, position)
        bird = position.birds[number]
        if bird.cell == NOWHERE:
            return False
        direction, _ = self._board.geometry.way(bird.cell, target)
        if direction != NONE or is_a_leap(self._board, position, (number, target)):
            self._listener.ask_for(move_text(self._board, position, (number, target)))
        elif self._board.birds[bird.kind].leaps:
            self._listener.refuse(phrase("this bird has no leap to there"))
        else:
            self._listener.refuse(phrase("birds fly only in straight lines"))
        if not is_legal:
            self._listener.balk(number)
        return is_legal

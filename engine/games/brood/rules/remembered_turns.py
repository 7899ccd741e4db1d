"""Sparing the solver turns that it has already played, in a level with no rules but classic ones.

There, only the flier and the birds that sit on eggs act, and only on the cells that the turn touches. Any other
bird matters only if it stands on one of those. So a turn goes the same way whatever the rest of the board holds.
"""

from typing import NamedTuple

from engine.games.brood.rules.board import Board
from engine.games.brood.rules.positions import NOBODY, Bird, Flight, Position, Stack
from engine.games.brood.rules.turn import Turn

_MOST_BYTES = 16 * 2**20
"""All is forgotten when about this much is held."""
_OUTCOME_BYTES = 700
_PIECE_BYTES = 150
_MOST_VARIANTS = 6


class _Outcome(NamedTuple):
    touched: int
    """A mask of the cells whose eggs it looked at, and of those where a chick tried to hatch."""
    found: list[tuple[int, Stack | None]]
    """The eggs that it looked at, by cell."""
    left: list[tuple[int, Stack]]
    """Those that it changed, as it left them."""
    birds: list[tuple[int, Bird]]
    """Those that took part, by number, as it left them."""
    chicks: list[Bird]
    hatched: int
    is_lost: bool


_Sitters = tuple[tuple[int, Bird, Stack], ...]
_Outcomes = dict[tuple[Flight, Bird | None, Stack | None], list[_Outcome]]
"""By the move, its bird, and the eggs that it lands on: the last few, which differ in what lay nearby."""


class RememberedTurns:
    """Gives what follows each move from the position that it was last set to."""

    def __init__(self, board: Board) -> None:
        self._turn = Turn(board)
        self._known: dict[_Sitters, _Outcomes] = {}
        self._bytes_held = 0

    def set_to(self, position: Position, *, idle: int) -> None:
        """`idle` is a mask of the cells that hold birds and no eggs."""
        if self._bytes_held > _MOST_BYTES:
            self._known.clear()
            self._bytes_held = 0
        nests = dict(position.nests)
        sitters = tuple([(n, bird, nests[bird.cell]) for n, bird in enumerate(position.birds) if bird.cell in nests])
        if sitters not in self._known:
            self._known[sitters] = {}
            self._bytes_held += _OUTCOME_BYTES + _PIECE_BYTES * len(sitters)
        self._outcomes = self._known[sitters]
        self._position = position
        self._nests = nests
        self._idle = idle

    def after(self, flight: Flight) -> Position | None:
        """The position after a legal move, or None if it loses. The solver spends much of its time here."""
        birds, nests, hatched = self._position
        number, target = flight
        flier = None if number == NOBODY else birds[number]
        idle = self._idle & ~(1 << flier.cell) if flier else self._idle
        outcome = self._outcome(flight, flier, idle, landed_on=self._nests.get(target))
        if outcome.is_lost:
            return None
        flock = [*birds, *outcome.chicks]
        for number, bird in outcome.birds:
            flock[number] = bird
        if outcome.left:
            stacks = self._nests.copy()
            for cell, stack in outcome.left:
                if stack:
                    stacks[cell] = stack
                else:
                    del stacks[cell]
            nests = tuple(sorted(stacks.items()))
        return Position(tuple(flock), nests, hatched + outcome.hatched)

    def _outcome(self, flight: Flight, flier: Bird | None, idle: int, *, landed_on: Stack | None) -> _Outcome:
        nests = self._nests
        variants = self._outcomes.setdefault((flight, flier, landed_on), [])
        for outcome in variants:
            for cell, stack in outcome.found:
                if nests.get(cell) != stack:
                    break
            else:
                if not outcome.touched & idle:
                    return outcome
        outcome = self._play(flight)
        if not outcome.touched & idle:
            variants.insert(0, outcome)
            del variants[_MOST_VARIANTS:]
        return outcome

    def _play(self, flight: Flight) -> _Outcome:
        turn = self._turn
        before = self._position
        turn.play(before, flight)
        touched = 0
        found = []
        left = []
        for cell in turn.cradles:
            touched |= 1 << cell
        for cell, eggs in turn.stacks.items():
            touched |= 1 << cell
            found.append((cell, self._nests.get(cell)))
            if (stack := turn.as_stack(eggs)) != self._nests.get(cell, ()):
                left.append((cell, stack))
            self._bytes_held += _PIECE_BYTES * (1 + len(stack))
        self._bytes_held += _OUTCOME_BYTES + _PIECE_BYTES * len(turn.bird_tokens)
        return _Outcome(
            touched,
            found,
            left,
            birds=[(number, turn.birds[number]) for number in turn.bird_tokens],
            chicks=turn.birds[len(before.birds) :],
            hatched=turn.hatched - before.hatched,
            is_lost=turn.rules.verdict == "lost",
        )

"""The rules of Pebbles."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.core.errors import IllegalMove
from engine.core.game import Game, Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_move, read_whole
from engine.core.units import MOVES
from schemas import pebbles
from schemas.faults import Fault


@dataclass
class State:
    """A game between two moves."""

    left: int
    moves: int = 0


class Taken(NamedTuple):
    """Its one event: some pebbles went."""

    pebbles: int


class Pebbles(Game[State, int, Taken]):
    """A move is how many pebbles to take."""

    state_type = State

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.spec = level.spec_as(pebbles.Level)

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        spec = level.spec_as(pebbles.Level)
        if spec.handful >= spec.heap:
            yield Fault("one handful takes the whole heap", hint="make the heap larger", at=("heap",), warning=True)

    def start(self, seed: int) -> State:
        return State(left=self.spec.heap)

    def parse(self, text: str) -> int:
        _, [count] = read_move(text, {"take": "N"})
        return read_whole(count)

    def apply(self, state: State, move: int) -> list[Taken]:
        if not 1 <= move <= self.most(state):
            raise IllegalMove(f"take from 1 to {self.most(state)}")
        state.left -= move
        state.moves += 1
        return [Taken(move)]

    def most(self, state: State) -> int:
        """The largest move that is legal."""
        return min(self.spec.handful, state.left)

    def status(self, state: State) -> Status:
        return "playing" if state.left else "won"

    def score(self, state: State) -> int:
        return state.moves

    def describe(self, state: State) -> dict[str, Any]:
        return {"left": state.left}

    def outcome(self, state: State) -> Outcome:
        return Outcome(
            figure=state.moves, unit=MOVES.words, unit_id=MOVES.id, stars=3, headline="All gone!", lower_is_better=True
        )

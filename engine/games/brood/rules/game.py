"""The rules of Brood, as the engine sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.core.errors import IllegalMove
from engine.core.game import Event, Game, Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_choice, read_move, read_whole
from engine.games.brood.rules.board import FACINGS, STEPS, Board, Position
from engine.games.brood.rules.checks import faults_in
from engine.games.brood.rules.flights import WAIT, legal, move_text, objection
from engine.games.brood.rules.solver import finish, search
from engine.games.brood.rules.turn import Beat, take_turn
from schemas import brood
from schemas.faults import Fault

_FORMS = {"fly": "BIRD DIRECTION DISTANCE", "wait": ""}
_QUICK_SEARCH = 20_000
"""How many positions are spent on grading a level that does not give its fewest moves."""


class Move(NamedTuple):
    """A flight, read."""

    bird: int
    direction: str
    distance: int


@dataclass(slots=True)
class State:
    """A game of Brood between two turns."""

    position: Position
    moves: int = 0
    status: Status = "playing"
    reason: str = ""


class Brood(Game[State, Move | None]):
    """Birds fly in straight lines, and sit on eggs until they hatch."""

    state_type = State

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        state = State(self.board.start)
        self._judge(state, "")
        return state

    def parse(self, text: str) -> Move | None:
        verb, words = read_move(text, _FORMS)
        if verb == "wait":
            return None
        direction = next((name for name in STEPS if name.replace("-", "") == words[1]), words[1])
        return Move(read_whole(words[0]), read_choice(direction, STEPS, "direction"), read_whole(words[2]))

    def apply(self, state: State, move: Move | None) -> Sequence[Event]:
        board, flight = self.board, WAIT
        if move is None and not board.spec.allow_wait:
            raise IllegalMove("there is no passing in this level: a bird must fly")
        if move is not None:
            if reason := objection(board, state.position, *move):
                raise IllegalMove(reason)
            down, across = STEPS[move.direction]
            cell = state.position.birds[move.bird].cell
            flight = move.bird, board.offset(cell, down * move.distance, across * move.distance)
        beats: list[Beat] = []
        state.position, lost = take_turn(board, state.position, flight, beats)
        state.moves += 1
        self._judge(state, lost)
        return beats

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.position.hatched

    def copy(self, state: State) -> State:
        return replace(state)

    def describe(self, state: State) -> dict[str, Any]:
        board, label, position = self.board, self.level.label, state.position
        birds = [
            {
                "kind": label(brood.Bird, board.bird_refs[kind]),
                "at": list(board.place(cell)) if cell >= 0 else None,
                "facing": FACINGS[facing],
            }
            for kind, cell, facing in position.birds
        ]
        eggs = [
            {"kind": label(brood.Egg, board.egg_refs[kind]), "at": list(board.place(cell)), "turns": turns}
            for cell, stack in position.nests
            for kind, turns in stack
        ]
        moves = [move_text(board, position, flight) for flight in legal(board, position) if state.status == "playing"]
        return {"birds": birds, "eggs": eggs, "hatched": position.hatched, "legal": moves}

    def outcome(self, state: State) -> Outcome:
        board = self.board
        details = [("Hatched", f"{state.position.hatched} of {board.goal}")]
        if state.status != "won":
            return Outcome(state.moves, "moves", 0, state.reason, True, counts=False, details=tuple(details))
        fewest = board.spec.fewest
        if fewest is None:
            found = finish(search(board, board.start, state.moves, _QUICK_SEARCH), float("inf"))
            fewest = len(found.moves) if found and found.moves else None
        details += [("Fewest possible", str(min(fewest, state.moves)))] if fewest else []
        over = state.moves - (fewest or state.moves - 1)
        stars, headline = (3, "Fewest moves!") if over <= 0 else (2 if over == 1 else 1, "Hatched!")
        return Outcome(state.moves, "moves", stars, headline, True, details=tuple(details))

    def unproven(self, state: State) -> str:
        fewest = self.board.spec.fewest
        if state.status == "won" and fewest not in (None, state.moves):
            return f"it says fewest = {fewest}, but a shortest win takes {state.moves}"
        return super().unproven(state)

    def moves_left(self, state: State) -> int | None:
        """How many more moves the level allows, if it sets a limit."""
        limit = self.board.spec.max_moves
        return None if limit is None else limit - state.moves

    def _judge(self, state: State, lost: str) -> None:
        if not lost and state.position.hatched >= self.board.goal:
            state.status = "won"
        elif lost or self.moves_left(state) == 0 or not legal(self.board, state.position):
            state.status = "lost"
            state.reason = lost or ("Out of moves" if self.moves_left(state) == 0 else "No bird can fly")


GAME = Brood

"""The rules of Brood, as the engine sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.core.errors import IllegalMove
from engine.core.game import Game, Outcome, Status
from engine.core.grids import STEPS
from engine.core.level import Level
from engine.core.moves import read_choice, read_move, read_whole
from engine.core.units import MOVES
from engine.games.brood.rules.board import FACINGS, NOWHERE, Board, Position
from engine.games.brood.rules.checks import faults_in
from engine.games.brood.rules.flights import WAIT, Flight, Move, flight_of, legal, move_text, objection
from engine.games.brood.rules.grading import Grader
from engine.games.brood.rules.idle_effects import idle_effects
from engine.games.brood.rules.turn import Beat, take_turn
from schemas import brood
from schemas.base import Definition
from schemas.faults import Fault

_FORMS = {"fly": "BIRD DIRECTION DISTANCE", "wait": ""}
_WITHOUT_HYPHENS = {name.replace("-", ""): name for name in STEPS}


@dataclass(slots=True)
class State:
    """A game of Brood between two turns."""

    position: Position
    moves: int = 0
    status: Status = "playing"
    reason: str = ""
    """Why it was lost."""


class Brood(Game[State, Move | None, Beat]):
    """Birds fly in straight lines, and sit on eggs until they hatch. The move None is to wait."""

    state_type = State

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        self._grader = Grader(self.board)

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    @classmethod
    def doubts_about(cls, definition: Definition) -> Iterable[Fault]:
        return idle_effects(definition) if isinstance(definition, brood.Piece) else ()

    def start(self, seed: int) -> State:
        state = State(self.board.start)
        self._judge(state, lost="")
        return state

    def parse(self, text: str) -> Move | None:
        verb, words = read_move(text, _FORMS)
        if verb == "wait":
            return None
        bird, direction, distance = words
        return Move(
            bird=read_whole(bird),
            direction=read_choice(_WITHOUT_HYPHENS.get(direction, direction), STEPS, "direction"),
            distance=read_whole(distance),
        )

    def apply(self, state: State, move: Move | None) -> Sequence[Beat]:
        flight = self._legal_flight(state.position, move)
        beats: list[Beat] = []
        state.position, lost = take_turn(self.board, state.position, flight, beats)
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
        board = self.board
        position = state.position
        birds = [
            {
                "kind": self.level.label(brood.Bird, board.bird_refs[bird.kind]),
                "at": None if bird.cell == NOWHERE else list(board.place(bird.cell)),
                "facing": FACINGS[bird.facing],
            }
            for bird in position.birds
        ]
        eggs = [
            {"kind": self.level.label(brood.Egg, board.egg_refs[kind]), "at": list(board.place(cell)), "turns": turns}
            for cell, stack in position.nests
            for kind, turns in stack
        ]
        flights = legal(board, position) if state.status == "playing" else []
        moves = [move_text(board, position, flight) for flight in flights]
        return {"birds": birds, "eggs": eggs, "hatched": position.hatched, "legal": moves}

    def outcome(self, state: State) -> Outcome:
        won = state.status == "won"
        details = [("Hatched", f"{state.position.hatched} of {self.board.goal}")]
        stars = 0
        headline = state.reason
        if won:
            fewest = self._grader.fewest(state.moves)
            stars, headline = _grade(state.moves, fewest)
            if fewest is not None:
                details.append(("Fewest possible", str(min(fewest, state.moves))))
        return Outcome(
            figure=state.moves,
            unit=MOVES.words,
            unit_id=MOVES.id,
            stars=stars,
            headline=headline,
            lower_is_better=True,
            counts=won,
            details=tuple(details),
        )

    def prepare_outcome(self, state: State, *, seconds: float) -> None:
        """Does for a time the search that `outcome` needs after a win, or would need if the next move won."""
        if state.status == "won":
            self._grader.prepare(state.moves, seconds=seconds)
        elif state.status == "playing" and self._grader.may_be_needed_after(state.position):
            self._grader.prepare(state.moves + 1, seconds=seconds)

    def unproven(self, state: State) -> str:
        fewest = self.board.spec.fewest
        if state.status == "won" and fewest not in (None, state.moves):
            return f"it says fewest = {fewest}, but a shortest win takes {state.moves}"
        return super().unproven(state)

    def moves_left(self, state: State) -> int | None:
        """How many more moves the level allows, if it sets a limit."""
        limit = self.board.spec.max_moves
        return None if limit is None else limit - state.moves

    def _legal_flight(self, position: Position, move: Move | None) -> Flight:
        if move is None:
            if not self.board.spec.allow_wait:
                raise IllegalMove("there is no passing in this level: a bird must fly")
            return WAIT
        if reason := objection(self.board, position, move):
            raise IllegalMove(reason)
        return flight_of(self.board, position, move)

    def _judge(self, state: State, lost: str) -> None:
        if not lost and state.position.hatched >= self.board.goal:
            state.status = "won"
        elif reason := lost or self._dead_end(state):
            state.status = "lost"
            state.reason = reason

    def _dead_end(self, state: State) -> str:
        if self.moves_left(state) == 0:
            return "Out of moves"
        if not legal(self.board, state.position):
            return "No bird can fly"
        return ""


def _grade(moves: int, fewest: int | None) -> tuple[int, str]:
    """A win's stars and headline. Where the fewest is not known, the player has some benefit of the doubt."""
    if fewest is not None and moves <= fewest:
        return 3, "Fewest moves!"
    if fewest is None or moves == fewest + 1:
        return 2, "Hatched!"
    return 1, "Hatched!"


GAME = Brood

"""The rules of Brood, as the engine sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from engine.core.errors import IllegalMove
from engine.core.game import Outcome, Status
from engine.core.grids import STEPS
from engine.core.level import Level
from engine.core.moves import read_cell, read_choice, read_move, read_whole
from engine.core.units import MOVES
from engine.core.words import phrase
from engine.games.brood.rules.beats import Event
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.checks import faults_in
from engine.games.brood.rules.flights import Leap, Move, flight_of, has_a_move, legal, move_text, objection
from engine.games.brood.rules.grading import Grader
from engine.games.brood.rules.idle_effects import idle_effects
from engine.games.brood.rules.positions import FACINGS, NOWHERE, WAIT, AnyPosition, Flight
from engine.games.brood.rules.turn import Turn
from engine.rules import phases
from engine.rules.ruled_game import RuledGame
from schemas import brood
from schemas.base import Definition
from schemas.faults import Fault
from schemas.rules.language import NONE

_FORMS = {"fly": "BIRD DIRECTION DISTANCE", "wait": ""}
_FORMS_WITH_LEAPS = {**_FORMS, "leap": "BIRD DOWN,ACROSS"}
_WITHOUT_HYPHENS = {name.replace("-", ""): name for name in STEPS}

MOST_STARS_IF_ASSISTED = 2


@dataclass(slots=True)
class State:
    """A game of Brood between two turns."""

    position: AnyPosition
    """With counters and all else that rules keep, since a search starts from this alone."""
    moves: int = 0
    status: Status = "playing"
    reason: str = ""
    """Why it was lost."""


class Brood(RuledGame[State, Move | Leap | None, Event]):
    """Birds fly in straight lines, and sit on eggs until they hatch. The move None is to wait."""

    state_type = State

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        self.book = self.board.book
        self._grader = Grader(self.board)

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    @classmethod
    def doubts_about(cls, definition: Definition) -> Iterable[Fault]:
        return idle_effects(definition) if isinstance(definition, brood.Piece) else super().doubts_about(definition)

    @property
    def counts_hatching(self) -> bool:
        """Whether hatching enough eggs is a way to win, or a part of one."""
        return self.board.goal > 0 and self.book.own_goal_counts

    def world(self, state: State) -> Turn:
        return self.board.world(self.board.whole(state.position, moves=state.moves))

    def start(self, seed: int) -> State:
        return self.copy(self._first_state)

    def parse(self, text: str) -> Move | Leap | None:
        return _parsed(text, with_leaps=self.board.has_leaps)

    def apply(self, state: State, move: Move | Leap | None) -> Sequence[Event]:
        before = self.board.whole(state.position, moves=state.moves)
        flight = self._legal_flight(before, move)
        events: list[Event] = []
        turn = Turn(self.board, events)
        turn.play(before, flight)
        judgement = phases.judge(turn)
        state.position = turn.position()
        state.moves += 1
        self._judge(state, judgement)
        return events

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.position.hatched

    def copy(self, state: State) -> State:
        return State(state.position, state.moves, state.status, state.reason)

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
        described = {"birds": birds, "eggs": eggs, "hatched": position.hatched, "legal": moves}
        if self.book.active:
            described |= self._described_layers(state) | self.described_rules(state)
        return described

    def outcome(self, state: State) -> Outcome:
        won = state.status == "won"
        details: list[tuple[str, str]] = []
        if self.counts_hatching:
            hatched = phrase("{some} of {all}", some=state.position.hatched, all=self.world(state).goal())
            details.append((phrase("Hatched"), hatched))
        stars = 0
        headline = state.reason
        if_assisted = None
        if won:
            fewest = self._grader.fewest(state.moves)
            cheer = phrase("Hatched!") if self.counts_hatching else phrase("Solved!")
            stars, headline = _grade(state.moves, fewest, cheer=cheer)
            if_assisted = (min(stars, MOST_STARS_IF_ASSISTED), cheer)
            if fewest is not None:
                details.append((phrase("Fewest possible"), str(min(fewest, state.moves))))
        return Outcome(
            figure=state.moves,
            unit=MOVES.words,
            unit_id=MOVES.id,
            stars=stars,
            headline=headline,
            lower_is_better=True,
            counts=won,
            details=tuple(details),
            if_assisted=if_assisted,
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

    @cached_property
    def _first_state(self) -> State:
        state = State(self.board.start)
        self._judge(state, phases.judge(self.world(state), at_start=True))
        return state

    def _legal_flight(self, position: AnyPosition, move: Move | Leap | None) -> Flight:
        if move is None:
            if not self.board.spec.allow_wait:
                raise IllegalMove(phrase("there is no passing in this level: a bird must fly"))
            return WAIT
        if reason := objection(self.board, position, move):
            raise IllegalMove(reason)
        return flight_of(self.board, position, move)

    def _described_layers(self, state: State) -> dict[str, Any]:
        board = self.board
        world = self.world(state)

        def listed(layer: str, model: type[Definition]) -> list[dict[str, Any]]:
            return [
                {
                    "kind": self.level.label(model, piece.kind),
                    "at": list(board.place(piece.place)),
                    "facing": FACINGS[piece.facing],
                }
                for piece in world.pieces(layer)
                if piece.kind != NONE
            ]

        described: dict[str, Any] = {}
        if board.things:
            described["things"] = listed("thing", brood.Thing)
        if board.cell_kinds:
            described["cells"] = listed("cell", brood.CellKind)
        turf = [world.is_turf(cell) for cell in board.geometry.places()]
        if board.cell_kinds or turf != board.active:
            described["gaps"] = [list(board.place(cell)) for cell, is_turf in enumerate(turf) if not is_turf]
        return described

    def _judge(self, state: State, judgement: phases.Judgement) -> None:
        if judgement.status != "playing":
            state.status, state.reason = judgement
        elif reason := self._dead_end(state):
            state.status = "lost"
            state.reason = reason

    def _dead_end(self, state: State) -> str:
        if self.moves_left(state) == 0:
            return phrase("Out of moves")
        if not has_a_move(self.board, state.position):
            return phrase("No bird can fly")
        return ""


@lru_cache(maxsize=1024)
def _parsed(text: str, *, with_leaps: bool) -> Move | Leap | None:
    verb, words = read_move(text, _FORMS_WITH_LEAPS if with_leaps else _FORMS)
    if verb == "wait":
        return None
    if verb == "leap":
        bird, offset = words
        return Leap(read_whole(bird), *read_cell(offset))
    bird, direction, distance = words
    return Move(
        bird=read_whole(bird),
        direction=read_choice(_WITHOUT_HYPHENS.get(direction, direction), STEPS, "direction"),
        distance=read_whole(distance),
    )


def _grade(moves: int, fewest: int | None, *, cheer: str) -> tuple[int, str]:
    """A win's stars and headline. Where the fewest is not known, the player has some benefit of the doubt."""
    if fewest is not None and moves <= fewest:
        return 3, phrase("Fewest moves!")
    if fewest is None or moves == fewest + 1:
        return 2, cheer
    return 1, cheer


GAME = Brood

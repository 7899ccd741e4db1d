"""The rules of Falldown 3D, as the engine sees them."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.game import TICKS, Outcome, Status
from engine.core.level import Level
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.checks import faults_in
from engine.games.falldown.rules.events import FalldownEvent
from engine.games.falldown.rules.furnishing import furnished_floor
from engine.games.falldown.rules.keys import read_hold
from engine.games.falldown.rules.mazes import Floor, first_cell
from engine.games.falldown.rules.motion import FLOORS_AT_ONCE, drop_to_next_floor, move_ball, panel_gap
from engine.games.falldown.rules.outcomes import outcome_of
from engine.games.falldown.rules.ruled_tick import ruled_tick, start_rules
from engine.games.falldown.rules.state import Keys, State, cells_to_a_floor
from engine.games.falldown.rules.world import MazeWorld
from engine.rules.phases import first_state
from engine.rules.ruled_game import RuledGame
from schemas import falldown
from schemas.falldown_language import THING, TILE
from schemas.faults import Fault


class Falldown(RuledGame[State, Keys, FalldownEvent]):
    """A ball rolls through maze after maze, with a panel coming down on it."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        self.book = self.board.book
        self.is_endless = not (self.board.spec.floors or self.book.goals)
        """Whether a run has neither a bottom nor goals, and so is ranked by depth."""
        # Scripts for release 0.1 look for these here.
        self.spec = self.board.spec
        self.tiles = {letter: self.board.tiles[letter] for letter in self.board.tile_letters}

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def world(self, state: State) -> MazeWorld:
        return MazeWorld(self.board, state)

    def start(self, seed: int) -> State:
        spec = self.board.spec
        floors = [furnished_floor(self.board, seed, number=0, above=None)]
        for number in range(1, FLOORS_AT_ONCE):
            floors.append(furnished_floor(self.board, seed, number, above=floors[-1]))
        row, col = first_cell(spec)
        ball = self.board.usual_handling
        state = State(
            seed=seed,
            floors=floors,
            row=row + 0.5,
            col=col + 0.5,
            reach=ball.full_reach,
            panel=-spec.panel.gap - ball.ball_height(floors[0]),
            panel_speed=spec.panel.speed,
            rules=first_state(self.book, seed),
        )
        if self.book.active:
            start_rules(self.board, state)
        return state

    def parse(self, text: str) -> Keys:
        return read_hold(text)

    def apply(self, state: State, move: Keys) -> Sequence[FalldownEvent]:
        state.keys = move
        return ()

    def tick(self, state: State) -> Sequence[FalldownEvent]:
        board = self.board
        if self.book.active:
            return ruled_tick(board, state)
        events: list[FalldownEvent] = []
        if move_ball(board, board.usual_handling, state, events):
            events.append(drop_to_next_floor(board, state))
        state.ticks += 1
        state.panel_speed += board.spec.panel.acceleration / TICKS
        state.panel += state.panel_speed / TICKS
        if state.depth == board.spec.floors:
            state.status = "won"
        elif panel_gap(board.usual_handling, state) <= 0:
            state.status = "lost"
        return events

    def gap(self, state: State) -> float:
        """From the panel to the top of the ball, in floors."""
        return panel_gap(self.board.handling(state.rules), state)

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.depth

    def describe(self, state: State) -> dict[str, Any]:
        height = state.height * cells_to_a_floor(state.floors[0])
        panel_speed = self.book.number(state.rules, "panel_speed", state.panel_speed)
        return {
            "depth": state.depth,
            "ball": {"row": round(state.row, 7), "col": round(state.col, 7), "height": round(height, 6)},
            "panel": {"gap": round(max(0.0, self.gap(state)), 6), "speed": round(panel_speed, 6)},
            "floors": [_describe_floor(floor) for floor in state.floors],
            **self._described_pieces(state),
            **self.described_rules(state),
        }

    def outcome(self, state: State) -> Outcome:
        return outcome_of(self.board.spec, state, is_endless=self.is_endless)

    def unproven(self, state: State) -> str:
        has_a_star = self.is_endless and state.depth >= self.board.spec.stars[0]
        if has_a_star and not state.rules.runaway:  # That is far enough.
            return ""
        return super().unproven(state)

    def _described_pieces(self, state: State) -> dict[str, Any]:
        """Each key is there only in a level whose rules can change it."""
        board = self.board
        described: dict[str, Any] = {}
        if "pieces" in self.book.writes or board.scatter:
            described["tiles"] = self._described_layer(state, TILE)
        if board.things:
            described["things"] = self._described_layer(state, THING)
        if board.hole_needs:
            described["hole_open"] = state.hole_open
        if "numbers" in self.book.writes:
            described["radius"] = round(board.handling(state.rules).radius, 6)
        return described

    def _described_layer(self, state: State, layer: str) -> list[dict[str, Any]]:
        model = falldown.TYPES[layer]
        pieces = self.world(state).pieces(layer)
        return [{"kind": self.level.label(model, piece.kind), "at": list(piece.place)} for piece in pieces]


def _describe_floor(floor: Floor) -> dict[str, Any]:
    passages = [[list(cell), list(other)] for cell, side, other in floor.borders() if floor.is_open(cell, side)]
    return {"rows": floor.rows, "cols": floor.cols, "hole": list(floor.hole), "passages": passages}


GAME = Falldown

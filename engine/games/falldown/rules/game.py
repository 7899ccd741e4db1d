"""The rules of Falldown 3D, as the engine sees them."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.game import TICKS, Game, Outcome, Status
from engine.core.level import Level
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.checks import faults_in
from engine.games.falldown.rules.events import Dropped, FalldownEvent
from engine.games.falldown.rules.keys import read_hold
from engine.games.falldown.rules.mazes import Floor, first_cell, floor_number
from engine.games.falldown.rules.outcomes import outcome_of
from engine.games.falldown.rules.physics import fall, roll, sink, steer
from engine.games.falldown.rules.state import Keys, State, cells_to_a_floor
from engine.games.falldown.rules.tiles import PLAIN_GRIP, touch_tile
from schemas.faults import Fault

_FLOORS = 4
"""How many exist at any time."""
_LEAST_DROP = 0.01
"""The ball comes to a floor from at least this high, so that it always lands."""


class Falldown(Game[State, Keys, FalldownEvent]):
    """A ball rolls through maze after maze, with a panel coming down on it."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        # Scripts for release 0.1 look for these here.
        self.spec = self.board.spec
        self.tiles = self.board.tiles

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        spec = self.board.spec
        floors = [floor_number(spec, seed, number=0, above=None)]
        for number in range(1, _FLOORS):
            floors.append(floor_number(spec, seed, number, above=floors[-1]))
        row, col = first_cell(spec)
        return State(
            seed=seed,
            floors=floors,
            row=row + 0.5,
            col=col + 0.5,
            reach=self.board.full_reach,
            panel=-spec.panel.gap - self.board.ball_height(floors[0]),
            panel_speed=spec.panel.speed,
        )

    def parse(self, text: str) -> Keys:
        return read_hold(text)

    def apply(self, state: State, move: Keys) -> Sequence[FalldownEvent]:
        state.keys = move
        return ()

    def tick(self, state: State) -> Sequence[FalldownEvent]:
        board = self.board
        events: list[FalldownEvent] = []
        if state.sinking:
            sink(board.ball, state)
        else:
            grip = touch_tile(board, state, events) if state.floors[0].tiles else PLAIN_GRIP
            steer(board.ball, state, grip)
            roll(board, state, events)
        if state.height or state.rise or state.sinking:
            fall(board.ball, state, events)
            if state.height < -board.ball_height(state.floors[0]):
                events.append(self._drop_to_next_floor(state))
        state.ticks += 1
        state.panel_speed += board.spec.panel.acceleration / TICKS
        state.panel += state.panel_speed / TICKS
        if state.depth == board.spec.floors:
            state.status = "won"
        elif self.gap(state) <= 0:
            state.status = "lost"
        return events

    def gap(self, state: State) -> float:
        """From the panel to the top of the ball, in floors."""
        return state.depth - state.height - self.board.ball_height(state.floors[0]) - state.panel

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.depth

    def describe(self, state: State) -> dict[str, Any]:
        height = state.height * cells_to_a_floor(state.floors[0])
        return {
            "depth": state.depth,
            "ball": {"row": round(state.row, 7), "col": round(state.col, 7), "height": round(height, 6)},
            "panel": {"gap": round(max(0.0, self.gap(state)), 6), "speed": round(state.panel_speed, 6)},
            "floors": [_describe_floor(floor) for floor in state.floors],
        }

    def outcome(self, state: State) -> Outcome:
        return outcome_of(self.board.spec, state)

    def unproven(self, state: State) -> str:
        spec = self.board.spec
        if not spec.floors and state.depth >= spec.stars[0]:  # An endless run is far enough at its first star.
            return ""
        return super().unproven(state)

    def _drop_to_next_floor(self, state: State) -> Dropped:
        """Recycles the floor that the ball has left, and measures the ball from the one below."""
        left = state.floors.pop(0)
        state.depth += 1
        number = state.depth + _FLOORS - 1
        state.floors.append(floor_number(self.board.spec, state.seed, number, above=state.floors[-1]))
        state.row, state.col = state.floors[0].beneath(left)
        # The ball may come down on a wall. It then slides off as its reach grows back.
        state.reach = min(state.reach, abs(state.row - round(state.row)), abs(state.col - round(state.col)))
        state.height = max(_LEAST_DROP, state.height + 1)
        state.sinking = False
        return Dropped(left)


def _describe_floor(floor: Floor) -> dict[str, Any]:
    passages = [[list(cell), list(other)] for cell, side, other in floor.borders() if floor.is_open(cell, side)]
    return {"rows": floor.rows, "cols": floor.cols, "hole": list(floor.hole), "passages": passages}


GAME = Falldown

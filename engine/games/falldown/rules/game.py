"""The rules of Falldown 3D, as the engine sees them."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.game import TICKS, Event, Game, Outcome, Status, clock_text
from engine.core.level import Level
from engine.core.moves import read_choice, read_move
from engine.games.falldown.rules.checks import faults_in
from engine.games.falldown.rules.mazes import Floor, first_cell, floor_number
from engine.games.falldown.rules.physics import fall, roll, sink, steer
from engine.games.falldown.rules.state import Dropped, Lifted, State, cells_to_a_floor
from schemas import falldown
from schemas.faults import Fault, counted

KEYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_FLOORS = 4
Keys = tuple[int, int]


def hold(keys: Keys) -> str:
    """The move that pushes this way."""
    names = (name for name, (down, across) in KEYS.items() if down * keys[0] + across * keys[1] > 0)
    return f"hold {'+'.join(names) or 'none'}"


class Falldown(Game[State, Keys]):
    """A ball rolls through maze after maze, with a panel coming down on it."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.spec = level.spec_as(falldown.Level)
        self.tiles = {tile.letter.upper(): tile for tile in level.every(falldown.Tile).values()}

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        spec, floors = self.spec, list[Floor]()
        for number in range(_FLOORS):
            floors.append(floor_number(spec, seed, number, floors[-1] if floors else None))
        row, col = first_cell(spec)
        panel = -spec.panel.gap - self._width(floors[0])
        return State(seed, floors, row + 0.5, col + 0.5, spec.ball.radius + spec.wall / 2, panel, spec.panel.speed)

    def parse(self, text: str) -> Keys:
        [word] = read_move(text, {"hold": "KEYS", "wait": "SECONDS"})[1]
        steps = {KEYS[read_choice(key, KEYS, "key")] for key in word.split("+") if word != "none"}
        return sum(step[0] for step in steps), sum(step[1] for step in steps)

    def apply(self, state: State, move: Keys) -> Sequence[Event]:
        state.keys = move
        return ()

    def tick(self, state: State) -> Sequence[Event]:
        spec, events = self.spec, list[Event]()
        if state.sinking:
            sink(spec.ball, state)
        else:
            steer(spec.ball, state, self._feel(state, events) if state.floors[0].tiles else 1.0)
            roll(spec, state, events)
        if state.height or state.rise or state.sinking:
            fall(spec.ball, state, events)
            if state.height < -self._width(state.floors[0]):
                events.append(self._drop(state))
        state.ticks += 1
        state.panel_speed += spec.panel.acceleration / TICKS
        state.panel += state.panel_speed / TICKS
        if state.depth == spec.floors:
            state.status = "won"
        elif self.gap(state) <= 0:
            state.status = "lost"
        return events

    def gap(self, state: State) -> float:
        """From the panel to the top of the ball, in floors."""
        return state.depth - state.height - self._width(state.floors[0]) - state.panel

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
            "floors": [
                {
                    "rows": floor.rows,
                    "cols": floor.cols,
                    "hole": list(floor.hole),
                    "passages": [[list(a), list(b)] for a, side, b in floor.borders() if floor.is_open(a, side)],
                }
                for floor in state.floors
            ],
        }

    def outcome(self, state: State) -> Outcome:
        spec, took = self.spec, ("Time", clock_text(state.ticks))
        if state.status == "won":
            seconds = round(state.ticks / TICKS, 1)
            missed = sorted((par for par in spec.par or () if seconds > par), reverse=True)
            details = (("Floors", str(state.depth)), *(("Next star at", f"{par:g} s") for par in missed[:1]))
            return Outcome(seconds, "seconds", 3 - len(missed), "You made it!", lower_is_better=True, details=details)
        if spec.floors:
            return Outcome(
                state.depth, f"of {counted(spec.floors, 'floor')}", 0, "Squashed!", counts=False, details=(took,)
            )
        deeper = sorted(depth for depth in spec.stars if state.depth < depth)
        details = (took, *(("Next star at", f"{depth} floors") for depth in deeper[:1]))
        return Outcome(state.depth, "floors", 3 - len(deeper), "Squashed!", counts=state.depth > 0, details=details)

    def unproven(self, state: State) -> str:
        return "" if not self.spec.floors and state.depth >= self.spec.stars[0] else super().unproven(state)

    def _feel(self, state: State, events: list[Event]) -> float:
        """Applies the tile under the ball, and gives its grip."""
        floor = state.floors[0]
        cell = int(state.row) * floor.cols + int(state.col)
        if cell not in floor.tiles or state.height > 0.1:
            return 1.0
        tile = self.tiles[floor.tiles[cell]]
        state.row_speed += tile.push[0] / TICKS
        state.col_speed += tile.push[1] / TICKS
        if tile.lift:
            state.panel -= tile.lift
            del floor.tiles[cell]
            events.append(Lifted(tile.lift))
        return tile.grip

    def _width(self, floor: Floor) -> float:
        """The ball's diameter, in floors."""
        return min(0.9, 2 * self.spec.ball.radius / cells_to_a_floor(floor))

    def _drop(self, state: State) -> Dropped:
        left, below = state.floors.pop(0), state.floors[0]
        state.depth += 1
        state.floors.append(floor_number(self.spec, state.seed, state.depth + _FLOORS - 1, state.floors[-1]))
        state.row, state.col = (
            (left.hole[0] + 0.5) * below.rows / left.rows,
            (left.hole[1] + 0.5) * below.cols / left.cols,
        )
        state.reach = min(state.reach, abs(state.row - round(state.row)), abs(state.col - round(state.col)))
        state.height, state.sinking = max(0.01, state.height + 1), False
        return Dropped(left)


GAME = Falldown

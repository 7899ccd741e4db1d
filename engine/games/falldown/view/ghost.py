"""The ghost: the best run that is kept, played again beside the present one."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from engine.core.game import TICKS
from engine.core.replay import Replay
from engine.core.session import Session
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.rules.state import State
from engine.shell.render.easing import lerp

_FURTHEST_AHEAD = 30 * TICKS
"""To learn when the ghost left a floor, its run is played no further on than this."""
_LONGEST_STEP = 1
"""It has been carried, if it has moved by more cells than this in a tick."""


class Spot(NamedTuple):
    """Where the ghost is, measured as the ball is."""

    depth: int
    row: float
    col: float
    height: float


class Ghost:
    """Its run is played in a session of its own, and only as far as it is asked about."""

    def __init__(self, replay: Replay) -> None:
        session = replay.session()
        self._state = cast(State, session.state)
        self._ticks = _ticks_of(session, replay.moves)
        self._trail: list[Spot] = []
        self._walls: list[list[int]] = []
        self._arrivals: list[int] = []
        """For each floor that it has come to: its openings, and the tick."""
        self._note()

    def spot(self, tick: int, between: float, *, depth: int, floor: Floor) -> Spot | None:
        """Where it is seen on a floor. It is not, once its run is over, or if it had another maze there."""
        self._play_to(tick)
        if tick >= len(self._trail):
            return None
        last = self._trail[max(0, tick - 1)]
        spot = self._trail[tick]
        if spot.depth != depth or self._walls[depth] != floor.openings:
            return None
        if last.depth != depth or abs(spot.row - last.row) + abs(spot.col - last.col) > _LONGEST_STEP:
            return spot
        return Spot(depth, *(lerp(start, end, between) for start, end in zip(last[1:], spot[1:], strict=True)))

    def lead(self, tick: int, *, depth: int) -> float | None:
        """How many seconds before this tick it came to a floor. Below 0 it came later, and with None not in sight."""
        while depth >= len(self._arrivals) and len(self._trail) < tick + _FURTHEST_AHEAD and self._step():
            pass
        return (tick - self._arrivals[depth]) / TICKS if depth < len(self._arrivals) else None

    def _play_to(self, tick: int) -> None:
        while tick >= len(self._trail) and self._step():
            pass

    def _step(self) -> bool:
        goes_on = next(self._ticks, False)
        if goes_on:
            self._note()
        return goes_on

    def _note(self) -> None:
        state = self._state
        if state.depth == len(self._arrivals):
            self._arrivals.append(len(self._trail))
            self._walls.append(state.floors[0].openings)
        self._trail.append(Spot(state.depth, state.row, state.col, state.height))


def _ticks_of(session: Session[State], moves: tuple[str, ...]) -> Iterator[bool]:
    """Plays the moves, and stops after each tick."""
    for move in moves:
        ticks = session.wait_ticks(move)
        if ticks is None and session.status == "playing":
            session.play(move)
        for _ in range(ticks or 0):
            if session.status != "playing":
                return
            session.step()
            yield True

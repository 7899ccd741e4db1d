"""The rules of Linx, as the engine sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.core.game import TICKS, Game, Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_move, read_number, read_point
from engine.core.streams import Stream
from engine.core.units import POINTS
from engine.games.linx.rules import deflectors, shooter
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.checks import faults_in
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.dealing import deal_kinds, lay_track
from engine.games.linx.rules.events import Bounced, LinxEvent, Placed
from engine.games.linx.rules.rolling import pulling, roll, rolling_speed
from engine.games.linx.rules.shot_flight import fly
from engine.games.linx.rules.shot_landing import land
from engine.games.linx.rules.state import TOUCH, Bar, Running, State
from schemas import linx
from schemas.faults import Fault

_FORMS = {"shoot": "X,Y", "swap": "", "place": "X,Y DEGREES", "lift": "X,Y", "wait": "SECONDS"}
_ALL_STARS = 3
_DIGITS = 3
"""The decimal places of a described position."""


class Move(NamedTuple):
    """A move, read."""

    verb: str
    point: Point = (0.0, 0.0)
    degrees: float = 0.0


class Linx(Game[State, Move, LinxEvent]):
    """A string of balls rolls from home to the end, and the player shoots runs out of it."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)

    @property
    def course(self) -> Board:
        """The board, by the name that scripts for release 0.1 use."""
        return self.board

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        board = self.board
        state = State(
            tracks=[], ammo_stream=Stream.named(seed, "ammo"), special_stream=Stream.named(seed, "specials"), made=0
        )
        for index, path in enumerate(board.spec.paths):
            kinds = deal_kinds(board.spec, path, Stream.named(seed, f"string {index}"))
            state.tracks.append(lay_track(board.rules, state, path, kinds))
        state.armed = not state.rushing
        shooter.restock(board, state)
        return state

    def parse(self, text: str) -> Move:
        verb, words = read_move(text, _FORMS)
        match words:
            case [point, degrees]:
                return Move(verb, read_point(point), read_number(degrees))
            case [point]:
                return Move(verb, read_point(point))
            case _:
                return Move(verb)

    def apply(self, state: State, move: Move) -> Sequence[LinxEvent]:
        match move.verb:
            case "place":
                deflectors.place(self.board, state, Bar(*move.point, degrees=move.degrees % 360))
                return [Placed(move.point)]
            case "lift":
                deflectors.lift(state, move.point)
                return [Placed(move.point)]
            case "shoot":
                return [shooter.shoot(self.board, state, move.point)]
            case _:
                return [shooter.swap(state)]

    def tick(self, state: State) -> Sequence[LinxEvent]:
        board = self.board
        running = state.running
        events = self._fly_shots(state) if state.shots else []
        for path in range(len(state.tracks)):
            events += roll(board, state, path)
        if running and running is state.running:  # An effect that began in this tick keeps its whole time.
            _run_down(state, running)
        if not state.armed and not state.rushing:
            state.armed = True
            shooter.restock(board, state)
        out_of_shots = state.fired == board.spec.shots and self.settled(state)
        if state.status == "playing" and (out_of_shots or self.at_the_end(state)):
            state.status = "lost"
        return events

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.score

    def describe(self, state: State) -> dict[str, Any]:
        held = [self._label(ball.kind) for ball in state.held]
        return {
            "balls": self._describe_balls(state),
            "waiting": sum(track.waiting for track in state.tracks),
            "loaded": held[0] if held else None,
            "next": held[1] if len(held) > 1 else None,
            "hidden": state.blind_shots > 0,
            "speed": self.board.rules.rush_speed if state.rushing else rolling_speed(self.board, state),
            "shots": [
                {"kind": self._label(shot.ball.kind), "x": round(shot.x, _DIGITS), "y": round(shot.y, _DIGITS)}
                for shot in state.shots
            ],
            "deflectors": [{"x": bar.x, "y": bar.y, "degrees": bar.degrees} for bar in state.bars],
        }

    def outcome(self, state: State) -> Outcome:
        won = state.status == "won"
        missed = [needed for needed in self.board.spec.stars or () if state.score < needed]
        details = [("Shots", state.fired), ("Longest chain", state.longest_chain), ("Gap shots", state.gap_shots)]
        if won and missed:
            details.append(("Next star at", min(missed)))
        return Outcome(
            figure=state.score,
            unit=POINTS.words,
            unit_id=POINTS.id,
            stars=_ALL_STARS - len(missed) if won else 0,
            headline=self._headline(state),
            counts=won,
            details=tuple((name, f"{value:,}") for name, value in details),
        )

    def copy(self, state: State) -> State:
        # The balls are nearly all of a state, and are several times quicker to copy than to pickle.
        twin = super().copy(replace(state, tracks=[]))
        twin.tracks = [track.copy() for track in state.tracks]
        return twin

    def at_the_end(self, state: State) -> bool:
        """Whether a lead ball has reached the end of its path."""
        for path, track in enumerate(state.tracks):
            if track.sections and track.sections[0].front >= self.board.curves[path].length - TOUCH:
                return True
        return False

    def settled(self, state: State) -> bool:
        """Whether no shot is in the air and no gap is being pulled shut."""
        if state.shots:
            return False
        return not any(any(pulling(self.board, track.sections)) for track in state.tracks)

    def _fly_shots(self, state: State) -> list[LinxEvent]:
        """Moves each shot on, in firing order, and lands those that strike."""
        events: list[LinxEvent] = []
        flying = []
        for shot in state.shots:
            flight = fly(self.board, state, shot, reach=self.board.rules.shot_speed / TICKS)
            events += map(Bounced, flight.bounces)
            if flight.strike and state.status == "playing":
                events += land(self.board, state, shot, flight.strike)
            elif not flight.gone:
                flying.append(shot)
        state.shots = flying
        return events

    def _describe_balls(self, state: State) -> list[dict[str, Any]]:
        balls = []
        for path, track in enumerate(state.tracks):
            for ball, along in track.on_field():
                x, y = self.board.point(path, along)
                balls.append({"kind": self._label(ball.kind), "x": _tidy(x), "y": _tidy(y)})
        return balls

    def _headline(self, state: State) -> str:
        if state.status == "won":
            return "Cleared!"
        return "Swallowed!" if self.at_the_end(state) else "Out of shots"

    def _label(self, kind: str) -> str:
        return self.level.label(linx.Colour if kind in self.board.colours else linx.Special, kind)


def _run_down(state: State, running: Running) -> None:
    """Takes a tick off the running speed effect."""
    running.ticks_left -= 1
    if not running.ticks_left:
        state.running = None


def _tidy(coordinate: float) -> float:
    return round(coordinate, _DIGITS) + 0.0  # The sum turns -0.0 into 0.0.


GAME = Linx

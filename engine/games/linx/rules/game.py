"""The rules of Linx, as the engine sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.core.game import Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_move, read_number, read_point
from engine.core.streams import Stream
from engine.core.units import POINTS
from engine.core.words import number_phrase, phrase
from engine.games.linx.rules import deflectors, shooter, shots, ticking
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.checks import faults_in
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.dealing import deal_kinds, lay_track
from engine.games.linx.rules.effects import compile_book
from engine.games.linx.rules.events import LinxEvent, Placed
from engine.games.linx.rules.rolling import present_speed
from engine.games.linx.rules.state import Bar, State
from engine.games.linx.rules.world import LinxWorld
from engine.rules import phases
from engine.rules.ruled_game import RuledGame
from schemas import linx
from schemas.campaign import STARS_A_LEVEL
from schemas.faults import Fault

_FORMS = {"shoot": "X,Y", "swap": "", "slide": "X,Y", "place": "X,Y DEGREES", "lift": "X,Y", "wait": "SECONDS"}
_DIGITS = 3
"""The decimal places of a described position."""


class Move(NamedTuple):
    """A move, read."""

    verb: str
    point: Point = (0.0, 0.0)
    degrees: float = 0.0


class Linx(RuledGame[State, Move, LinxEvent]):
    """A string of balls rolls from home to the end, and the player shoots runs out of it."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.book = compile_book(level)
        self.board = Board(level, self.book)

    @property
    def course(self) -> Board:
        """The board, by the name that scripts for release 0.1 use."""
        return self.board

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def world(self, state: State) -> LinxWorld:
        return LinxWorld(self.board, state)

    def start(self, seed: int) -> State:
        board = self.board
        state = State(
            tracks=[], ammo_stream=Stream.named(seed, "ammo"), special_stream=Stream.named(seed, "specials"), made=0
        )
        for index, path in enumerate(board.spec.paths):
            kinds = deal_kinds(board.spec, path, Stream.named(seed, f"string {index}"))
            state.tracks.append(lay_track(board.rules, state, path, kinds))
        for prop in board.spec.props:
            state.add_prop(prop.kind, prop.at)
        if board.rail:
            state.shooter = board.on_rail(board.spec.shooter)
        state.armed = not state.rushing
        state.rules = phases.first_state(self.book, seed)
        world = self.world(state)
        world.restock()
        if self.book.active:
            phases.start(world)
            ticking.tidy_up(world)
            ticking.judge(world, at_start=True)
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
        world = self.world(state)
        match move.verb:
            case "place":
                deflectors.place(self.board, state, Bar(*move.point, degrees=move.degrees % 360))
                return [Placed(move.point)]
            case "lift":
                deflectors.lift(state, move.point)
                return [Placed(move.point)]
            case "slide":
                return [shooter.slide(self.board, state, move.point)]
            case "shoot":
                shots.fire(world, move.point)
            case _:
                world.happened.append(shooter.swap(state))
                world.fire("on_swap", world.handles.of_held(0), other=world.handles.of_held(1))
        if self.book.active:
            has_ended_a_move = bool(world.spent)
            ticking.tidy_up(world)
            if has_ended_a_move:
                ticking.judge(world)
        return world.happened

    def tick(self, state: State) -> Sequence[LinxEvent]:
        return ticking.tick(self.board, state)

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.score

    def describe(self, state: State) -> dict[str, Any]:
        held = [self._label(ball.kind) for ball in state.held]
        return {
            "balls": self._describe_balls(state),
            "waiting": state.waiting,
            "loaded": held[0] if held else None,
            "next": held[1] if len(held) > 1 else None,
            "hidden": state.blind_shots > 0,
            "speed": present_speed(self.board, state),
            "shots": [
                {"kind": self._label(shot.ball.kind), "x": round(shot.x, _DIGITS), "y": round(shot.y, _DIGITS)}
                for shot in state.shots
            ],
            "deflectors": [{"x": bar.x, "y": bar.y, "degrees": bar.degrees} for bar in state.bars],
            **self._describe_field(state),
            **self.described_rules(state),
        }

    def outcome(self, state: State) -> Outcome:
        won = state.status == "won"
        missed = [needed for needed in self.board.spec.stars or () if state.score < needed]
        details = [
            (phrase("Shots"), state.fired),
            (phrase("Longest chain"), state.longest_chain),
            (phrase("Gap shots"), state.gap_shots),
        ]
        if won and missed:
            details.append((phrase("Next star at"), min(missed)))
        return Outcome(
            figure=state.score,
            unit=POINTS.words,
            unit_id=POINTS.id,
            stars=STARS_A_LEVEL - len(missed) if won else 0,
            headline=self._headline(state),
            counts=won,
            details=tuple((name, number_phrase(value)) for name, value in details),
        )

    def copy(self, state: State) -> State:
        # The balls are nearly all of a state, and are several times quicker to copy than to pickle.
        twin = super().copy(replace(state, tracks=[]))
        twin.tracks = [track.copy() for track in state.tracks]
        return twin

    def at_the_end(self, state: State) -> bool:
        """Whether a lead ball has reached the end of its path."""
        return ticking.at_the_end(self.board, state)

    def settled(self, state: State) -> bool:
        """Whether no shot is in the air and no gap is being pulled shut."""
        return ticking.settled(self.board, state)

    def _describe_field(self, state: State) -> dict[str, Any]:
        """Only a level that has props or a rail says anything of them."""
        described: dict[str, Any] = {}
        if self.board.props:
            described["props"] = [
                {"kind": self.level.label(linx.Prop, prop.kind), "x": _tidy(prop.x), "y": _tidy(prop.y)}
                for prop in state.props
            ]
        if state.shooter:
            x, y = state.shooter
            described["shooter"] = {"x": _tidy(x), "y": _tidy(y)}
        return described

    def _describe_balls(self, state: State) -> list[dict[str, Any]]:
        balls = []
        for path, track in enumerate(state.tracks):
            for ball, along in track.on_field():
                x, y = self.board.point(path, along)
                balls.append({"kind": self._label(ball.kind), "x": _tidy(x), "y": _tidy(y)})
        return balls

    def _headline(self, state: State) -> str:
        if state.status == "won":
            return phrase("Cleared!")
        return state.rules.reason or (ticking.SWALLOWED if self.at_the_end(state) else ticking.OUT_OF_SHOTS)

    def _label(self, kind: str) -> str:
        return self.level.label(linx.Colour if kind in self.board.colours else linx.Special, kind)


def _tidy(coordinate: float) -> float:
    return round(coordinate, _DIGITS) + 0.0  # The sum turns -0.0 into 0.0.


GAME = Linx

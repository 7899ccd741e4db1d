"""What a special does, once the balls that go with it have gone."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from engine.core.game import TICKS
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.events import LinxEvent, Recoloured, Triggered
from engine.games.linx.rules.state import Running, State
from schemas.linx import Award, Blast, Blind, ChangeSpeed, ClearColour, Effect, Recolour


class Trigger(NamedTuple):
    """A special that takes effect."""

    special: str
    at: Point
    effects: Sequence[Effect]


def set_off(board: Board, state: State, trigger: Trigger) -> list[LinxEvent]:
    """Applies a special's effects, in their order."""
    removes = any(isinstance(effect, Blast | ClearColour) for effect in trigger.effects)
    events: list[LinxEvent] = [Triggered(special=trigger.special, at=trigger.at, removes=removes)]
    for effect in trigger.effects:
        events += _apply(board, state, trigger.special, effect)
    return events


def _apply(board: Board, state: State, special: str, effect: Effect) -> list[LinxEvent]:
    match effect:
        case Blast() | ClearColour():
            pass  # The Removal has taken their balls.
        case ChangeSpeed(factor=factor, seconds=seconds):
            ticks = max(1, round(seconds * TICKS))
            state.running = Running(special=special, factor=factor, ticks=ticks, ticks_left=ticks)
        case Blind(shots=shots):
            state.blind_shots = max(state.blind_shots, shots)
            state.blinded_by = special
        case Award(points=points):
            state.score += points
        case Recolour(every=every):
            return [_recolour(board, state, every)]
        case _:
            assert_never(effect)
    return []


def _recolour(board: Board, state: State, every: int) -> Recoloured:
    changed = []
    for track in state.tracks:
        for count, (ball, _) in enumerate(track.on_field(), start=1):
            if count % every == 0 and ball.kind in board.colours:
                ball.kind = state.special_stream.choice(board.spec.colours)
                changed.append(ball.id)
    return Recoloured(balls=tuple(changed))

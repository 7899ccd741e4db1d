"""What expressions can read of a game of Linx, and of its pieces."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.places import OnPath, StringGeometry
from engine.games.linx.rules.rolling import present_speed
from engine.games.linx.rules.state import Shot, State
from engine.rules.world import Piece, Value
from schemas.linx import BALL
from schemas.linx_language import ONWARD, PROP_LAYER
from schemas.rules.language import NONE

Facts = Mapping[str, Any]

ALONG: Facts = {"direction": ONWARD}
NO_RUN: Facts = {**ALONG, "cause": "effect", "length": 0, "wave": 0, "through_gap": False, "run_colour": NONE}
"""The facts of a removal by an effect."""

# These facts are for Linx's own effects, and no expression can read them.
ALREADY_TAKEN = "_taken"
"""It is there when what specials plainly take with them has already gone."""
STRUCK = "_struck"
"""A shot, and the id of the ball or the prop that it has struck."""


def shot_facts(shot: Shot) -> Facts:
    """What any trigger of a shot knows."""
    return {**ALONG, "through_gap": shot.through_gap, "bounces": shot.bounces}


def _leads(board: Board, state: State) -> Iterator[tuple[float, float]]:
    """The place of each path's lead ball, and the path's length."""
    for track, curve in zip(state.tracks, board.curves, strict=True):
        yield (max(0.0, track.sections[0].front) if track.sections else 0.0), curve.length


def _held_kind(state: State, index: int) -> str:
    return state.held[index].kind if index < len(state.held) else NONE


LEVEL_FACTS: Mapping[str, Callable[[Board, State], Value]] = {
    "balls": lambda _, state: state.ball_count - state.waiting,
    "waiting": lambda _, state: state.waiting,
    "gaps": lambda _, state: sum(max(0, len(track.sections) - 1) for track in state.tracks),
    "lead": lambda board, state: max(min(1.0, front / length) for front, length in _leads(board, state)),
    "to_go": lambda board, state: min(max(0.0, length - front) / BALL for front, length in _leads(board, state)),
    "speed": present_speed,
    "rushing": lambda _, state: state.rushing,
    "loaded": lambda _, state: _held_kind(state, 0),
    "next": lambda _, state: _held_kind(state, 1),
}


def piece_fact(board: Board, geometry: StringGeometry, piece: Piece, name: str) -> Value | None:
    """One fact of a piece, or None if it has no such thing."""
    if name == "special":
        return piece.layer != PROP_LAYER and piece.kind in board.specials
    place = piece.place
    if name in ("x", "y"):
        x, y = geometry.on_field(place)
        return x if name == "x" else y
    if not isinstance(place, OnPath):
        return None
    if name == "in_tunnel":
        return board.in_tunnel(place.path, place.along)
    if name == "on_bridge":
        return board.on_bridge(place.path, place.along)
    path, along = geometry.row_and_column(place)
    return path if name == "path" else along

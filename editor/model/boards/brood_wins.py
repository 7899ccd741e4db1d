"""A win of Brood as the canvas shows it: the board after each move, and each move as an arrow."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from editor.model.boards.brood import PIECE_KEYS, Piece, by_cell, read_pieces
from engine.core.grids import STEPS, Cell
from engine.core.level import Level
from engine.core.session import Session
from engine.games.brood.rules.game import Brood


class Flight(NamedTuple):
    """Where a move sends a bird."""

    start: Cell
    end: Cell


class Moment(NamedTuple):
    """The board in the course of a game."""

    pieces: dict[Cell, list[Piece]]
    cells: dict[Cell, dict[str, Any]]
    """The table of each cell that has a kind."""
    gaps: set[Cell] | None
    """None if they are as the level lays them."""
    next_flight: Flight | None
    """None after the last move, and before a wait."""


def moments_of(level: Level, moves: Sequence[str]) -> list[Moment]:
    """What is on the board before each move, and after the last."""
    session = Session(Brood(level), 0)
    moments = []
    for move in moves:
        moments.append(_moment(session, move))
        session.play(move)
    return [*moments, _moment(session, "")]


def _moment(session: Session[Any], next_move: str) -> Moment:
    state = session.game.describe(session.state)
    present = {key: [table for table in state.get(key, []) if table["at"]] for key in PIECE_KEYS.values()}
    return Moment(
        pieces=by_cell(read_pieces(present)),
        cells={tuple(table["at"]): table for table in state.get("cells", [])},
        gaps=set(map(tuple, state["gaps"])) if "gaps" in state else None,
        next_flight=_flight(next_move, state["birds"]),
    )


def _flight(move: str, birds: list[dict[str, Any]]) -> Flight | None:
    match move.split():
        case ["fly", bird, direction, distance]:
            down, across = (int(distance) * part for part in STEPS[direction])
        case ["leap", bird, offset]:
            down, across = map(int, offset.split(","))
        case _:
            return None
    row, column = birds[int(bird)]["at"]
    return Flight((row, column), (row + down, column + across))

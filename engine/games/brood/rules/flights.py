"""Where birds may fly, and which rule forbids a flight."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from engine.core.grids import STEPS
from engine.games.brood.rules.board import NOWHERE, Bird, Board, Position
from schemas.faults import counted, listed

Flight = tuple[int, int]
"""A bird's number, and the cell where it lands."""

NOBODY = -1
WAIT: Flight = (NOBODY, NOWHERE)

_DIRECTIONS = {(step.down, step.across): name for name, step in STEPS.items()}


class Move(NamedTuple):
    """A flight as a player asks for it, legal or not."""

    bird: int
    direction: str
    distance: int


def bird_flights(
    board: Board, birds: tuple[Bird, ...], nested: Container[int], barred: Container[int]
) -> Iterator[Flight]:
    """Every legal flight, given the cells that hold eggs and those that eggs bar.

    It is one function, because the solver calls it for every position.
    """
    kinds = board.birds
    blocks = {cell: kinds[kind].blocks for kind, cell, _ in birds}
    for number, (kind, cell, _) in enumerate(birds):
        if cell == NOWHERE or (kinds[kind].stays_on_eggs and cell in nested):
            continue
        only_farthest = kinds[kind].farthest
        for route in board.routes(kind, cell):
            farthest = NOWHERE
            for target in route:
                if target not in blocks and target not in barred:
                    farthest = target
                    if not only_farthest:
                        yield number, target
                elif blocks.get(target):
                    break
            if only_farthest and farthest != NOWHERE:
                yield number, farthest


def legal(board: Board, position: Position) -> list[Flight]:
    """Every legal move in a position."""
    moves = list(bird_flights(board, position.birds, dict(position.nests), board.barred(position.nests)))
    if board.spec.allow_wait:
        moves.append(WAIT)
    return moves


def flight_of(board: Board, position: Position, move: Move) -> Flight:
    """The flight that a move asks for. It may end NOWHERE."""
    start = position.birds[move.bird].cell
    return move.bird, board.along(start, STEPS[move.direction], move.distance)


def move_text(board: Board, position: Position, flight: Flight) -> str:
    """`fly 0 east 2`. The cell must be in line with the bird."""
    if flight == WAIT:
        return "wait"
    number, target = flight
    row, column = board.place(position.birds[number].cell)
    to_row, to_column = board.place(target)
    down = to_row - row
    across = to_column - column
    distance = max(abs(down), abs(across))
    direction = _DIRECTIONS[down // distance, across // distance]
    return f"fly {number} {direction} {distance}"


def objection(board: Board, position: Position, move: Move) -> str:
    """The rule that forbids a flight, or nothing."""
    if not 0 <= move.bird < len(position.birds):
        return f"there is no bird {move.bird}; they are numbered from 0 to {len(position.birds) - 1}"
    if position.birds[move.bird].cell == NOWHERE:
        return f"bird {move.bird} has left the board"
    if move.distance < 1:
        return "a bird must fly at least one cell"
    if flight_of(board, position, move) in legal(board, position):
        return ""
    return (
        _against_setting_out(board, position, move)
        or _against_the_route(board, position, move)
        or _against_landing(board, position, move)
    )


def _against_setting_out(board: Board, position: Position, move: Move) -> str:
    bird = position.birds[move.bird]
    kind = board.birds[bird.kind]
    name = _name(board, bird)
    _, target = flight_of(board, position, move)
    if kind.stays_on_eggs and bird.cell in dict(position.nests):
        return f"{name} cannot fly while its cell holds an egg"
    if not kind.directions:
        return f"{name} cannot fly"
    if move.direction not in kind.directions:
        return f"{name} flies only {listed(kind.directions)}"
    if target == NOWHERE:
        return "that flight leaves the board"
    if kind.reach is not None and move.distance > kind.reach:
        return f"{name} flies at most {counted(kind.reach, 'cell')}"
    return ""


def _against_the_route(board: Board, position: Position, move: Move) -> str:
    start = position.birds[move.bird].cell
    blockers = {bird.cell: bird for bird in position.birds if board.birds[bird.kind].blocks}
    for distance in range(1, move.distance):
        cell = board.along(start, STEPS[move.direction], distance)
        if cell in blockers:
            return f"nobody can fly over {_name(board, blockers[cell])}"
    return ""


def _against_landing(board: Board, position: Position, move: Move) -> str:
    _, target = flight_of(board, position, move)
    barred = board.barred(position.nests)
    if not board.active[target]:
        return "a bird cannot land on a gap"
    if any(bird.cell == target for bird in position.birds):
        return "a bird cannot land on another bird: that cell is occupied"
    if target in barred:
        return f"no bird may land there, because of the {board.eggs[barred[target]].title.lower()} egg"
    return f"{_name(board, position.birds[move.bird])} flies only to the farthest cell that it may land on"


def _name(board: Board, bird: Bird) -> str:
    return f"the {board.birds[bird.kind].title.lower()} bird"

"""Where birds may fly, and which rule forbids a flight."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from engine.core.grids import STEPS
from engine.core.words import phrase
from engine.games.brood.rules.barriers import journey
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.flight_words import (
    ON_A_BIRD,
    ON_A_GAP,
    any_of,
    barred_by,
    cannot_fly_over,
    the_bird,
)
from engine.games.brood.rules.positions import NOWHERE, WAIT, AnyPosition, Bird, Flight
from engine.games.brood.rules.ruled_flights import Airspace


class Move(NamedTuple):
    """A flight as a player asks for it, legal or not."""

    bird: int
    direction: str
    distance: int


class Leap(NamedTuple):
    """A leap as a player asks for it, legal or not."""

    bird: int
    down: int
    across: int


def bird_flights(
    board: Board, birds: tuple[Bird, ...], nested: Container[int], barred: Container[int], *, toward: int = ~0
) -> Iterator[Flight]:
    """Every legal flight, given the cells that hold eggs and those that eggs bar.

    Routes with no cell in the mask `toward` are left out.
    It is one function, because the solver calls it for every position.
    """
    kinds = board.birds
    blocks = {cell: kinds[kind].blocks for kind, cell, _ in birds}
    for number, (kind, cell, _) in enumerate(birds):
        if cell == NOWHERE or (kinds[kind].stays_on_eggs and cell in nested):
            continue
        only_farthest = kinds[kind].farthest
        for cells, route in board.masked_routes(kind, cell):
            if not cells & toward:
                continue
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


def legal(board: Board, position: AnyPosition) -> list[Flight]:
    """Every legal move in a position."""
    flights = _flights(board, position)
    moves = list(dict.fromkeys(flights) if board.has_leaps else flights)
    if board.spec.allow_wait:
        moves.append(WAIT)
    return moves


def has_a_move(board: Board, position: AnyPosition) -> bool:
    """Whether any move is legal."""
    return board.spec.allow_wait or any(_flights(board, position))


def flight_of(board: Board, position: AnyPosition, move: Move | Leap) -> Flight:
    """The flight that a move asks for. It may end NOWHERE."""
    start = position.birds[move.bird].cell
    if isinstance(move, Leap):
        return move.bird, board.offset(start, move.down, move.across)
    return move.bird, board.along(start, STEPS[move.direction], move.distance)


def is_a_leap(board: Board, position: AnyPosition, flight: Flight) -> bool:
    """Whether one of a bird's leaps leads to the cell."""
    number, target = flight
    kind, cell, _ = position.birds[number]
    return board.has_leaps and target in board.leaps(kind, cell)


def move_text(board: Board, position: AnyPosition, flight: Flight) -> str:
    """`fly 0 east 2`, or `leap 0 -1,2`. The cell must be in line with the bird, unless it can leap there."""
    if flight == WAIT:
        return "wait"
    number, target = flight
    start = position.birds[number].cell
    if board.has_leaps and is_a_leap(board, position, flight):
        down, across = board.geometry.between(start, target)
        return f"leap {number} {down},{across}"
    direction, distance = board.geometry.way(start, target)
    return f"fly {number} {direction} {distance}"


def objection(board: Board, position: AnyPosition, move: Move | Leap) -> str:
    """The rule that forbids a flight, or nothing."""
    if not 0 <= move.bird < len(position.birds):
        return f"there is no bird {move.bird}; they are numbered from 0 to {len(position.birds) - 1}"
    if position.birds[move.bird].cell == NOWHERE:
        return f"bird {move.bird} has left the board"
    if isinstance(move, Move) and move.distance < 1:
        return "a bird must fly at least one cell"
    if board.book.active:
        return _objection_by_the_book(board, position, move)
    if flight_of(board, position, move) in _flights(board, position):
        return ""
    reach = board.birds[position.birds[move.bird].kind].reach
    return (
        _against_setting_out(board, position, move, reach)
        or (_against_the_route(board, position, move) if isinstance(move, Move) else "")
        or _against_landing(board, position, move)
    )


def _flights(board: Board, position: AnyPosition) -> Iterator[Flight]:
    if board.book.active:
        return Airspace(board.world(position), position.nests).flights()
    return bird_flights(board, position.birds, dict(position.nests), board.barred(position.nests))


def _objection_by_the_book(board: Board, position: AnyPosition, move: Move | Leap) -> str:
    world = board.world(position)
    airspace = Airspace(world, position.nests)
    _, target = flight_of(board, position, move)
    if target in airspace.landings(move.bird):
        return ""
    reach = airspace.reach(board.birds[position.birds[move.bird].kind])
    if reason := _against_setting_out(board, position, move, reach):
        return reason
    bird = world.bird(move.bird)
    facts = journey(*board.geometry.way(bird.place, target), cause="flight")
    if isinstance(move, Move):
        for distance in range(1, move.distance):
            passed = board.along(bird.place, STEPS[move.direction], distance)
            if reason := airspace.against_passing(bird, passed, facts):
                return reason
    return airspace.against_landing(bird, target, facts) or _only_the_farthest(board, position.birds[move.bird])


def _against_setting_out(board: Board, position: AnyPosition, move: Move | Leap, reach: int | None) -> str:
    bird = position.birds[move.bird]
    kind = board.birds[bird.kind]
    name = the_bird(kind)
    _, target = flight_of(board, position, move)
    if kind.stays_on_eggs and bird.cell in dict(position.nests):
        return phrase("{bird} cannot fly while its cell holds an egg", bird=name)
    if isinstance(move, Leap):
        if (move.down, move.across) not in kind.leaps:
            return phrase("{bird} has no such leap", bird=name)
    elif not kind.directions:
        return phrase("{bird} only leaps", bird=name) if kind.leaps else phrase("{bird} cannot fly", bird=name)
    elif move.direction not in kind.directions:
        return phrase("{bird} flies only {directions}", bird=name, directions=any_of(kind.directions))
    if target == NOWHERE:
        return phrase("that flight leaves the board")
    if isinstance(move, Move) and reach is not None and move.distance > reach:
        return phrase(
            "{bird} flies at most {count} cells", one="{bird} flies at most {count} cell", bird=name, count=reach
        )
    return ""


def _against_the_route(board: Board, position: AnyPosition, move: Move) -> str:
    start = position.birds[move.bird].cell
    blockers = {bird.cell: bird for bird in position.birds if board.birds[bird.kind].blocks}
    for distance in range(1, move.distance):
        cell = board.along(start, STEPS[move.direction], distance)
        if cell in blockers:
            return cannot_fly_over(board.birds[blockers[cell].kind])
    return ""


def _against_landing(board: Board, position: AnyPosition, move: Move | Leap) -> str:
    _, target = flight_of(board, position, move)
    barred = board.barred(position.nests)
    if not board.active[target]:
        return ON_A_GAP
    if any(bird.cell == target for bird in position.birds):
        return ON_A_BIRD
    if target in barred:
        return barred_by(board.eggs[barred[target]])
    return _only_the_farthest(board, position.birds[move.bird])


def _only_the_farthest(board: Board, bird: Bird) -> str:
    return phrase("{bird} flies only to the farthest cell that it may land on", bird=the_bird(board.birds[bird.kind]))

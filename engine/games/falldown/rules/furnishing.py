"""Making a floor with all that is on it: the things of a drawing, and what is scattered in a random maze."""

from collections.abc import Container, Iterator, Sequence

from engine.core.grids import Cell
from engine.core.streams import Stream
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.mazes import Floor, arrival_cell, floor_number
from engine.rules.rulebook import KindKey
from schemas import falldown
from schemas.falldown_language import THING
from schemas.rules.names import split_kind


def furnished_floor(board: Board, seed: int, number: int, above: Floor | None) -> Floor:
    """A level's floor, as it is before the ball comes."""
    floor = floor_number(board.spec, seed, number, above)
    if not board.book.active:
        return floor
    floor.ways = floor.openings.copy()
    for place, letter in list(floor.tiles.items()):
        if letter in board.thing_letters:
            del floor.tiles[place]
            _stand(board, floor, place, board.thing_letters[letter])
    if number >= len(board.spec.mazes) and board.scatter:
        start = arrival_cell(board.spec, floor, above)
        pieces = scattered(board.scatter, floor, seed=seed, number=number, start=start, solids=board.solid)
        for cell, (layer, kind) in pieces:
            if layer == THING:
                _stand(board, floor, floor.number_of(cell), kind)
            else:
                floor.tiles[floor.number_of(cell)] = kind
    return floor


def scattered(
    scatters: Sequence[falldown.Scatter], floor: Floor, *, seed: int, number: int, start: Cell, solids: Container[str]
) -> Iterator[tuple[Cell, KindKey]]:
    """What is strewn over a random floor: one piece to a cell, and none where the ball lands, at the hole or beyond."""
    stream = Stream.named(seed, f"scatter {number}")
    route = set(floor.way_from(start, floor.distances(floor.hole)))
    free = [
        cell
        for cell in stream.shuffled(sorted(floor.distances(start, stop_at=floor.hole)))
        if cell not in (start, floor.hole)
    ]
    for scatter in scatters:
        if number + 1 < scatter.from_floor:
            continue
        kinds = [(layer or "", ref or "") for ref, layer in map(split_kind, scatter.kind)]
        may_bar = any(layer == THING and ref in solids for layer, ref in kinds)
        where = "off-route" if may_bar and scatter.where == "anywhere" else scatter.where
        fitting = [cell for cell in free if _fits(floor, cell, where=where, on_route=cell in route)]
        for cell in fitting[: scatter.count_on(floor.rows * floor.cols)]:
            free.remove(cell)
            yield cell, stream.choice(kinds)


def _stand(board: Board, floor: Floor, place: int, kind: str) -> None:
    floor.things[place] = kind
    if tile := board.things[kind].stands_on:
        floor.tiles[place] = tile


def _fits(floor: Floor, cell: Cell, *, where: str, on_route: bool) -> bool:
    if where == "dead-ends":
        return floor.exits(cell) == 1
    return where == "anywhere" or on_route == (where == "route")

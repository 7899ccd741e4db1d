"""Where birds may fly, and which rule forbids a flight."""

from collections.abc import Container, Iterator

from engine.games.brood.rules.board import STEPS, Bird, Board, Position
from schemas.faults import counted, listed

Flight = tuple[int, int]
"""A bird's number, and the cell where it lands."""
WAIT: Flight = (-1, -1)


def flights(board: Board, birds: tuple[Bird, ...], nested: Container[int], barred: Container[int]) -> Iterator[Flight]:
    """Every legal move, given the cells that hold eggs and those that eggs bar."""
    kinds = board.birds
    taken = {cell: kinds[kind].blocks for kind, cell, _ in birds}
    for number, (kind, cell, _) in enumerate(birds):
        if cell < 0 or (kinds[kind].stays_on_eggs and cell in nested):
            continue
        farthest = kinds[kind].farthest
        for route in board.routes(kind, cell):
            last = -1
            for target in route:
                if target in taken:
                    if taken[target]:
                        break
                elif target not in barred:
                    last = target
                    if not farthest:
                        yield number, target
            if farthest and last >= 0:
                yield number, last
    if board.spec.allow_wait:
        yield WAIT


def legal(board: Board, position: Position) -> list[Flight]:
    """Every legal move in a position."""
    return list(flights(board, position.birds, dict(position.nests), board.barred(position.nests)))


def move_text(board: Board, position: Position, flight: Flight) -> str:
    """`fly 0 east 2`. The cell must be in line with the bird."""
    if flight == WAIT:
        return "wait"
    number, target = flight
    (row, column), (to_row, to_column) = board.place(position.birds[number].cell), board.place(target)
    distance = max(abs(to_row - row), abs(to_column - column))
    step = ((to_row - row) // distance, (to_column - column) // distance)
    return f"fly {number} {next(name for name in STEPS if STEPS[name] == step)} {distance}"


def objection(board: Board, position: Position, number: int, direction: str, distance: int) -> str:
    """The rule that forbids a flight, or nothing."""
    if not 0 <= number < len(position.birds):
        return f"there is no bird {number}; they are numbered from 0 to {len(position.birds) - 1}"
    kind, cell, _ = position.birds[number]
    if cell < 0:
        return f"bird {number} has left the board"
    if distance < 1:
        return "a bird must fly at least one cell"
    down, across = STEPS[direction]
    target = board.offset(cell, down * distance, across * distance)
    if target >= 0 and (number, target) in legal(board, position):
        return ""
    bird, taken = board.birds[kind], {other.cell: board.birds[other.kind] for other in position.birds}
    name = f"the {bird.title.lower()} bird"
    if bird.stays_on_eggs and cell in dict(position.nests):
        return f"{name} cannot fly while its cell holds an egg"
    if direction not in bird.directions:
        return f"{name} flies only {listed(bird.directions)}" if bird.directions else f"{name} cannot fly"
    if target < 0:
        return "that flight leaves the board"
    if distance > (bird.reach or distance):
        return f"{name} flies at most {counted(bird.reach or 0, 'cell')}"
    for step in range(1, distance):
        if (other := taken.get(board.offset(cell, down * step, across * step))) and other.blocks:
            return f"nobody can fly over the {other.title.lower()} bird"
    if not board.active[target]:
        return "a bird cannot land on a gap"
    if target in taken:
        return "a bird cannot land on another bird: that cell is occupied"
    if (egg := board.barred(position.nests).get(target)) is not None:
        return f"no bird may land there, because of the {board.eggs[egg].title.lower()} egg"
    return f"{name} flies only to the farthest cell that it may land on"

"""How rules move pieces: in steps that may push, along the shortest way, or away."""

from collections.abc import Sequence

from engine.core.grids import STEPS
from engine.rules.geometry import Place
from engine.rules.world import Piece, World


def step(world: World, piece: Piece, direction: str, *, push: bool) -> bool:
    """Takes one step, and says whether it could. A whole line of pieces is pushed from its far end."""
    line = [piece]
    while True:
        world.steps_left -= 1
        last = line[-1]
        ahead = world.geometry.step(last.place, direction)
        if ahead is None or world.steps_left < 0 or not world.may_step(last, last.place, direction):
            return False
        blockers = [other for other in world.in_the_way(last, ahead) if other not in line] if push else []
        if not blockers:
            break
        line += blockers
    for moved in reversed(line):
        ahead = world.geometry.step(moved.place, direction)
        if not moved.gone and (ahead is None or not world.move(moved, ahead, direction=direction)):
            return False
    return not piece.gone


def front_first(world: World, pieces: Sequence[Piece], direction: str) -> list[Piece]:
    """In an order in which pieces that all go one way make room for each other."""
    if direction not in STEPS:
        return list(pieces)
    down, across = STEPS[direction]

    def lead(piece: Piece) -> float:
        row, column = world.geometry.row_and_column(piece.place)
        return row * down + column * across

    return sorted(pieces, key=lead, reverse=True)


def way_toward(world: World, piece: Piece, goals: Sequence[Piece]) -> str | None:
    """The first step of a shortest way round whatever is in it, or None if there is no way."""
    geometry = world.geometry
    wanted = {goal.place for goal in goals}
    if not wanted or piece.place in wanted:
        return None
    first_steps: dict[Place, str] = {piece.place: ""}
    reached = [piece.place]
    for place in reached:
        world.steps_left -= 1
        for direction in geometry.sides:
            ahead = geometry.step(place, direction)
            if ahead is None or ahead in first_steps or not world.may_step(piece, place, direction):
                continue
            first_steps[ahead] = first_steps[place] or direction
            if ahead in wanted:
                return first_steps[ahead]
            if not world.in_the_way(piece, ahead):
                reached.append(ahead)
    return None


def way_away(world: World, piece: Piece, threats: Sequence[Piece]) -> str | None:
    """The free step that leads furthest from the nearest threat, or None if none leads further."""
    geometry = world.geometry
    if not threats:
        return None
    world.steps_left -= len(threats)

    def safety(place: Place) -> float:
        return min(geometry.steps_between(place, threat.place) for threat in threats)

    best = None
    safest = safety(piece.place)
    for direction in geometry.sides:
        ahead = geometry.step(piece.place, direction)
        is_free = ahead is not None and world.may_step(piece, piece.place, direction)
        if is_free and not world.in_the_way(piece, ahead) and safety(ahead) > safest:
            best = direction
            safest = safety(ahead)
    return best

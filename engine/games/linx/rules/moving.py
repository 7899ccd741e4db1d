"""The effect `move` in Linx, which has no cells to step between: balls roll, and other pieces go straight."""

from typing import cast

from engine.games.linx.rules.curve import distance
from engine.games.linx.rules.places import SIGNS, OnPath, Spot
from engine.games.linx.rules.world import LinxWorld
from engine.rules.compiler import Action, Compiler
from engine.rules.piece_effects import PIECE_EFFECTS
from engine.rules.selecting import compile_direction
from engine.rules.world import Frame, Piece, Step
from schemas.linx import BALL
from schemas.linx_language import BALL_LAYER
from schemas.rules.effects import Move


def compile_move(effect: Move, compiler: Compiler) -> Step | Action:
    """A leap is as in any game. A step is one width of a ball, and may be a part of one."""
    if effect.by is not None or effect.to is not None:
        return PIECE_EFFECTS[Move](effect, compiler)
    steps = compiler.amount(effect.steps)
    direction = compile_direction(effect.direction, compiler.book)
    beacon = effect.toward or effect.away
    beacons = compiler.selector(beacon) if beacon else None

    def move_one(frame: Frame, piece: Piece) -> None:
        world = cast(LinxWorld, frame.world)
        length = max(0, steps(frame)) * BALL
        if beacons is None:
            _go(world, piece, direction(frame), length, push=effect.push)
        elif others := [other for other in beacons(frame) if other is not piece]:
            _approach(world, piece, others, length if effect.toward else -length, push=effect.push)

    def move(frame: Frame, pieces: list[Piece]) -> None:
        sign = 0 if beacons else SIGNS.get(direction(frame.about(pieces[0])), 0)
        for piece in sorted(pieces, key=lambda piece: -sign * getattr(piece.place, "along", 0)):
            if not piece.gone and frame.world.steps_left >= 0:
                move_one(frame.about(piece) if effect.target else frame, piece)

    return Action(together=move)


def _go(world: LinxWorld, piece: Piece, direction: str, length: float, *, push: bool) -> None:
    if piece.layer == BALL_LAYER:
        if direction in SIGNS:
            world.shove(piece, SIGNS[direction] * length, push=push)
    elif end := world.geometry.as_far_as(piece.place, direction, length):
        world.move(piece, end, direction=direction)


def _approach(world: LinxWorld, piece: Piece, others: list[Piece], length: float, *, push: bool) -> None:
    """Goes towards the nearest of some others, and no further. With a length below 0, it goes away from it."""
    geometry = world.geometry
    start = piece.place
    goal = min((other.place for other in others), key=lambda place: geometry.steps_between(start, place))
    if isinstance(start, OnPath):
        there = geometry.on_field(goal)
        is_on_its_path = isinstance(goal, OnPath) and goal.path == start.path
        gap = (goal.along if is_on_its_path else geometry.nearest_on(start.path, there).along) - start.along
        if gap:
            world.shove(piece, min(length, abs(gap)) * gap / abs(gap), push=push)
        return
    x, y = geometry.on_field(start)
    goal_x, goal_y = geometry.on_field(goal)
    if span := distance((x, y), (goal_x, goal_y)):
        share = min(length, span) / span
        world.move(piece, Spot.within_field(x + (goal_x - x) * share, y + (goal_y - y) * share), direction="")

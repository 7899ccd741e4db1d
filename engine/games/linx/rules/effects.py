"""Compiling Linx's own effects, and with them a level's whole rulebook."""

from dataclasses import replace
from typing import Any, cast

from engine.core.game import TICKS
from engine.core.level import Level
from engine.games.linx.rules import string_edits
from engine.games.linx.rules.dealing import random_kinds
from engine.games.linx.rules.events import Recoloured
from engine.games.linx.rules.facts import ALREADY_TAKEN, STRUCK
from engine.games.linx.rules.pieces import LinxPiece
from engine.games.linx.rules.places import SIGNS, OnPath
from engine.games.linx.rules.removal import goes_with_the_run
from engine.games.linx.rules.state import Ball, Held, Running
from engine.games.linx.rules.world import LinxWorld
from engine.rules.compile_level import compile_level
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.events import Scored
from engine.rules.world import Book, Frame, Piece, Step
from schemas import linx
from schemas.linx import BALL
from schemas.linx_language import (
    BALL_LAYER,
    HELD_LAYER,
    SHOT_LAYER,
    Award,
    Blast,
    Blind,
    ChangeSpeed,
    ClearColour,
    Feed,
    Pass,
    Recolour,
)
from schemas.rules.effect_lists import Effect
from schemas.rules.values import MOST

_ONLY_IN_THE_STRING = ("on_start", "on_move")
"""A kind's rules for these run for each of its balls in the string. Its others run wherever the ball is."""
_AT_THE_TOP = 2
"""How long the path is to an effect that stands directly under its trigger."""


def compile_book(level: Level) -> Book:
    """All the rules of a level."""
    spec = level.spec_as(linx.Level)
    colours = level.every(linx.Colour)
    # Where a colour and a special share a name, a ball of that name is the colour.
    uses = {
        (model, ref): used
        for (model, ref), used in level.uses.items()
        if model is not linx.Special or ref not in colours
    }
    book = compile_level(
        replace(level, uses=uses), types=linx.TYPES, own_effects=_OWN_EFFECTS, in_its_own_way={"move": _move}
    )
    has_special_ammo = any(kind not in colours for kind in spec.ammo)
    has_blockers = any(not special.matches for special in level.every(linx.Special).values())
    book.active |= bool(spec.props or spec.rail or has_special_ammo or has_blockers)
    if book.active:
        _share_with_loose_balls(book)
    return book


def _share_with_loose_balls(book: Book) -> None:
    """A ball has its kind's rules and counters in the shooter and in flight too."""
    for layer in (SHOT_LAYER, HELD_LAYER):
        book.first_own |= {(layer, kind): own for (of, kind), own in book.first_own.items() if of == BALL_LAYER}
        for trigger, rules in book.of_kinds.items():
            if trigger not in _ONLY_IN_THE_STRING:
                rules.update({(layer, kind): rule for (of, kind), rule in rules.items() if of == BALL_LAYER})


def _world(frame: Frame) -> LinxWorld:
    return cast(LinxWorld, frame.world)


def _special_of(compiler: Compiler) -> str:
    """The special whose effect is being compiled, if it is a special's."""
    return compiler.source.ref if compiler.source.type == "special" else ""


def _unless_taken(step: Step, effect: Effect, compiler: Compiler) -> Step:
    """What a special plainly takes with it goes at one stroke with its run, before any trigger."""
    if not (goes_with_the_run(effect) and _special_of(compiler) and len(compiler.source.path) == _AT_THE_TOP):
        return step
    return lambda frame: None if frame.facts and ALREADY_TAKEN in frame.facts else step(frame)


def _in_the_string(frame: Frame) -> Piece | None:
    """The piece in hand or, for a shot, the ball that it struck."""
    return next((piece for piece in (frame.piece, frame.other) if piece and isinstance(piece.place, OnPath)), None)


def _blast(effect: Blast, compiler: Compiler) -> Step:
    def blast(frame: Frame) -> None:
        world = _world(frame)
        if (middle := _in_the_string(frame)) is None:
            return
        taken = [] if middle.gone else [middle]
        for direction in SIGNS:
            taken += _beyond(frame, middle.place, direction, effect.reach)
        if taken:
            world.remove(sorted(taken, key=lambda piece: -piece.place.along), quietly=False)

    return _unless_taken(blast, effect, compiler)


def _beyond(frame: Frame, start: OnPath, direction: str, reach: int) -> list[Piece]:
    """The balls that touch, one way from a place and past whatever has just gone from beside it."""
    world = _world(frame)
    world.charge(len(frame.involved))
    gone = [piece.place for piece in frame.involved if piece.gone]
    emptied = {round((place.along - start.along) / BALL) for place in gone if getattr(place, "path", -1) == start.path}
    found: list[Piece] = []
    steps = 0
    while len(found) < reach:
        world.steps_left -= 1
        steps += SIGNS[direction]
        if steps in emptied:
            continue
        there = world.pieces_at(OnPath(start.path, start.along + steps * BALL), BALL_LAYER)
        if not there:
            break
        found += there
    return found


def _clear_colour(effect: ClearColour, compiler: Compiler) -> Step:
    def clear_colour(frame: Frame) -> None:
        world = _world(frame)
        of_the_run = [] if effect.target else [(frame.facts or {}).get("run_colour")]
        kinds = [*of_the_run, *(piece.kind for piece in (frame.piece, frame.other) if piece)]
        colour = next((kind for kind in kinds if kind in world.board.colours), None)
        if colour and (balls := world.pieces_of(BALL_LAYER, colour)):
            world.remove(balls, quietly=False)

    return _unless_taken(clear_colour, effect, compiler)


def _change_speed(effect: ChangeSpeed, compiler: Compiler) -> Step:
    special = _special_of(compiler)
    ticks = max(1, round(effect.seconds * TICKS))

    def change_speed(frame: Frame) -> None:
        _world(frame).state.running = Running(special=special, factor=effect.factor, ticks=ticks, ticks_left=ticks)

    return change_speed


def _blind(effect: Blind, compiler: Compiler) -> Step:
    special = _special_of(compiler)

    def blind(frame: Frame) -> None:
        state = _world(frame).state
        state.blind_shots = max(state.blind_shots, effect.shots)
        state.blinded_by = special

    return blind


def _recolour(effect: Recolour, compiler: Compiler) -> Action:
    def recolour(world: LinxWorld, balls: list[Ball | Held]) -> None:
        world.charge(len(balls))
        changed = [ball for ball in balls[effect.every - 1 :: effect.every] if ball.kind in world.board.colours]
        for ball in changed:
            ball.kind = world.state.special_stream.choice(world.board.spec.colours)
            ball.own = ()
        world.needs_restock = True
        world.happened.append(Recoloured(balls=tuple(ball.id for ball in changed if isinstance(ball, Ball))))

    def whole_string(frame: Frame) -> None:
        world = _world(frame)
        for track in world.state.tracks:
            recolour(world, [ball for ball, _ in track.on_field()])

    def of_the_target(frame: Frame, pieces: list[Piece]) -> None:
        things = [cast(LinxPiece, piece).thing for piece in pieces if not piece.gone]
        recolour(_world(frame), [thing for thing in things if isinstance(thing, Ball | Held)])

    return Action(each=whole_string, together=of_the_target)


def _feed(effect: Feed, compiler: Compiler) -> Step:
    how_many = compiler.amount(effect.balls)
    which = None if effect.path is None else compiler.amount(effect.path)

    def feed(frame: Frame) -> None:
        world = _world(frame)
        chance = world.rules.chance
        for path, track in enumerate(world.state.tracks):
            count = min(int(how_many(frame)), world.room_for_balls())
            if chance and count > 0 and (which is None or int(which(frame)) == path):
                world.steps_left -= count
                last = track.sections[-1].balls[-1].kind if track.sections else None
                kinds = random_kinds(world.board.spec, chance, count=count, previous=last)
                string_edits.add_at_home(track, [world.state.new_ball(kind) for kind in kinds])
                world.needs_restock = True

    return feed


def _pass(effect: Pass, compiler: Compiler) -> Step:
    def let_pass(frame: Frame) -> None:
        if frame.facts and STRUCK in frame.facts:
            shot, struck = frame.facts[STRUCK]
            shot.pass_through(struck)

    return let_pass


def _award(effect: Award, compiler: Compiler) -> Step:
    amount = compiler.amount(effect.points)

    def award(frame: Frame) -> None:
        if points := max(-MOST, min(MOST, int(amount(frame) // 1))):
            frame.world.add_points(points)
            frame.world.tell(Scored(at=frame.point, points=points))

    return award


def _move(effect: Any, compiler: Compiler) -> Step | Action:
    from engine.games.linx.rules.moving import compile_move  # The shared effects are slow to import.

    return compile_move(effect, compiler)


_OWN_EFFECTS: Makers = {
    Blast: _blast,
    ClearColour: _clear_colour,
    ChangeSpeed: _change_speed,
    Blind: _blind,
    Recolour: _recolour,
    Feed: _feed,
    Pass: _pass,
    Award: _award,
}

"""Compiling the effects that only Paddletail has."""

from typing import cast

from engine.games.paddletail.rules.world import PaddletailWorld
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.world import Frame, Piece
from schemas import paddletail_effects
from schemas.paddletail_language import QUALITY_WORDS


def _world(frame: Frame) -> PaddletailWorld:
    return cast(PaddletailWorld, frame.world)


def _turn(effect: paddletail_effects.Turn, compiler: Compiler) -> Action:
    def turn(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        cells = world.cells_of(pieces)
        if effect.to != "over":
            cells = [cell for cell in cells if world.tiles[cell].up != (effect.to == "up")]
        world.turn(cells, cause="rule")

    return Action(together=turn)


def _gather(effect: paddletail_effects.Gather, compiler: Compiler) -> Action:
    return Action(together=lambda frame, pieces: _world(frame).gather(pieces))


def _deal(effect: paddletail_effects.Deal, compiler: Compiler) -> Action:
    def deal(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        world.deal(world.cells_of(pieces))

    return Action(together=deal)


def _spoil(effect: paddletail_effects.Spoil, compiler: Compiler) -> Action:
    def spoil(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        world.spoil(world.cells_of(pieces), QUALITY_WORDS.index(effect.to))

    return Action(together=spoil)


def _join(effect: paddletail_effects.Join, compiler: Compiler) -> Action:
    def join(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        world.join(world.cells_of(pieces), apart=effect.apart)

    return Action(together=join)


OWN_EFFECTS: Makers = {
    paddletail_effects.Turn: _turn,
    paddletail_effects.Gather: _gather,
    paddletail_effects.Deal: _deal,
    paddletail_effects.Spoil: _spoil,
    paddletail_effects.Join: _join,
}

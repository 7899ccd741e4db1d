"""Compiling the effects that only Paddletail has."""

from typing import cast

from engine.games.paddletail.rules.world import PaddletailWorld
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.world import Frame, Piece
from schemas import paddletail_rules
from schemas.paddletail_rules import QUALITY_WORDS


def _world(frame: Frame) -> PaddletailWorld:
    return cast(PaddletailWorld, frame.world)


def _turn(effect: paddletail_rules.Turn, compiler: Compiler) -> Action:
    def turn(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        cells = world.cells_of(pieces)
        if effect.to != "over":
            cells = [cell for cell in cells if world.tiles[cell].up != (effect.to == "up")]
        world.turn(cells, cause="rule")

    return Action(together=turn)


def _gather(effect: paddletail_rules.Gather, compiler: Compiler) -> Action:
    return Action(together=lambda frame, pieces: _world(frame).gather(pieces))


def _deal(effect: paddletail_rules.Deal, compiler: Compiler) -> Action:
    def deal(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        world.deal(world.cells_of(pieces))

    return Action(together=deal)


def _spoil(effect: paddletail_rules.Spoil, compiler: Compiler) -> Action:
    def spoil(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        world.spoil(world.cells_of(pieces), QUALITY_WORDS.index(effect.to))

    return Action(together=spoil)


def _join(effect: paddletail_rules.Join, compiler: Compiler) -> Action:
    def join(frame: Frame, pieces: list[Piece]) -> None:
        world = _world(frame)
        world.join(world.cells_of(pieces), apart=effect.apart)

    return Action(together=join)


OWN_EFFECTS: Makers = {
    paddletail_rules.Turn: _turn,
    paddletail_rules.Gather: _gather,
    paddletail_rules.Deal: _deal,
    paddletail_rules.Spoil: _spoil,
    paddletail_rules.Join: _join,
}

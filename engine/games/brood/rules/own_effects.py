"""What Brood's own effects do. They were made for birds and eggs, and each finds those from any piece."""

from collections.abc import Sequence
from typing import cast

from engine.games.brood.rules.barriers import journey
from engine.games.brood.rules.meadow import Token
from engine.games.brood.rules.positions import FACINGS, NOWHERE
from engine.games.brood.rules.world import BroodWorld
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.world import Frame, Step
from schemas import brood_effects
from schemas.rules import basic_effects as effects
from schemas.rules.effect_lists import Effect

BROODING = "_brooding"
"""Under `on_brood` and `on_hatch`, the fact that holds the bird and the egg."""


def _world(frame: Frame) -> BroodWorld:
    return cast(BroodWorld, frame.world)


def _bird_meant(frame: Frame) -> Token | None:
    """The piece if it is a bird, the brooder if it is the egg being brooded, and otherwise the bird at its place."""
    piece = frame.piece
    if piece is None or piece.layer == "bird":
        return cast(Token | None, piece)
    if frame.facts and BROODING in frame.facts:
        brooder, egg = frame.facts[BROODING]
        if piece is egg:
            return cast(Token, brooder)
    return _world(frame).bird_at(piece.place)


def _eggs_meant(effect: Effect, frame: Frame, count: int | None) -> Sequence[Token]:
    """The piece if it is an egg, the egg that it is brooding, and otherwise the first eggs at its place."""
    piece = frame.piece
    if piece is None:
        return ()
    if frame.facts and BROODING in frame.facts and effect.target is None:
        brooder, egg = frame.facts[BROODING]
        piece = egg if piece is brooder else piece
    if piece.layer == "egg":
        return () if piece.gone else [cast(Token, piece)]
    eggs = _world(frame).eggs_at(piece.place)[:count]
    frame.world.steps_left -= len(eggs)
    return eggs


def _take_eggs(effect: brood_effects.TakeEggs, compiler: Compiler) -> Step:
    def take(frame: Frame) -> None:
        world = _world(frame)
        if eggs := _eggs_meant(effect, frame, effect.count):
            world.lift_eggs(eggs)
            world.carried = [*world.carried, *eggs]

    return take


def _push_eggs(effect: brood_effects.PushEggs, compiler: Compiler) -> Step:
    def push(frame: Frame) -> None:
        world = _world(frame)
        pusher = _facer(frame)
        if pusher is None or not (eggs := _eggs_meant(effect, frame, effect.count)):
            return
        start = pusher.place
        direction = FACINGS[pusher.facing]
        to = world.geometry.step(start, direction)
        if to is None or not world.is_turf(to):
            return
        world.lift_eggs(eggs)
        world.put_eggs(eggs, to)
        world.note("pushed", pusher, start, to=to, eggs=eggs)
        if world.book.active:
            for egg in eggs:
                world.arrived(egg, to, journey(direction, length=1, cause="push"))

    return push


def _break_eggs(effect: brood_effects.BreakEggs, compiler: Compiler) -> Step:
    def smash(frame: Frame) -> None:
        world = _world(frame)
        if eggs := _eggs_meant(effect, frame, effect.count):
            world.lift_eggs(eggs)
            world.note("broke", _bird_meant(frame), eggs[0].place, eggs=eggs)
            if world.book.active:
                world.cleared(eggs)

    return smash


def _change_eggs(effect: brood_effects.ChangeEggs, compiler: Compiler) -> Step:
    def change(frame: Frame) -> None:
        if eggs := _eggs_meant(effect, frame, effect.count):
            for egg in eggs:
                egg.kind = effect.into
                egg.own = ()
            _world(frame).note("changed", _bird_meant(frame), eggs[0].place)

    return change


def _warm(effect: brood_effects.Warm, compiler: Compiler) -> Step:
    amount = compiler.amount(effect.turns)

    def warm(frame: Frame) -> None:
        turns = int(amount(frame) // 1)
        if turns and (eggs := _eggs_meant(effect, frame, count=None)):
            for egg in eggs:
                egg.turns = max(0, min(brood_effects.MOST_TURNS, egg.turns - turns))
            _world(frame).note("brooded", None, eggs[0].place, eggs=eggs)

    return warm


def _lay(effect: brood_effects.Lay, compiler: Compiler) -> Action:
    compiler.book.writes.add("pieces")  # Under a new trigger, nothing else would say that the level can gain eggs.

    def lay(frame: Frame) -> None:
        world = _world(frame)
        if frame.piece is not None:
            place = world.board.offset(frame.piece.place, *effect.at)
            world.lay(place, effect.egg, turns=effect.turns, bird=_bird_meant(frame))

    return Action(each=lay, on_places=True)


def _facer(frame: Frame) -> Token | None:
    """The piece if it has a facing, and otherwise the bird that is meant."""
    piece = frame.piece
    return cast(Token, piece) if piece and piece.layer in ("thing", "cell") else _bird_meant(frame)


def _turn(effect: brood_effects.Turn, compiler: Compiler) -> Step:
    def turn(frame: Frame) -> None:
        world = _world(frame)
        if piece := _facer(frame):
            piece.facing = (piece.facing + effect.quarters) % len(FACINGS)
            if piece.layer == "bird":
                world.store(piece)
            world.note("turned", piece, piece.place)

    return turn


def _become(effect: brood_effects.Become, compiler: Compiler) -> Step | Action:
    kind = effect.bird
    if kind is None:
        return compiler.maker_for(effects.Become)(effect, compiler)

    def become(frame: Frame) -> None:
        if bird := _bird_meant(frame):
            frame.world.become(bird, kind)

    return become


def _leave(effect: brood_effects.Leave, compiler: Compiler) -> Step:
    def leave(frame: Frame) -> None:
        world = _world(frame)
        bird = _bird_meant(frame)
        if bird and not bird.gone:
            bird.gone = True
            world.store(bird)
            world.note("left", bird, bird.place)
            if world.book.active:
                world.cleared([bird])

    return leave


def _lose(effect: brood_effects.Lose, compiler: Compiler) -> Step:
    def lose(frame: Frame) -> None:
        world = _world(frame)
        if world.rules.verdict != "lost":
            world.rules.verdict = "lost"
            world.rules.reason = effect.reason or "Lost"
        if world.is_watched:
            world.note("lost", _bird_meant(frame), frame.piece.place if frame.piece else NOWHERE)

    return lose


OWN_EFFECTS: Makers = {
    brood_effects.TakeEggs: _take_eggs,
    brood_effects.PushEggs: _push_eggs,
    brood_effects.BreakEggs: _break_eggs,
    brood_effects.ChangeEggs: _change_eggs,
    brood_effects.Warm: _warm,
    brood_effects.Lay: _lay,
    brood_effects.Turn: _turn,
    brood_effects.Become: _become,
    brood_effects.Leave: _leave,
    brood_effects.Lose: _lose,
}

"""The shared effects that change pieces: remove, become, spawn, move, exchange and signal."""

from collections.abc import Callable

from engine.rules import moving
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.events import Signalled
from engine.rules.rulebook import KindKey
from engine.rules.selecting import compile_direction
from engine.rules.world import Frame, Piece, Step
from schemas.rules import effects
from schemas.rules.language import NONE
from schemas.rules.names import split_kind


def _present(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not piece.gone]


def _remove(effect: effects.Remove, compiler: Compiler) -> Action:
    target = effect.target
    is_aimed = target is None or target.areas == ("self",) or any(split_kind(kind)[0] for kind in target.kind)

    def remove(frame: Frame, pieces: list[Piece]) -> None:
        if present := _present(pieces):
            take = frame.world.remove if is_aimed else frame.world.sweep
            take(present, quietly=effect.quietly)

    return Action(together=remove)


def _new_kind(effect: effects.Makes, compiler: Compiler) -> Callable[[Frame], KindKey | None]:
    """A function that gives the kind to make, or None if its expression gives none."""
    book = compiler.book
    kinds = [(layer or "", ref or "") for ref, layer in map(split_kind, effect.kind)]

    def drawn(frame: Frame) -> KindKey:
        chance = frame.world.rules.chance
        return chance.choice(kinds) if chance and len(kinds) > 1 else kinds[0]

    if effect.like is None:
        return drawn
    like = compiler.amount(effect.like)

    def named(frame: Frame) -> KindKey | None:
        kind = like(frame)
        layers = (frame.piece.layer, *book.language.layers) if frame.piece else book.language.layers
        return next(((layer, kind) for layer in layers if (layer, kind) in book.kinds), None)

    return named


def _become(effect: effects.Become, compiler: Compiler) -> Step:
    new_kind = _new_kind(effect, compiler)

    def become(frame: Frame) -> None:
        world = frame.world
        piece = frame.piece
        if piece is None or (made := new_kind(frame)) is None:
            return
        layer, kind = made
        if piece.layer != layer:
            piece = next(iter(world.pieces_at(piece.place, layer)), piece)
        if piece.layer == layer and not piece.gone:
            world.become(piece, kind)
        else:  # A piece that has just been cleared comes back as the new kind.
            world.spawn(piece.place, layer=layer, kind=kind)

    return become


def _spawn(effect: effects.Spawn, compiler: Compiler) -> Action:
    new_kind = _new_kind(effect, compiler)

    def spawn(frame: Frame) -> None:
        if frame.piece is not None and (made := new_kind(frame)):
            layer, kind = made
            frame.world.spawn(frame.piece.place, layer=layer, kind=kind)

    return Action(each=spawn, on_places=True)


def _move(effect: effects.Move, compiler: Compiler) -> Action:
    if effect.by is not None or effect.to is not None:
        return Action(each=_leap(effect, compiler))
    most_steps = compiler.amount(effect.steps)
    next_way = _next_way(effect, compiler)
    is_straight = effect.toward is None and effect.away is None

    def walk(frame: Frame, piece: Piece) -> None:
        direction = next_way(frame, piece)
        for _ in range(max(0, int(most_steps(frame)))):
            if piece.gone or direction is None or not moving.step(frame.world, piece, direction, push=effect.push):
                return
            direction = direction if is_straight else next_way(frame, piece)

    def move(frame: Frame, pieces: list[Piece]) -> None:
        pieces = _present(pieces)
        if is_straight and len(pieces) > 1:
            pieces = moving.front_first(frame.world, pieces, next_way(frame.about(pieces[0]), pieces[0]) or NONE)
        for piece in pieces:
            if frame.world.steps_left >= 0:
                walk(frame.about(piece) if effect.target else frame, piece)

    return Action(together=move)


def _next_way(effect: effects.Move, compiler: Compiler) -> Callable[[Frame, Piece], str | None]:
    if effect.toward is not None:
        goals = compiler.selector(effect.toward)
        return lambda frame, piece: moving.way_toward(frame.world, piece, goals(frame))
    if effect.away is not None:
        threats = compiler.selector(effect.away)
        return lambda frame, piece: moving.way_away(frame.world, piece, threats(frame))
    direction = compile_direction(effect.direction, compiler.book)
    return lambda frame, _: direction(frame)


def _leap(effect: effects.Move, compiler: Compiler) -> Step:
    destinations = compiler.selector(effect.to, places=True) if effect.to else None

    def leap(frame: Frame) -> None:
        world = frame.world
        piece = frame.piece
        if piece is None or piece.gone:
            return
        if destinations:
            places = [found.place for found in destinations(frame)]
        else:
            places = [world.geometry.offset(piece.place, *effect.by)] if effect.by else []
        for place in places:
            if place is not None and place != piece.place and world.move(piece, place, direction=NONE):
                return

    return leap


def _exchange(effect: effects.Exchange, compiler: Compiler) -> Action:
    if effect.partner is None:

        def go_round(frame: Frame, pieces: list[Piece]) -> None:
            ring = [piece for piece in pieces if not (piece.gone and piece.layer)]
            if len(ring) > 1:
                frame.world.exchange(ring[::-1] if effect.backwards else ring)

        return Action(together=go_round)
    partners = compiler.selector(effect.partner)

    def swap(frame: Frame) -> None:
        piece = frame.piece
        if piece is None or piece.gone:
            return
        for partner in partners(frame):
            if partner.place != piece.place and not (partner.gone and partner.layer):
                frame.world.exchange([piece, partner])
                return

    return Action(each=swap)


def _signal(effect: effects.Signal, compiler: Compiler) -> Step:
    value = compiler.amount(effect.value)

    def signal(frame: Frame) -> None:
        if frame.piece is not None and not frame.piece.gone:
            frame.world.tell(Signalled(at=frame.point))
            frame.world.fire("on_signal", frame.piece, {"value": value(frame)}, other=frame.mine)

    return signal


PIECE_EFFECTS: Makers = {
    effects.Remove: _remove,
    effects.Become: _become,
    effects.Spawn: _spawn,
    effects.Move: _move,
    effects.Exchange: _exchange,
    effects.Signal: _signal,
}

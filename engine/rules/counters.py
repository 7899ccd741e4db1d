"""Reading and changing counters: the level's, and those of a piece's own."""

from collections.abc import Iterator

from engine.rules.events import Counted
from engine.rules.rulebook import CounterSlot
from engine.rules.world import Frame, Piece, World


def own_value(world: World, piece: Piece, slot: CounterSlot) -> int:
    """One of a piece's own counters. A bare place has none, so it reads 0."""
    if not piece.layer:
        return 0
    return world.book.own_values((piece.layer, piece.kind), world.own(piece))[slot.index]


def holders(world: World, slot: CounterSlot) -> Iterator[Piece]:
    """The pieces whose kinds list a counter as theirs."""
    for (layer, kind), definition in world.book.kinds.items():
        if slot.ref in definition.counters:
            yield from world.pieces_of(layer, kind)


def bearers(world: World, slot: CounterSlot) -> list[Piece]:
    """The holders of a counter, and then any other pieces on which a rule has changed it."""
    book = world.book
    others = [
        piece
        for (layer, kind), definition in book.kinds.items()
        if slot.ref not in definition.counters
        for piece in world.pieces_of(layer, kind)
        if slot.label in book.own_by_name((layer, kind), world.own(piece))
    ]
    return [*holders(world, slot), *others]


def own_total(world: World, slot: CounterSlot) -> int:
    """The sum of a counter over the pieces that have it."""
    return sum(own_value(world, piece, slot) for piece in holders(world, slot))


def change_counter(frame: Frame, slot: CounterSlot, amount: float, *, adding: bool) -> None:
    """Adds to a counter, or sets it."""
    world = frame.world
    if slot.definition.own:
        for piece in [frame.piece] if frame.piece is not None else list(holders(world, slot)):
            if piece.layer:
                _change_own(frame.about(piece), piece, slot, amount, adding=adding)
        return
    counters = world.rules.counters
    before = counters[slot.index]
    value = slot.held(before + amount if adding else amount)
    counters[slot.index] = value
    if world.events is not None and value != before:
        world.tell(Counted(at=frame.point, counter=slot.ref, by=value - before, value=value, own=False))


def _change_own(frame: Frame, piece: Piece, slot: CounterSlot, amount: float, *, adding: bool) -> None:
    world = frame.world
    kind = (piece.layer, piece.kind)
    values = list(world.book.own_values(kind, world.own(piece)))
    before = values[slot.index]
    value = slot.held(before + amount if adding else amount)
    if value == before:
        return
    values[slot.index] = value
    # Two positions that are alike must be stored alike, or a solver would search both.
    is_as_new = tuple(values) == world.book.own_values(kind, ())
    world.set_own(piece, () if is_as_new else tuple(values))
    if world.events is not None:
        world.tell(Counted(at=frame.point, counter=slot.ref, by=value - before, value=value, own=True))

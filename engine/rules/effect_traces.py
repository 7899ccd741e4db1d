"""What a trace says of one effect: what it acts on, and how its counter or its piece then stands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from engine.core.level import bare
from engine.rules.counters import own_total, own_value
from engine.rules.tracing import kind_words, piece_words, place_words
from engine.rules.world import Frame, Piece
from schemas.rules.effect_lists import Effect

_PIECES_TRACED = 6


def effect_words(effect: Effect) -> str:
    """With the counter or the number that it changes."""
    changed = getattr(effect, "counter", None) or getattr(effect, "number", None)
    return f"{effect.do} {bare(changed)}" if changed else effect.do


def target_words(effect: Effect, frame: Frame, pieces: Sequence[Piece]) -> str:
    """With the first few of the pieces that its target has found."""
    if not pieces:
        return f"{effect.do} finds nothing to act on"
    named = "; ".join(piece_words(frame, piece) for piece in pieces[:_PIECES_TRACED])
    more = f"; and {len(pieces) - _PIECES_TRACED} more" if len(pieces) > _PIECES_TRACED else ""
    return f"{effect_words(effect)} on {named}{more}"


@contextmanager
def telling_changes(
    effect: Effect, frame: Frame, pieces: Sequence[Piece], tell: Callable[[str], None]
) -> Iterator[None]:
    """Tells what an effect that runs within this has changed, or has failed to."""
    before = _standing(effect, frame, pieces[:_PIECES_TRACED])
    yield
    after = _standing(effect, frame, pieces[:_PIECES_TRACED])
    for (subject, was), (_, now) in zip(before, after, strict=True):
        tell(f"{subject} is still {now}" if was == now else f"{subject} was {was}, and is now {now}")


def _standing(effect: Effect, frame: Frame, pieces: Sequence[Piece]) -> list[tuple[str, str]]:
    """Each thing that the effect could change, and how it is."""
    world = frame.world
    counter = getattr(effect, "counter", "")
    if slot := world.book.counters.get(counter):
        return [(slot.label, str(world.rules.counters[slot.index]))]
    if slot := world.book.own_counters.get(counter):
        if frame.piece is None and not effect.target:
            return [(f"{slot.label} in all", str(own_total(world, slot)))]
        return [(f"{slot.label} of {piece_words(frame, one)}", str(own_value(world, one, slot))) for one in pieces]
    if effect.do == "move":
        return [(kind_words(one), "gone" if one.gone else f"at {place_words(frame, one)}") for one in pieces]
    return []

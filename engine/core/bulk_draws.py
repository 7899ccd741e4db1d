"""Many draws from a Stream at once: the same numbers as one by one, several times faster.

SplitMix64 makes each number from its place in the stream alone. So a batch of them can lie side by side in one long
integer, each in a lane of 128 bits that has room for a product, and go through each step of the mixing together.
"""

from collections.abc import Sequence
from functools import cache
from struct import Struct
from typing import NamedTuple, TypeVar

from engine.core.streams import Stream

T = TypeVar("T")

_WORD = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15
_MIXING = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_LAST_SHIFT = 31
_FRACTION_BITS = 53
_LANE_BITS = 128
_BATCH = 128
"""What is left after the last whole batch is drawn one by one."""


class _Lanes(NamedTuple):
    ones: int
    words: int
    """Masks the low half of each lane."""
    steps: int
    """How far each lane is along the stream."""
    high_halves: Struct


def choices(stream: Stream, items: Sequence[T], count: int) -> list[T]:
    """What `count` calls of `stream.choice` give."""
    return [items[place] for place in _many_below(stream, len(items), count)]


def fractions(stream: Stream, count: int) -> list[float]:
    """What `count` calls of `stream.fraction` give."""
    whole = 2**_FRACTION_BITS
    share = 1 / whole  # It is a power of two, so multiplying by it is exact.
    return [number * share for number in _many_below(stream, whole, count)]


def _many_below(stream: Stream, limit: int, count: int) -> list[int]:
    batches, rest = divmod(count, _BATCH)
    numbers: list[int] = []
    for _ in range(batches):
        numbers += _batch_below(stream, limit)
    for _ in range(rest):
        numbers.append(stream.below(limit))
    return numbers


def _batch_below(stream: Stream, limit: int) -> tuple[int, ...]:
    lanes = _lanes()
    mixed = (stream.state * lanes.ones + lanes.steps) & lanes.words
    stream.state = (stream.state + _BATCH * _STEP) & _WORD
    for shift, factor in _MIXING:
        mixed = (mixed ^ (mixed >> shift)) & lanes.words
        mixed = (mixed * factor) & lanes.words
    mixed = (mixed ^ (mixed >> _LAST_SHIFT)) & lanes.words
    products = (mixed * limit).to_bytes(lanes.high_halves.size, "little")
    return lanes.high_halves.unpack(products)


@cache
def _lanes() -> _Lanes:
    ones = sum(1 << (lane * _LANE_BITS) for lane in range(_BATCH))
    steps = sum(((lane + 1) * _STEP) << (lane * _LANE_BITS) for lane in range(_BATCH))
    return _Lanes(ones=ones, words=ones * _WORD, steps=steps, high_halves=Struct("<" + "8xQ" * _BATCH))

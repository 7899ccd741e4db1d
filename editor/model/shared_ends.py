"""How much of a text or a list an edit has left alone, at its two ends."""

from collections.abc import Callable, Sequence
from operator import eq
from typing import Any


def shared_ends(old: Sequence[Any], new: Sequence[Any], same: Callable[[Any, Any], bool] = eq) -> tuple[int, int]:
    """How many items are the same at the start, and how many of the rest at the end."""
    shortest = min(len(old), len(new))
    head = 0
    while head < shortest and same(old[head], new[head]):
        head += 1
    tail = 0
    while head + tail < shortest and same(old[-1 - tail], new[-1 - tail]):
        tail += 1
    return head, tail

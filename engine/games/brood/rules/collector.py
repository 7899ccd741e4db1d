"""Keeping the garbage collector off the tables of a large search, which hold no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


class _Rest:
    """Several searches may be under way at once. The collector wakes when the last of them ends."""

    searches = 0
    thresholds: tuple[int, ...] = ()


@contextmanager
def collector_at_rest() -> Iterator[None]:
    """A Job stops the collector only while it runs. This stops it between a search's steps as well."""
    if not _Rest.searches:
        _Rest.thresholds = gc.get_threshold()
        gc.set_threshold(0)
    _Rest.searches += 1
    try:
        yield
    finally:
        _Rest.searches -= 1
        if not _Rest.searches:
            gc.set_threshold(*_Rest.thresholds)

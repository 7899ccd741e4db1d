"""Sparing the garbage collector the objects that last as long as the process does."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_IN_A_SHORT_COLLECTION = 4000


@contextmanager
def long_lived() -> Iterator[None]:
    """For imports and loading. Nothing is collected within this, and no later collection walks what it leaves."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_collecting:
            gc.enable()


def keep_collections_short() -> None:
    """For a window whose loading is done. The rare, large collections that suit a command would each drop frames."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_IN_A_SHORT_COLLECTION)

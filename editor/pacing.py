"""How often frames are drawn: at full rate in use, and seldom when idle."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_AWAKE_FRAME = 1 / 60
_DOZES_AFTER = 2.5
_SHORTEST_DOZE = 0.12
_LONGEST_DOZE = 0.8
_IDLE_SHARE = 0.08
"""Where frames are costly, as in software, an idle editor draws so few that it uses this much of a core."""


class Pacing:
    """Its times are in seconds."""

    def __init__(self) -> None:
        self._last_used = time.monotonic()

    def wake(self) -> None:
        """Notes that the editor is in use."""
        self._last_used = time.monotonic()

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Sleeps for what is left of a frame, after the work within it."""
        began = time.monotonic()
        cpu_before = time.process_time()
        yield
        if time.monotonic() - self._last_used < _DOZES_AFTER:
            length = _AWAKE_FRAME
        else:
            cost = time.process_time() - cpu_before
            length = min(_LONGEST_DOZE, max(_SHORTEST_DOZE, cost / _IDLE_SHARE))
        time.sleep(max(0.0, began + length - time.monotonic()))

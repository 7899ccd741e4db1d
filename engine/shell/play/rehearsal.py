"""Making a view's pictures before they are needed, in the time that a level's opening frames have to spare."""

from collections.abc import Callable, Iterator
from time import perf_counter

from engine.shell.render.painter import Painter

_SECONDS_A_FRAME = 0.005
"""No picture is begun after this. A thread would not help, as resvg holds Python's lock while it draws."""


class Rehearsal:
    """Works through a view's `rehearse`. It leaves the first frame alone, which has enough to do."""

    def __init__(self, rehearse: Callable[[Painter], Iterator[object]]) -> None:
        self._rehearse = rehearse
        self._pictures: Iterator[object] = iter(())
        self._generation: int | None = None

    def go_on(self, painter: Painter) -> None:
        """Makes a few more, once a frame is drawn. It starts again if the painter has forgotten its pictures."""
        if self._generation != painter.generation:
            self._generation = painter.generation
            self._pictures = self._rehearse(painter)
            return
        deadline = perf_counter() + _SECONDS_A_FRAME
        for _ in self._pictures:
            if perf_counter() >= deadline:
                break

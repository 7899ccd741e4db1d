"""How often frames are drawn: at full rate in use, and seldom when idle, though input ends any rest at once."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import dearpygui.dearpygui as dpg
from dearpygui import _dearpygui

_AWAKE_FRAME = 1 / 60
_DOZES_AFTER = 2.5
_SHORTEST_DOZE = 0.12
_LONGEST_DOZE = 0.8
_IDLE_SHARE = 0.07
"""Where frames are costly, as in software, an idle editor draws so few that it uses this much of a core."""
_NULL_MESSAGE = 0


def _alarm() -> Callable[[], object] | None:
    """What ends Dear PyGui's wait for input from another thread. It has no call for that, but its toolkits do."""
    if sys.platform == "win32":
        return partial(ctypes.windll.user32.PostThreadMessageW, threading.get_native_id(), _NULL_MESSAGE, 0, 0)
    alarm: Callable[[], object] | None = getattr(ctypes.CDLL(_dearpygui.__file__), "glfwPostEmptyEvent", None)
    return alarm


class Pacing:
    """Its times are in seconds."""

    def __init__(self) -> None:
        self._last_used = time.monotonic()
        self._is_hurried = False
        self._doze = 0.0
        self._alarm = _alarm()

    def wake(self) -> None:
        """Notes that the editor is in use."""
        self._last_used = time.monotonic()

    def hurry(self) -> None:
        """Has the next frame come soon, as there is work for it."""
        self._is_hurried = True

    def ring(self) -> None:
        """Ends a doze. Any thread may call it."""
        if self._alarm:
            self._alarm()

    def render(self) -> None:
        """Draws the frame. An idle editor first waits here, for input or for the end of its doze."""
        if self._alarm is None or not self._is_idle:
            dpg.render_dearpygui_frame()
            return
        timer = threading.Timer(self._doze, self._alarm)
        timer.start()
        dpg.configure_app(wait_for_input=True)
        dpg.render_dearpygui_frame()
        dpg.configure_app(wait_for_input=False)
        timer.cancel()

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Sleeps for what is left of a frame, after the work within it."""
        began = time.monotonic()
        cpu_before = time.process_time()
        self._is_hurried = False
        yield
        cost = time.process_time() - cpu_before
        self._doze = min(_LONGEST_DOZE, max(_SHORTEST_DOZE, cost / _IDLE_SHARE))
        length = self._doze if self._is_idle and self._alarm is None else _AWAKE_FRAME
        time.sleep(max(0.0, began + length - time.monotonic()))

    @property
    def _is_idle(self) -> bool:
        return not self._is_hurried and time.monotonic() - self._last_used >= _DOZES_AFTER

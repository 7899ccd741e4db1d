"""From scrolling to steps. A wheel sends whole notches, and a trackpad a stream of fractions that runs on after it."""

import math

from engine.shell.platform.screen import Screen

_QUIET_SECONDS = 0.15
"""A gesture has ended when nothing has come for this long."""
_LEAST_TRAVEL = 0.099
"""A Mac gives a tenth for one slow notch of a wheel. Fingers that only rest on a pad give less."""


class Scrolling:
    """Gives a step for each notch of a wheel, and one for a whole gesture on a trackpad."""

    def __init__(self) -> None:
        self._last_at = -math.inf
        self._in_gesture = False
        self._has_stepped = False
        self._travel = 0.0

    def hand_to(self, screen: Screen, amount: float, *, now: float) -> None:
        """Gives a screen the scrolling as it came if it wants that, and else any step that it makes."""
        step = self._step(amount, now=now)
        if not screen.glide(amount) and step:
            screen.scroll(step)

    def _step(self, amount: float, *, now: float) -> int:
        """1 or -1 if this much more scrolling makes a step, and else 0."""
        if now - self._last_at > _QUIET_SECONDS:
            self._in_gesture = False
            self._has_stepped = False
            self._travel = 0.0
        self._last_at = now
        self._in_gesture |= amount != round(amount)
        if not self._in_gesture:
            return _sign(amount)
        self._travel += amount
        if self._has_stepped or abs(self._travel) < _LEAST_TRAVEL:
            return 0
        self._has_stepped = True
        return _sign(self._travel)


def _sign(amount: float) -> int:
    return (amount > 0) - (amount < 0)

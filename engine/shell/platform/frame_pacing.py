"""When to begin the next frame.

The display sets the pace, as showing a frame waits for it. A timer of the same rate would drift against it, and drop a
frame now and then. So the timer here runs a little fast, and holds frames back only where nothing else does: in a
hidden window, or with a driver that does not wait.
"""

_USUAL_RATE = 60.0
_BELIEVABLE_RATES = (24, 500)
_HEADROOM = 1.025
"""Systems round their rates: one that says 59 may mean 60."""


class FramePacing:
    """Keeps frames from coming much faster than the display shows them."""

    def __init__(self, rate: float | None) -> None:
        lowest, highest = _BELIEVABLE_RATES
        believed = rate if rate and lowest <= rate <= highest else _USUAL_RATE
        self._period = 1 / (believed * _HEADROOM)
        self._due = 0.0

    def next_after(self, began: float) -> float:
        """When the next frame may begin. A frame that began a little late does not make later ones late."""
        self._due = max(self._due + self._period, began)
        return self._due

"""Turning the time between frames into a game's ticks."""

from collections.abc import Callable

from engine.core.game import TICKS

_MOST_OWED = TICKS / 4
"""How far the game may fall behind while a bot thinks, and still catch up."""


class Clock:
    """Counts the ticks that the game is owed."""

    def __init__(self) -> None:
        self._owed = 0.0

    @property
    def between(self) -> float:
        """How far this frame is from the last tick but one to the last."""
        return min(self._owed, 1.0)

    def run(self, seconds: float, tick: Callable[[], bool]) -> None:
        """Takes every tick that is due. `tick` says whether the game could take one."""
        self._owed = min(self._owed, _MOST_OWED) + seconds * TICKS
        while self._owed >= 1 and tick():
            self._owed -= 1

    def forgive(self) -> None:
        """Drops the time that passed while the game was meant to stand still."""
        self._owed = min(self._owed, 1.0)

"""Feeding a bot's or a replay's moves to a running game, at a pace that can be watched."""

from collections.abc import Iterator
from typing import Any

from engine.core.session import Session

_TURN_SECONDS = 0.55


class Driver:
    """Holds each move back until the wait before it is over."""

    def __init__(self, session: Session[Any], moves: Iterator[str]) -> None:
        self._session, self._moves = session, moves
        self._until = session.tick
        self._rested = 0.0
        self.finished = False

    def keep_pace(self, other: "Driver") -> None:
        """Waits as long as the driver that it replaces would have, so that a reload gives a bot no extra move."""
        self._until = max(self._until, other._until)

    def rest(self, seconds: float) -> None:
        """Lets time pass with the view at rest."""
        self._rested += seconds

    def due(self) -> str | None:
        """The move to make now, if there is one."""
        session = self._session
        while session.tick >= self._until and (session.game.realtime or self._rested >= _TURN_SECONDS):
            if (move := next(self._moves, None)) is None:
                self.finished = True
                return None
            if (ticks := session.wait_ticks(move)) is None:
                self._rested = 0.0
                return move
            self._until = session.tick + ticks
        return None

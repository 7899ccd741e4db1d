"""Feeding a bot's or a replay's moves to a running game, at a pace that can be watched."""

import time
from collections.abc import Iterator
from typing import Any

from engine.core.jobs import FRAME_SHARE, Job, Work
from engine.core.parts import THINKING
from engine.core.session import Session

_TURN_SECONDS = 0.55
"""The rest between two moves, in a game with no clock."""


class ScriptedMoves:
    """Holds each move back until the wait before it is over. Working one out is a job, spread over frames."""

    def __init__(self, session: Session[Any], moves: Iterator[str | None]) -> None:
        self._session = session
        self._moves = moves
        self._waits_until = session.tick
        self._rested = 0.0
        self._thought: Job[None, str | None] | None = None
        self._thinking_left = FRAME_SHARE
        self.thought_for = 0.0
        """For how many seconds it has been working on the present move."""
        self.finished = False

    @property
    def thinking(self) -> bool:
        """Whether a move is being worked out. The game must stand still meanwhile."""
        return self._thought is not None

    def keep_pace(self, other: "ScriptedMoves") -> None:
        """Waits as long as the script that it replaces would have, so that a reload gives a bot no extra move."""
        self._waits_until = max(self._waits_until, other._waits_until)

    def rest(self, seconds: float) -> None:
        """A frame has passed with the view at rest."""
        self._rested += seconds
        self._thinking_left = FRAME_SHARE
        self.thought_for = self.thought_for + seconds if self.thinking else 0.0

    def due(self) -> str | None:
        """The move to make now, if there is one."""
        session = self._session
        while session.tick >= self._waits_until and (session.game.realtime or self._rested >= _TURN_SECONDS):
            if (move := self._think()) is None:
                return None
            if (ticks := session.wait_ticks(move)) is None:
                self._rested = 0.0
                return move
            self._waits_until = session.tick + ticks
        return None

    def _think(self) -> str | None:
        """The script's next text, if this frame's share of time is enough to find it."""
        thought = self._thought or Job(self._next_text())
        self._thought = thought
        if self._thinking_left <= 0:
            return None
        began = time.monotonic()
        done = thought.run_for(self._thinking_left)
        self._thinking_left -= time.monotonic() - began
        if not done:
            return None
        self._thought = None
        self.finished = thought.result is None
        return thought.result

    def _next_text(self) -> Work[None, str | None]:
        for text in self._moves:
            if text is not THINKING:
                return text
            yield
        return None

"""A run in motion: moves and ticks go into its session, and their events into its view."""

from collections import deque
from typing import Any

from engine.core.assists import SLOW_SPEED
from engine.core.errors import IllegalMove
from engine.core.words import tr
from engine.shell.app import App
from engine.shell.play.clock import Clock
from engine.shell.play.game_parts import parts_of
from engine.shell.play.game_view import GameView
from engine.shell.play.run import Run

_MOST_QUEUED = 8
_LONG_THOUGHT = 1.0
"""After this many seconds over one move, the player is told that the bot is thinking."""


class Playback:
    """It lasts until the run's state jumps, and is then made afresh with its view."""

    def __init__(self, app: App, run: Run) -> None:
        self._app = app
        self._run = run
        self._queue: deque[str] = deque()
        self._clock = Clock()
        self.view: GameView[Any] = parts_of(run.entry).view()(app, run.session, self.move)

    def move(self, text: str) -> None:
        """Takes the player's move: now, or as soon as the view is ready for it."""
        run = self._run
        takes_moves = run.options.by_hand and not run.stopped and not run.reload
        if takes_moves and len(self._queue) < _MOST_QUEUED:
            self._queue.append(text)
            self._make_moves()

    def redo(self) -> None:
        """Makes the last undone move again."""
        if self._run.session.can_redo:
            self.view.cancel()
            self.view.show(self._run.session.redo())

    def update(self, seconds: float) -> None:
        """Lets time pass."""
        seconds *= self._run.speed
        self.view.update(seconds)
        if (script := self._run.script) and not self.view.busy:
            script.rest(seconds)
            if script.thought_for > _LONG_THOUGHT and not self._app.notices.note:
                self._app.notices.tell(tr("The bot is thinking…"))
        self._make_moves()
        if self._run.session.game.realtime:
            self._clock.run(seconds, self._tick)
            self.view.between = self._clock.between

    def _tick(self) -> bool:
        run = self._run
        if self.view.busy or run.stopped:
            self._clock.forgive()
            return False
        if run.script and run.script.thinking:
            return False
        if run.speed < 1:
            run.session.assists.add(SLOW_SPEED)
        self.view.before_tick()
        self.view.show(run.session.step())
        self._make_moves()
        return True

    def _make_moves(self) -> None:
        session = self._run.session
        while not self.view.busy and session.status == "playing" and (move := self._next_move()):
            try:
                self.view.show(session.play(move))
                self._app.log(f"move {move}")
            except IllegalMove as error:
                self._queue.clear()
                self.view.refuse(str(error))
                self._app.log(f"illegal {move}: {error}")

    def _next_move(self) -> str | None:
        if self._queue:
            return self._queue.popleft()
        return self._run.script.due() if self._run.script else None

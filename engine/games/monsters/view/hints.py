"""The hint: the bot's move, worked out between frames."""

from collections.abc import Callable

from engine.core.jobs import Job
from engine.core.streams import Stream
from engine.core.words import tr
from engine.games.monsters.bot.player import seek_best_move
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.state import State
from engine.shell.play.view_services import ViewServices

_SECONDS_SHOWN = 5


class Hints:
    """Finds a hint when the player asks for one, or has been idle for a while, and shows it for a few seconds."""

    def __init__(self, app: ViewServices, board: Board, *, given: Callable[[], None]) -> None:
        self._app = app
        self._board = board
        self._given = given
        self.move: Move | None = None
        """The hint to show."""
        self._search: Job[None, Move | None] | None = None
        self._was_asked = False
        self._idle_seconds = 0.0
        self._shown_until = 0.0

    def ask(self, state: State) -> None:
        """The player wants one, and is told if there is none."""
        self._was_asked = True
        self._begin(state)
        self.carry_on()

    def idle(self, state: State, seconds: float, *, is_wanted: bool) -> None:
        """Time passes with no move."""
        before = self._idle_seconds
        self._idle_seconds += seconds
        if self._idle_seconds > self._shown_until:
            self.move = None
        is_due = before < self._board.rules.hint_seconds <= self._idle_seconds
        if is_due and is_wanted and self._app.settings.automatic_hints:
            self._begin(state)

    def carry_on(self) -> None:
        """Searches for a part of a frame. On all but the largest boards, that is enough."""
        if self._search is None or not self._search.run_for():
            return
        self.move = self._search.result
        self._search = None
        self._shown_until = self._idle_seconds + _SECONDS_SHOWN
        self._app.log(f"hint {self.move}")
        if self.move is not None:
            self._given()
            if not self._was_asked and self._app.profile.first_sight("automatic hint"):
                self._app.notices.tell(tr("A hint marks a run as assisted. Settings can switch automatic hints off."))
        elif self._was_asked:
            self._app.notices.tell(tr("No single move makes a match: set one up"))
        self._was_asked = False

    def forget(self) -> None:
        """A move was made, so any hint is out of date."""
        if self._search is not None:
            self._search.cancel()
        self._search = None
        self.move = None
        self._was_asked = False
        self._idle_seconds = 0.0

    def _begin(self, state: State) -> None:
        if self._search is None:
            self._search = Job(seek_best_move(self._board, state, Stream(state.moves)))

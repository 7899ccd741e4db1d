"""What a run leaves behind: a save while it goes on, and a record when it ends."""

from typing import Any

from engine.core.game import TICKS
from engine.core.scores import Score
from engine.core.session import Session
from engine.shell.app import App
from engine.shell.cards import figure_text

_SAVE_EVERY = 3 * TICKS


class Ledger:
    """Keeps one run. With no `scored_as`, it sets no record."""

    def __init__(self, app: App, session: Session[Any], scored_as: str, saves: bool) -> None:
        self._app, self._session, self._saves = app, session, saves
        self._entry = app.library.games[session.game.level.game]
        self.scored_as = scored_as
        self.owns_save = False
        """Whether the game's save is of this run, and so goes when it ends."""
        self.score: Score | None = None
        """Its entry in the high scores."""
        self.remark = ""
        self._saved = -1

    def save(self, always: bool = False) -> None:
        """Keeps a run that has begun, after each move or every few seconds, so that it can be continued."""
        session = self._session
        moment = session.tick // _SAVE_EVERY if session.game.realtime else len(session.log)
        if self._saves and (always or moment != self._saved) and (session.log or moment) and not session.reloaded:
            self._saved, self.owns_save = moment, True
            self._app.saves.keep(self._entry, session, self.scored_as)

    def close(self, won: bool) -> None:
        """Notes the result, and words a remark on it."""
        self.score, self.remark = None, ""
        if self._session.reloaded:
            self.remark = "The level was edited during this run, so it sets no record"
        elif self.scored_as:
            self._record(won)
        if self.owns_save:
            self._app.saves.forget(self._entry.name)
            self.owns_save, self._saved = False, -1

    def sign(self, name: str) -> None:
        """Puts a name to the high score, and offers it the next time."""
        if self.score:
            self._app.scores.rename(self.scored_as, self.score, name)
        with self._app.profile.changing() as progress:
            progress.name = name

    def _record(self, won: bool) -> None:
        profile, session = self._app.profile, self._session
        self.score = self._app.scores.add(self.scored_as, self._entry, session, profile.progress.name)
        before = profile.record(self.scored_as).best
        bettered = profile.finish(self.scored_as, won, session.game.outcome(session.state))
        if before is not None:
            self.remark = "A new best!" if bettered else f"Your best: {figure_text(before)}"

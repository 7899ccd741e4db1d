"""What a run leaves behind: a save while it goes on, and a record when it ends."""

from pathlib import Path
from typing import Any

from engine.core.game import TICKS
from engine.core.scores import Score
from engine.core.session import Session
from engine.shell.app import App
from engine.shell.play.play_options import Terms, daily_key
from engine.shell.widgets.cards import figure_text

_SAVE_EVERY = 3 * TICKS


class Ledger:
    """Keeps one run. With no `scored_as`, it sets no record."""

    def __init__(self, app: App, session: Session[Any], terms: Terms) -> None:
        level = session.game.level
        self._app, self._session, self._day = app, session, terms.day
        self._entry = app.library.games[level.game]
        self._keeps = terms.script is None and not terms.posing
        self.slot: Path | None = None
        """Where it is saved, once it is."""
        self.scored_as = daily_key(app.catalog.score_key(level.id), terms.day) * (terms.ranked and self._keeps)
        self.score: Score | None = None
        """Its entry in the high scores."""
        self.remark = ""
        self._saved = 0

    def save(self, always: bool = False) -> None:
        """Keeps a run that has begun, after each move or every few seconds, so that it can be continued."""
        session, saves = self._session, self._app.saves
        moment = session.tick // _SAVE_EVERY if session.game.realtime else len(session.log)
        if not self._keeps or (moment == self._saved and not always):
            return
        self._saved = moment
        if session.log or moment:
            self.slot = self.slot or saves.free(self._entry.name, session.game.level.id, self._day)
            saves.keep(self.slot, self._entry, session, self.scored_as * (not session.reloaded), self._day)
        else:
            self.drop_save()

    def drop_save(self) -> None:
        """Forgets the run's save."""
        if self.slot:
            self._app.saves.forget(self.slot)
        self.slot, self._saved = None, 0

    def close(self, won: bool) -> None:
        """Notes the result, and words a remark on it. The save stays until the result is written."""
        self.score, self.remark = None, ""
        if self._session.reloaded:
            self.remark = "The level was edited during this run, so it sets no record"
        elif self.scored_as:
            self._record(won)
        if not self.scored_as or self._app.profile.saved:
            self.drop_save()
        elif self.slot:
            self._app.saves.finished.add(self.slot)

    def sign(self, name: str) -> None:
        """Puts a name to the high score, and offers it the next time."""
        if self.score:
            self._app.scores.rename(self.scored_as, self.score, name)
        self._app.profile.rename(name)

    def _record(self, won: bool) -> None:
        profile, session = self._app.profile, self._session
        self.score = self._app.scores.add(self.scored_as, self._entry, session, profile.progress.name)
        before = profile.record(self.scored_as).best
        bettered = profile.finish(self.scored_as, won, session.game.outcome(session.state))
        if before is not None:
            self.remark = "A new best!" if bettered else f"Your best: {figure_text(before)}"

"""What a run leaves behind: a save while it goes on, and a record when it ends."""

from functools import cached_property
from pathlib import Path
from typing import Any

from engine.core.assists import HINT, SLOW_SPEED
from engine.core.errors import UserError
from engine.core.game import TICKS
from engine.core.replay import Replay, read_replay
from engine.core.scores import Score
from engine.core.session import Session
from engine.core.words import phrase
from engine.shell.app import App
from engine.shell.play_options import PlayOptions

_SAVE_EVERY = 3 * TICKS


class RunRecorder:
    """Keeps one run."""

    def __init__(self, app: App, session: Session[Any], options: PlayOptions) -> None:
        level = session.game.level
        self._app = app
        self._files = app.files
        self._session = session
        self._day = options.day
        self._stage = options.stage
        self._entry = app.library.games[level.game]
        self._keeps = options.by_hand and not options.posing
        self._saved_moment = 0
        self._saved_assists = set(session.assists)
        self.slot: Path | None = None
        """Where it is saved, once it is."""
        self.scored_as = ""
        """What its record is kept under. With nothing, it sets none."""
        if options.scored_as and self._keeps:
            self.scored_as = options.scored_as
        elif options.ranked and self._keeps:
            self.scored_as = app.files.score_key(app.catalog, level.id, day=options.day)
        self.score: Score | None = None
        """Its entry in the high scores."""
        self.remark = ""
        """A phrase about the result, which is translated when it is drawn."""
        self.stars_gained = 0
        """How many more stars its level has for it."""
        self.may_try_again = False
        """Whether it was a stage of a climb that is still to be passed, with a try left."""

    @cached_property
    def best_run(self) -> Replay | None:
        """The level's best run before this one, if its replay can be read and was made by the same rules."""
        scores = self._files.scores
        table = scores.table(self.scored_as)
        if not table:
            return None
        try:
            replay = read_replay(scores.replay_of(table[0]), self._app.library.games)
        except UserError as error:
            self._app.log(f"no best run: {error}")
            return None
        return replay if replay.level.plays_like(self._session.game.level) else None

    def save_if_due(self) -> None:
        """Saves after each move or, where there is a clock, every few seconds. Help is saved as soon as it is had."""
        if self._moment != self._saved_moment or self._session.assists != self._saved_assists:
            self.save()

    def count_time(self, seconds: float) -> None:
        """Adds a frame of play to the player's statistics."""
        if self._keeps:
            self._app.career_keeper.count_time(self._entry.name, seconds)

    def save(self) -> None:
        """Keeps a run that has begun, so that it can be continued."""
        if not self._keeps:
            return
        session = self._session
        saves = self._files.saves
        self._saved_moment = self._moment
        self._saved_assists = set(session.assists)
        if not session.log and not self._moment:
            self.drop_save()
            return
        self.slot = self.slot or saves.free(self._entry.name, session.game.level.id, self._day)
        scored_as = "" if session.reloaded else self.scored_as
        saves.keep(self.slot, self._entry, session, scored_as=scored_as, day=self._day)

    def drop_save(self) -> None:
        """Forgets the run's save."""
        if self.slot:
            self._files.saves.forget(self.slot)
        self.slot = None
        self._saved_moment = 0

    def close(self, *, won: bool) -> None:
        """Notes the result, and words a remark on it. The save stays until the result is written."""
        self.score = None
        self.remark = _remark_on(self._session.assists)
        if self._session.reloaded:
            self.remark = phrase("The level was edited during this run, so it sets no record")
        elif self.scored_as:
            self._record(won=won)
        elif self._stage == self._stage_in_hand():
            self._end_stage(won=won)
        if self._keeps and not self._session.reloaded:
            keeper = self._app.career_keeper
            assisted = bool(self._session.assists)
            keeper.count_run(self._app.catalog, self._session, won=won, assisted=assisted, daily=bool(self._day))
        if not self.scored_as or self._files.profile.saved:
            self.drop_save()
        elif self.slot:
            self._files.saves.finished.add(self.slot)

    def sign(self, name: str) -> None:
        """Puts a name to the high score, and offers it the next time."""
        if self.score:
            self._files.scores.rename(self.scored_as, self.score, name)
        self._files.profile.rename(name)

    @property
    def _moment(self) -> int:
        session = self._session
        return session.tick // _SAVE_EVERY if session.game.realtime else len(session.log)

    def _stage_in_hand(self) -> int | None:
        """A stage that is played again after it has been passed, or after its climb has ended, counts for nothing."""
        return self._files.profile.climb(self._entry.name).stage if self._stage and self._keeps else None

    def _end_stage(self, *, won: bool) -> None:
        passed = won and self._session.outcome.stars > 0
        profile = self._files.profile
        tries_left = profile.climb(self._entry.name).tries - 1
        profile.end_stage(self._entry.name, passed=passed)
        self.may_try_again = not passed and tries_left > 0
        if passed:
            self.remark = self.remark or phrase("Stage {stage} passed", stage=self._stage)
        elif tries_left:
            self.remark = phrase(
                "A stage needs a star. {count} tries left",
                one="A stage needs a star. {count} try left",
                count=tries_left,
            )
        else:
            self.remark = phrase("The climb ends at stage {stage}", stage=self._stage)

    def _record(self, *, won: bool) -> None:
        profile = self._files.profile
        session = self._session
        self.score = self._files.scores.add(self.scored_as, self._entry, session, profile.progress.name)
        best_before = profile.record(self.scored_as).best
        self.stars_gained = max(0, session.outcome.stars - profile.record(self.scored_as).stars)
        bettered = profile.finish(self.scored_as, won=won, outcome=session.outcome)
        if best_before is not None and not session.assists:
            self.remark = phrase("A new best!") if bettered else phrase("Your best: {figure}", figure=best_before)


def _remark_on(assists: set[str]) -> str:
    if assists == {HINT}:
        return phrase("Assisted by a hint")
    if assists == {SLOW_SPEED}:
        return phrase("Assisted by slow speed")
    return phrase("Assisted by a hint and slow speed") if assists else ""

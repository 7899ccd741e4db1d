"""A level being played: its session and its record, across restarts, undoing and reloads. It draws nothing."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.core.jobs import Job
from engine.core.level import Level
from engine.core.session import Resumed, Session
from engine.shell.app import App
from engine.shell.play.run_recorder import RunRecorder
from engine.shell.play.scripted_moves import ScriptedMoves
from engine.shell.play_options import PlayOptions


class _Abandoned(NamedTuple):
    """An attempt that a restart ended, and that undo can bring back."""

    session: Session[Any]
    recorder: RunRecorder


@dataclass
class Reload:
    """The run being played again by changed rules. It stands still, by its old rules, until that is done."""

    level: Level
    job: Job[float, Resumed]
    age: float = 0.0
    """For how many seconds it has been under way."""


class Run:
    """After any method that makes the state jump, the view must be made afresh."""

    def __init__(self, app: App, session: Session[Any], options: PlayOptions) -> None:
        self._app = app
        self.session = session
        self.options = options
        self.entry = app.library.games[self.level.game]
        self.recorder = RunRecorder(app, session, options)
        self._abandoned: _Abandoned | None = None
        self.reload: Reload | None = None
        self.carry_on()

    @property
    def level(self) -> Level:
        """The level as it is being played."""
        return self.session.game.level

    @property
    def newest_level(self) -> Level:
        """The level as it will be played once any reload is done."""
        return self.reload.level if self.reload else self.level

    @property
    def won(self) -> bool:
        """Whether the run has ended well."""
        return self.session.status == "won" or self._retired

    @property
    def stopped(self) -> bool:
        """Whether the game is over, the player has retired, or the script has run out."""
        out_of_moves = self.script is not None and self.script.finished
        return self.session.status != "playing" or self._retired or out_of_moves

    @property
    def speed(self) -> float:
        """How fast time passes. The player's setting slows only a game with a clock, and only their own play."""
        return self._app.settings.speed if self.options.by_hand and self.session.game.realtime else 1.0

    @property
    def can_undo(self) -> bool:
        """Whether there is a move or a restart to take back."""
        return bool(self.session.log or self._abandoned) and not self.reload

    def carry_on(self) -> None:
        """Takes up the session where it now stands, as a run that has not ended."""
        script = self.options.script
        self.script = ScriptedMoves(self.session, script(self.session)) if script else None
        self._retired = False
        self._recorded = False

    def retire(self) -> None:
        """Ends a run that has no end of its own."""
        self._retired = True

    def record(self) -> None:
        """Records a run that has ended, once."""
        if self.stopped and not self._recorded:
            self._recorded = True
            self.recorder.close(won=self.won)

    def leave(self) -> None:
        """Keeps the run, even if the player leaves while its last move is still being shown."""
        self.record()
        if not self.stopped:
            self.recorder.save()

    def restart(self) -> None:
        """Starts the level again. A run that has no end of its own keeps its score."""
        if self.session.game.open_ended and self.session.log:
            self.retire()
        self.record()
        if not self.stopped:
            self.recorder.drop_save()
            if self.session.log:
                self._abandoned = _Abandoned(self.session, self.recorder)
        game = self.session.game
        if self.reload:
            game = self.entry.rules(self.reload.level)
            self.reload = None
            self._abandoned = None
        self.session = self.options.session_for(game)
        self.recorder = RunRecorder(self._app, self.session, self.options)
        self.carry_on()

    def undo(self) -> bool:
        """Takes back a move or, before any move, a restart. Says whether there was either."""
        if self.reload:
            return False
        if not self.session.undo():
            if self._abandoned is None:
                return False
            self.recorder.drop_save()
            self._abandoned.session.assists |= self.session.assists
            self.session, self.recorder = self._abandoned
            self._abandoned = None
        self.carry_on()
        return True

    def redress(self, level: Level) -> None:
        """Carries on in a level that plays alike, so the run still counts."""
        game = self.entry.rules(level)
        self.session.redress(game)
        if self._abandoned:
            self._abandoned.session.redress(game)

    def begin_reload(self, level: Level) -> None:
        """Sets out to play the run again on a level whose rules have changed, in place of any reload under way."""
        same_seed = level.spec.seed == self.level.spec.seed
        seed = self.session.seed if same_seed else self.options.seed_for(level)
        self.reload = Reload(level, Job(self.session.reloading(self.entry.rules(level), seed)))

    def end_reload(self, reload: Reload) -> None:
        """Takes up the run where a finished reload has left it."""
        old_script = self.script
        retired_meanwhile = self._retired and not self._recorded
        self.reload = None
        self._abandoned = None
        if reload.level is not self.level:
            self.redress(reload.level)
        self.carry_on()
        self._retired = retired_meanwhile
        if self.script and old_script and not reload.job.result.dropped:
            self.script.keep_pace(old_script)

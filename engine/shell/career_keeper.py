"""Keeping a player's career up to date as they play, without holding up a frame."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.core.daily_record import days_won, longest_streak
from engine.core.jobs import Job
from engine.core.session import Session
from engine.packs.catalog import Catalog
from engine.shell.player_files import PlayerFiles

if TYPE_CHECKING:
    from engine.achievements.listing import Listed

_SECONDS_OF_A_FRAME = 0.004
"""How long it works between two frames."""


class CareerKeeper:
    """Counts time and runs, and works out what each finished run has earned."""

    def __init__(self, files: PlayerFiles, *, announce: Callable[["Listed"], None]) -> None:
        self._files = files
        self._announce = announce
        self._jobs: deque[Job[int, list[Listed]]] = deque()
        self._unwritten_seconds: defaultdict[str, float] = defaultdict(float)
        self._is_playing = False

    def count_time(self, game: str, seconds: float) -> None:
        """The player has played for a frame."""
        self._unwritten_seconds[game] += seconds
        self._is_playing = True

    def count_run(self, catalog: Catalog, session: Session[Any], *, won: bool, assisted: bool, daily: bool) -> None:
        """The player has finished a run, and its record is already in the profile."""
        from engine.achievements.awarding import award, winnings_by_game  # Starting up needs none of this.
        from engine.achievements.watching import FinishedRun

        files = self._files
        level = session.game.level
        files.career.count_play(level.game, seconds=self._unwritten_seconds.pop(level.game, 0), runs=1, wins=int(won))
        run = FinishedRun(catalog.games[level.game], level, session.seed, log=tuple(session.log), tick=session.tick)
        facts = {
            "won": won,
            "stars": session.game.outcome(session.state).stars,
            "assisted": assisted,
            "daily": daily,
            "streak": longest_streak(days_won(files.profile.progress)),
        }
        winnings = winnings_by_game(catalog, lambda level_id: files.record(catalog, level_id))
        self._jobs.append(Job(award(catalog, files.career, run, facts=facts, winnings=winnings)))

    def update(self) -> None:
        """Works for a moment. Time is written once play pauses, so that no write drops a frame of it."""
        if self._jobs and self._jobs[0].run_for(_SECONDS_OF_A_FRAME):
            for listed in self._jobs.popleft().result:
                self._announce(listed)
        if not self._is_playing:
            self._write_time()
        self._is_playing = False

    def finish(self) -> None:
        """Returns when all is counted."""
        while self._jobs:
            self.update()
        self._write_time()

    def _write_time(self) -> None:
        while self._unwritten_seconds:
            game, seconds = self._unwritten_seconds.popitem()
            self._files.career.count_play(game, seconds=seconds)

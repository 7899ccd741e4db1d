"""Playing the chosen level, in the game's own process."""

import subprocess
from collections.abc import Sequence
from tempfile import TemporaryFile

from editor.actions.files import FileActions
from editor.model.subject import Subject
from editor.state.context import Context
from engine.core.errors import UserError


class PlayTest:
    """One game runs at a time."""

    def __init__(self, context: Context, files: FileActions) -> None:
        self._context = context
        self._files = files
        self._game: subprocess.Popen[bytes] | None = None

    def play(self) -> None:
        """Saves, and starts the game on the chosen level."""
        self._start(self._playable())

    def play_from(self, seed: int, moves: Sequence[str]) -> None:
        """The same, after some moves."""
        self._start(self._playable(), "--seed", str(seed), "--moves", "-", moves=moves)

    def play_part(self) -> None:
        """The same, from the part of the level that the canvas shows."""
        if toolbox := self._context.drawing.toolbox:
            self._context.job.start(
                toolbox.board.way_here(),
                doing="Finding the way there",
                then=lambda run: self.play_from(run.seed, run.script()),
            )

    def _playable(self) -> Subject:
        subject = self._context.selection.subject()
        if subject is None or subject.level is None:
            raise UserError("choose a level with no problems to play it")
        return subject

    def _start(self, subject: Subject, *options: str, moves: Sequence[str] = ()) -> None:
        self._files.save()
        self._stop_last_game()
        flags = ["--verbose"] if self._context.status.verbose else []
        command = self._context.work.library.command("play", subject.key.ref, *options, *flags)
        with TemporaryFile() as opening:  # A long run has more moves than a command line holds.
            opening.write(";".join(moves).encode())
            opening.seek(0)
            self._game = subprocess.Popen(command, stdin=opening)

    def _stop_last_game(self) -> None:
        if self._game and self._game.poll() is None:
            self._game.terminate()
            self._game.wait()

"""Playing the chosen level, in the game's own process."""

import subprocess

from editor.actions.files import FileActions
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
        subject = self._context.selection.subject()
        if subject is None or subject.level is None:
            raise UserError("choose a level with no problems to play it")
        self._files.save()
        self._stop_last_game()
        flags = ["--verbose"] if self._context.status.verbose else []
        self._game = subprocess.Popen(self._context.work.library.command("play", subject.key.ref, *flags))

    def _stop_last_game(self) -> None:
        if self._game and self._game.poll() is None:
            self._game.terminate()
            self._game.wait()

"""Hearing a sound or a piece of music, through the game."""

from editor.model.studio import Answer, key_words
from editor.state.context import Context
from engine.packs.names import Key


class Listening:
    """One piece of music plays at a time, until it is asked for again or something else is."""

    def __init__(self, context: Context) -> None:
        self._studio = context.studio
        self._status = context.status
        self._music: Key | str | None = None

    def listen_to(self, what: Key | str) -> None:
        """Plays a definition, or the file `pack:path`."""
        if what == self._music:
            self.stop()
        elif isinstance(what, Key):
            self._music = what if what.name.type == "music" else None
            self._studio.ask("sound", self._tell, key=key_words(what))
        else:
            self._music = what
            self._studio.ask("sound", self._tell, file=what)

    def stop(self) -> None:
        """Stops any music."""
        if self._music:
            self._music = None
            self._studio.ask("sound", lambda _: self._status.tell("Stopped"))

    def _tell(self, answer: Answer) -> None:
        if answer.fault:
            self._status.tell(f"It cannot be played: {answer.fault}")
        else:
            self._status.tell("Playing" if answer.fields["heard"] else "There is no audio device to play it on")

"""The running program, apart from its window: content, profile, sound, and the present screen."""

import sys
import time
from collections.abc import Collection, Iterable
from pathlib import Path

from engine.art.palette import DANGER, GOOD, INK
from engine.core.errors import UserError, plain
from engine.core.profile import Profile, Record
from engine.core.saves import Saves
from engine.core.scores import ScoreBook
from engine.core.settings import Settings
from engine.core.storage import home
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import errors_in
from engine.packs.installing import install
from engine.packs.library import Library, player_folder
from engine.packs.watching import Watcher
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Action, Controls
from engine.shell.render.layout import STAGE
from engine.shell.render.painter import Painter
from engine.shell.widgets.notices import Notices
from engine.shell.widgets.screen import Screen

_FADE = 0.18
_MEND_EVERY = 5
"""Seconds between tries at writing what a full disk refused."""


class App:
    """What every screen can reach."""

    def __init__(self, library: Library, verbose: bool = False) -> None:
        self.library = library
        self.profile = Profile(home() / "profile.json")
        self.scores = ScoreBook(home() / "scores.json")
        self.audio = Audio(self.read)
        self.saves = Saves(home() / "saves")
        self.controls = Controls()
        self.notices = Notices()
        self.screen = Screen()
        self.watcher: Watcher | None = None
        self.quitting = False
        self._verbose = verbose
        self._began = time.monotonic()
        self._after_frame = ["ready"]
        self._faulty_files: set[str] = set()
        self._art_changed = self._new_screen = False
        self._fade = self._mends_in = 0.0
        self.window_size = self.settings.window
        self._obey()

    @property
    def catalog(self) -> Catalog:
        """The content as it is now."""
        return self.library.catalog

    def record(self, level_id: str) -> Record:
        """How the player has done on a level as it is patched now. Wins and stars from before a patch still show."""
        own, unpatched = (self.profile.record(key) for key in (self.catalog.score_key(level_id), level_id))
        if own is unpatched or not (unpatched.won or unpatched.stars):
            return own
        return own.model_copy(update={"won": own.won or unpatched.won, "stars": max(own.stars, unpatched.stars)})

    def install(self, paths: Iterable[str]) -> None:
        """Installs packs that were dropped on the window."""
        for path in paths:
            try:
                pack, target = install(Path(path), player_folder(), self.library.games, self.library.installed)
            except UserError as error:
                self.notices.tell(str(error), DANGER)
            else:
                self.reload({str(target)})
                self.notices.tell(f"Installed {pack.title}", GOOD)
            self.log(self.notices.note)

    def read(self, ref: str) -> bytes | None:
        """A pack's picture or sound, if it is still there and fit to use."""
        file = self.catalog.file(ref)
        return file.media() if file else None

    def show(self, screen: Screen, fade: bool = True) -> None:
        """Goes to another screen."""
        self.screen.leave()
        self.screen, self._fade, self._new_screen = screen, _FADE * fade, True
        self.log(f"screen {type(screen).__name__}")

    def log(self, line: str) -> None:
        """Writes a line for `--verbose`."""
        if self._verbose:
            print(f"[{time.monotonic() - self._began:8.3f}] {plain(line)}", file=sys.stderr, flush=True)

    @property
    def settings(self) -> Settings:
        """The player's settings."""
        return self.profile.progress.settings

    def adjust(self, **changes: object) -> None:
        """Changes some settings, and keeps them."""
        self.profile.adjust(**changes)
        self._obey()
        self.log(f"settings {changes}")

    def _obey(self) -> None:
        self.audio.volume = 0.0 if self.settings.muted else self.settings.volume
        self.controls.use(self.settings.keys)

    def toggle_sound(self) -> None:
        """Turns the sound off or on."""
        self.adjust(muted=not self.settings.muted)
        self.notices.tell("Sound off" if self.settings.muted else "Sound on")

    def close(self) -> None:
        """Keeps what must outlast the window."""
        self.screen.leave()
        if self.window_size != self.settings.window:
            self.adjust(window=self.window_size)
        self._mend()
        self.saves.wait()

    def _mend(self) -> None:
        self._mends_in = _MEND_EVERY
        self.profile.mend()
        self.scores.mend()
        for slot in list(self.saves.finished) if self.profile.saved else ():
            self.saves.forget(slot)

    def act(self, action: Action) -> None:
        """A key was pressed."""
        if action == "mute":
            self.toggle_sound()
        elif action == "full-screen":
            self.adjust(full_screen=not self.settings.full_screen)
        else:
            self.screen.act(action)

    def update(self, seconds: float) -> None:
        """Lets time pass, and takes in changed content between two frames."""
        if self.watcher and (changed := self.watcher.changes()):
            self.reload(changed)
        self._mends_in -= seconds
        if self._mends_in <= 0:
            self._mend()
        for notices in (self.profile.notices, self.scores.notices, self.saves.notices):
            if notices and not self.notices.note:
                self.log(notices[0])
                self.notices.tell(notices.pop(0), DANGER)
        if action := self.controls.repeated(seconds):
            self.screen.act(action)
        self._fade = max(0.0, self._fade - seconds)
        self.notices.update(seconds)
        self.screen.update(seconds)
        self.audio.loop(self.screen.music if self.settings.music else None)

    def reload(self, changed: Collection[str]) -> None:
        """Swaps in a new Catalog. Faults in what was saved are shown until they are mended."""
        catalog = self.library.refresh(changed)
        suspects = {*changed, *self._faulty_files}
        self.notices.faults = [f for f in errors_in(catalog.diagnostics(files=suspects)) if f.file in suspects]
        self._faulty_files = {fault.file for fault in self.notices.faults}
        if not all(path.lower().endswith(".toml") for path in changed):
            self._art_changed = True
            self.audio.forget()
        self.screen.content_changed()
        faults = [f"{fault.place}: error: {fault.message}" for fault in self.notices.faults]
        self._after_frame += faults or ["reloaded"]

    def draw(self, painter: Painter) -> None:
        """Draws a frame."""
        if self._art_changed or painter.colour_blind != self.settings.colour_blind:
            self._art_changed, painter.colour_blind = False, self.settings.colour_blind
            painter.forget()
        if self._new_screen:
            self._new_screen = False
            painter.make_room()
        self.screen.draw(painter)
        if self._fade:
            painter.fill(STAGE, INK, self._fade / _FADE)
        self.notices.draw(painter, self.screen.notes_at_top)
        painter.flush()

    def frame_shown(self) -> None:
        """The frame has reached the screen."""
        while self._after_frame:
            self.log(self._after_frame.pop(0))

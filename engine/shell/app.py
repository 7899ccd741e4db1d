"""The running program, apart from its window: content, the player's files, sound, and the present screen."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.art.palette import DANGER, GOOD, INK
from engine.core.errors import UserError, plain
from engine.core.players import Players
from engine.core.profile import Profile, Record
from engine.core.settings import Settings
from engine.core.storage import home
from engine.core.words import tr
from engine.languages.choice import LanguageChoice
from engine.packs.campaign_progress import CampaignProgress
from engine.packs.campaigns import Campaign
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import errors_in
from engine.packs.installing import Installation, install_pack
from engine.packs.library import Library, player_folder
from engine.packs.watching import Watcher
from engine.shell.career_keeper import CareerKeeper
from engine.shell.navigation import Navigator
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Action, Controls
from engine.shell.platform.menu_music import menu_music
from engine.shell.platform.screen import Screen
from engine.shell.player_files import PlayerFiles
from engine.shell.render.layout import STAGE
from engine.shell.render.painter import Painter
from engine.shell.widgets.medals import MedalBanner
from engine.shell.widgets.notices import Notices
from schemas.common import Music

if TYPE_CHECKING:
    from engine.achievements.listing import Listed

_FADE_SECONDS = 0.18


class App:
    """What every screen can reach."""

    def __init__(
        self,
        library: Library,
        *,
        navigator: Callable[["App"], Navigator],
        verbose: bool = False,
        language: str | None = None,
    ) -> None:
        self.library = library
        self.players = Players(home())
        self._open_files(self.players.playing)
        self.medals = MedalBanner()
        self.audio = Audio(self.read)
        self.controls = Controls()
        self.language = LanguageChoice(forced=language)
        self.notices = Notices()
        self.screen = Screen()
        self.campaign_id = ""
        """The campaign that was last opened. A level may be in several, and Next follows this one."""
        self.go = navigator(self)
        self.watcher: Watcher | None = None
        self.is_catching_up = False
        """Whether the screen needs more frames to show the content as it now is."""
        self.quitting = False
        self.window_size = self.settings.window
        self._verbose = verbose
        self._began = time.monotonic()
        self._to_log_after_frame = ["ready"]
        self._faulty_files: set[str] = set()
        self._art_changed = False
        self._screen_changed = False
        self._fade_left = 0.0
        self._obey_settings()

    @property
    def catalog(self) -> Catalog:
        """The content as it is now."""
        return self.library.catalog

    @property
    def settings(self) -> Settings:
        """The player's settings."""
        return self.profile.progress.settings

    @property
    def has_shown_a_screen(self) -> bool:
        """False while the first screen, which the command line asked for, is being made."""
        return type(self.screen) is not Screen

    def record(self, level_id: str) -> Record:
        """How the player has done on a level."""
        return self.files.record(self.catalog, level_id)

    def progress_in(self, campaign: Campaign) -> CampaignProgress:
        """How far the player has come."""
        return CampaignProgress(
            campaign=campaign,
            records=self.files.records_of(self.catalog, campaign.game_of),
            under_way=self.files.under_way(campaign.game_of),
            open_everything=self.settings.open_everything,
        )

    def profile_of(self, player: int) -> Profile:
        """The profile of the player of this number."""
        return self.profile if player == self.players.playing else self.players.profile_of(player)

    def play_as(self, player: int) -> None:
        """Changes to another player's progress and settings. The present screen must then be replaced."""
        self._close_files()
        self.players.choose(player)
        self._open_files(player)
        self._obey_settings()
        self.log(f"player {player}")

    def read(self, ref: str) -> bytes | None:
        """A pack's picture or sound, if it is still there and fit to use."""
        file = self.catalog.file(ref)
        return file.media() if file else None

    def log(self, line: str) -> None:
        """Writes a line for `--verbose`."""
        if self._verbose:
            print(f"[{time.monotonic() - self._began:8.3f}] {plain(line)}", file=sys.stderr, flush=True)

    def show(self, screen: Screen, fade: bool = True) -> None:  # noqa: FBT001, FBT002
        """Puts a screen in place of the present one."""
        had_one = self.has_shown_a_screen
        self.screen.leave()
        self.screen = screen
        self.is_catching_up = False
        self._fade_left = _FADE_SECONDS if fade and had_one else 0.0
        self._screen_changed = True
        self.log(f"screen {screen.log_name or type(screen).__name__}")

    def adjust(self, **changes: object) -> None:
        """Changes some settings, and keeps them."""
        self.profile.adjust(**changes)
        if "language" in changes:
            self.language.forced = None
        self._obey_settings()
        self.log(f"settings {changes}")

    def act(self, action: Action) -> None:
        """A key was pressed."""
        if action == "mute":
            self.adjust(muted=not self.settings.muted)
            self.notices.tell(tr("Sound off") if self.settings.muted else tr("Sound on"))
        elif action == "full-screen":
            self.adjust(full_screen=not self.settings.full_screen)
        else:
            self.screen.act(action)

    def take_dropped(self, paths: Sequence[str]) -> None:
        """Watches a replay that was dropped on the window, or installs packs."""
        if paths and paths[0].lower().endswith(".json"):
            self.go.to_replay(Path(paths[0]))
        else:
            self.install(paths)

    def install(self, paths: Iterable[str]) -> None:
        """Installs packs, and says how each went."""
        for path in paths:
            try:
                done = install_pack(Path(path), player_folder(), self.library.games, self.library.installed)
            except UserError as error:
                self.notices.tell(str(error), DANGER)
            else:
                self.reload({str(done.target)})
                self.notices.tell(_words_for(done), GOOD)
            self.log(self.notices.note)

    def reload(self, changed: Collection[str]) -> None:
        """Swaps in a new Catalog. Faults in what was saved are shown until they are mended."""
        catalog = self.library.refresh(changed)
        suspects = {*changed, *self._faulty_files}
        errors = errors_in(catalog.diagnostics(self.library.packs_bearing_on(suspects), files=suspects))
        self.notices.faults = [error for error in errors if error.file in suspects]
        self._faulty_files = {fault.file for fault in self.notices.faults}
        if not all(path.lower().endswith(".toml") for path in changed):
            self._art_changed = True
            self.audio.forget()
        self._follow_language()
        self.screen.content_changed()
        faults = [f"{fault.place}: error: {fault.message}" for fault in self.notices.faults]
        self._to_log_after_frame += faults or ["reloaded"]

    def update(self, seconds: float) -> None:
        """Lets time pass, and takes in changed content between two frames."""
        if self.watcher and (changed := self.watcher.changes()):
            self.reload(changed)
        self.files.update(seconds)
        if not self.notices.note and (notice := self.files.take_notice()):
            self.log(notice)
            self.notices.tell(notice, DANGER)
        if not self.notices.note and self.audio.notices:
            self.notices.tell(self.audio.notices.pop(0), DANGER)
            self.log(self.notices.note)
        if action := self.controls.repeated(seconds):
            self.screen.act(action)
        self._fade_left = max(0.0, self._fade_left - seconds)
        self.notices.update(seconds)
        self.medals.update(seconds)
        self.career_keeper.update()
        self.screen.update(seconds)
        self.audio.loop(self._music(), seconds)

    def draw(self, painter: Painter) -> None:
        """Draws a frame."""
        if self._art_changed or painter.colour_blind != self.settings.colour_blind:
            self._art_changed = False
            painter.colour_blind = self.settings.colour_blind
            painter.forget()
        if painter.large_text != self.settings.large_text:
            painter.large_text = self.settings.large_text
            painter.forget()
        if self._screen_changed:
            self._screen_changed = False
            painter.make_room()
        self.screen.draw(painter)
        if self._fade_left:
            painter.fill(STAGE, INK, alpha=self._fade_left / _FADE_SECONDS)
        self.medals.draw(painter)
        self.notices.draw(painter, room=self.screen.note_room)
        painter.flush()

    def frame_shown(self) -> None:
        """The frame has reached the screen."""
        while self._to_log_after_frame and not self.is_catching_up:
            self.log(self._to_log_after_frame.pop(0))

    def close(self) -> None:
        """Keeps what must outlast the window."""
        self.screen.leave()
        if self.window_size != self.settings.window:
            self.adjust(window=self.window_size)
        self.audio.close()
        self._close_files()

    def _open_files(self, player: int) -> None:
        self.files = PlayerFiles(self.players.folder_of(player), shared=home())
        self.profile = self.files.profile
        self.scores = self.files.scores
        self.saves = self.files.saves
        self.career_keeper = CareerKeeper(self.files, announce=self._announce)
        self.profile.notices += self.players.notices
        self.players.notices.clear()

    def _close_files(self) -> None:
        self.career_keeper.finish()
        self.files.close()

    def _announce(self, earned: "Listed") -> None:
        self.medals.waiting.append(earned.achievement)
        self.log(f"achievement {earned.key}")

    def _music(self) -> Music | None:
        """That of the menus is not even read unless it would be heard."""
        if self.screen.music or not self.screen.is_menu or not self.audio.plays_music:
            return self.screen.music
        return menu_music(self.catalog)

    def _obey_settings(self) -> None:
        self.audio.music_volume = self.settings.music_volume if self.settings.music and not self.settings.muted else 0.0
        self.audio.volume = 0.0 if self.settings.muted else self.settings.volume
        self.controls.use(self.settings.keys)
        self._follow_language()

    def _follow_language(self) -> None:
        if self.language.follow(self.catalog, self.settings.language) and self.has_shown_a_screen:
            self._art_changed = True


def _words_for(installation: Installation) -> str:
    title = installation.pack.title
    names = [path.name for path in installation.kept]
    if not names:
        return tr("Installed {title}", title=title)
    return tr(
        "Installed {title}. The earlier copies are kept as {names}",
        one="Installed {title}. The earlier copy is kept as {names}",
        count=len(names),
        title=title,
        names=", ".join(names),
    )

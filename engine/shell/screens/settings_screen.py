"""The Settings screen, with its card for the player's name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.art.palette import ACCENT, GOOD, MUTED
from engine.core.settings import SLOWEST
from engine.core.words import phrase, tr, translated
from engine.languages.assembling import Offer, languages_on_offer
from engine.shell.app import App
from engine.shell.platform.controls import Action, Click
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, text
from engine.shell.screens.keys_screen import KeysScreen
from engine.shell.screens.paged_screen import PagedScreen
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_cards import NameCard
from engine.shell.widgets.setting_rows import draw_setting


class _Slider(NamedTuple):
    label: str
    least: float


_SLIDERS = {
    "volume": _Slider(phrase("Sounds"), least=0),
    "music_volume": _Slider(phrase("Music volume"), least=0),
    "speed": _Slider(phrase("Game speed"), least=SLOWEST),
}
_SWITCHES = {
    "music": phrase("Music"),
    "full_screen": phrase("Full screen"),
    "large_text": phrase("Larger text"),
    "automatic_hints": phrase("Automatic hints"),
    "reduced_motion": phrase("Reduced motion"),
    "colour_blind": phrase("Colour-blind palette"),
    "open_everything": phrase("Open every chapter"),
}
_NOTES = {
    "speed": phrase("It slows the games that have a clock. A slowed run is marked as assisted, and sets no best."),
    "automatic_hints": phrase("A move is pointed out when you have been still for a while."),
    "open_everything": phrase("Play any level of any campaign, whatever your stars."),
}
_LEFT_COLUMN = ("volume", "music_volume", "music", "full_screen", "language", "keys", "name")
_RIGHT_COLUMN = ("speed", "large_text", "automatic_hints", "reduced_motion", "colour_blind", "open_everything")

_FIRST_SETTING = Rect(left=40, top=98, width=588, height=66)
_COLUMN_PITCH = 612
_ROW_PITCH = 79
_NOTE_Y = 682
_GAUGE_INSET = 300
_GAUGE_SIZE = (200, 16)
_GAUGE_REACH = 16
_STEP = 0.1


class SettingsScreen(PagedScreen[str]):
    """Each change takes effect, and is kept, at once."""

    def __init__(self, app: App, *, back: Callable[[], object] | None = None) -> None:
        super().__init__(app, phrase("Settings"), back)
        self.music = app.screen.music
        self.content_changed()

    def content_changed(self) -> None:
        self._languages = languages_on_offer(self.app.catalog)
        self.lay_out([(*_LEFT_COLUMN, *_RIGHT_COLUMN)])

    def button(self, item: str, place: int) -> Button:
        column, row = divmod(place, len(_LEFT_COLUMN))
        rect = _FIRST_SETTING.moved(across=_COLUMN_PITCH * column, down=_ROW_PITCH * row)
        if item in _SLIDERS:
            return Button(item, rect, partial(self._step_round, item), face=partial(self._draw_slider, item))
        if item in _SWITCHES:
            return Button(item, rect, partial(self._toggle, item), face=partial(self._draw_switch, item))
        if item == "language":
            return Button(item, rect, self._next_language, face=self._draw_language)
        if item == "keys":
            face = partial(draw_setting, label=tr("Keys"), value=tr("Change"))
            return Button(item, rect, lambda: self.app.show(KeysScreen(self.app, self)), face=face)
        return Button(item, rect, lambda: self.app.show(NameScreen(self)), face=self._draw_name)

    def release(self, at: Point, click: Click) -> None:
        if click == "left" and self.focused and self.focused.id in _SLIDERS:
            track = _gauge_in(self.focused.rect)
            if track.grown(_GAUGE_REACH).holds(at):
                self._pressed = None
                x, _ = at
                least = _SLIDERS[self.focused.id].least
                self._slide(self.focused.id, least + (1 - least) * (x - track.left) / track.width)
        super().release(at, click)

    def act(self, action: Action) -> None:
        setting = self.chosen or ""
        if setting in _SLIDERS and action in ("left", "right"):
            self._slide(setting, getattr(self.app.settings, setting) + (_STEP if action == "right" else -_STEP))
        else:
            super().act(action)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        note = self._language.about if self.chosen == "language" else _NOTES.get(self.chosen or "", "")
        text(painter, translated(note), WIDTH / 2, _NOTE_Y, size=18, colour=MUTED, width=WIDTH - 80)

    @property
    def _language(self) -> Offer:
        return next((offer for offer in self._languages if offer.code == self.app.language.code), self._languages[0])

    def _next_language(self) -> None:
        following = (self._languages.index(self._language) + 1) % len(self._languages)
        self.app.adjust(language=self._languages[following].code)
        self.content_changed()

    def _toggle(self, setting: str) -> None:
        self.app.adjust(**{setting: not getattr(self.app.settings, setting)})

    def _step_round(self, setting: str) -> None:
        """From the most, it goes round to the least."""
        value = getattr(self.app.settings, setting)
        self._slide(setting, 0 if value > 1 - _STEP / 2 else value + _STEP)

    def _slide(self, setting: str, value: float) -> None:
        value = round(min(1.0, max(_SLIDERS[setting].least, value)), 1)
        unmuted = {} if setting == "speed" else {"muted": False}
        self.app.adjust(**{setting: value}, **unmuted)
        self.app.audio.play("star")

    def _draw_slider(self, setting: str, painter: Painter, rect: Rect) -> None:
        label, least = _SLIDERS[setting]
        is_silenced = self.app.settings.muted and setting != "speed"
        value = 0 if is_silenced else getattr(self.app.settings, setting)
        percent = tr("{percent}%", percent=round(100 * value))
        draw_setting(painter, rect, label=tr(label), value=percent, kept=_GAUGE_INSET - 20)
        gauge(painter, _gauge_in(rect), share=(value - least) / (1 - least), colour=ACCENT)

    def _draw_language(self, painter: Painter, rect: Rect) -> None:
        draw_setting(painter, rect, label=tr("Language"), value=self._language.title)

    def _draw_name(self, painter: Painter, rect: Rect) -> None:
        draw_setting(painter, rect, label=tr("Name"), value=self.app.profile.progress.name)

    def _draw_switch(self, setting: str, painter: Painter, rect: Rect) -> None:
        value, colour = (tr("On"), GOOD) if getattr(self.app.settings, setting) else (tr("Off"), MUTED)
        draw_setting(painter, rect, label=tr(_SWITCHES[setting]), value=value, colour=colour)


class NameScreen(NameCard):
    """The name that high scores are kept under."""

    log_name = "Naming"
    dimming = 0.0
    wary = False

    def __init__(self, settings: SettingsScreen) -> None:
        app = settings.app

        def done(name: str) -> None:
            app.profile.rename(name)
            app.show(settings)

        super().__init__(app.audio, title=tr("Your name"), name=app.profile.progress.name, done=done)
        self._settings = settings
        self.music = settings.music

    def draw(self, painter: Painter) -> None:
        self._settings.draw_ground(painter)
        super().draw(painter)


def _gauge_in(row: Rect) -> Rect:
    width, height = _GAUGE_SIZE
    return Rect(row.right - _GAUGE_INSET, row.y - height / 2, width, height)

"""The Settings screen, and remapping keys."""

from collections.abc import Callable
from functools import partial

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, TEXT
from engine.core.errors import UserError
from engine.shell.app import App
from engine.shell.platform.controls import KEYS, Action, Click
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, slab, text
from engine.shell.screens.paged_screen import Page
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_cards import NameCard

_SWITCHES = {
    "music": "Music",
    "full_screen": "Full screen",
    "reduced_motion": "Reduced motion",
    "colour_blind": "Colour-blind palette",
}
_GAUGE = Rect(580, 131, 270, 16)
_PURPOSES: dict[Action, str] = {
    "confirm": "Choose, fire",
    "other": "Swap, next bird",
    "tool": "Deflector, pass, wait, share",
    "turn-left": "Turn left, page back",
    "turn-right": "Turn right, page on",
}


def _purpose(action: Action) -> str:
    return _PURPOSES.get(action, action.replace("-", " ").capitalize())


def _row(label: str, value: Callable[[], str], painter: Painter, rect: Rect) -> None:
    slab(painter, rect)
    text(painter, label, rect.left + 22, rect.y - 1, 21, TEXT, "title", "left")
    colour = {"On": GOOD, "Off": MUTED}.get(value(), ACCENT)
    text(painter, value(), rect.right - 22, rect.y, 19, colour, "bold", "right", 250)


class SettingsScreen(Page[str]):
    """Each change takes effect, and is kept, at once."""

    def __init__(self, app: App, back: Callable[[], object] | None = None) -> None:
        super().__init__(app, "Settings", back)
        self.music = app.screen.music
        self.lay_out([("volume", *_SWITCHES, "keys", "name")])

    def button(self, item: str, place: int) -> Button:
        app, rect = self.app, Rect.around(WIDTH / 2, 140 + 82 * place, 620, 68)
        if item == "volume":
            return Button(rect, self._louder, face=self._volume)
        if item == "keys":
            return Button(rect, lambda: app.show(KeysScreen(self)), face=partial(_row, "Keys", lambda: "Change"))
        if item == "name":
            face = partial(_row, "Name", lambda: app.profile.progress.name)
            return Button(rect, lambda: app.show(Naming(self)), face=face)
        face = partial(_row, _SWITCHES[item], lambda: "On" if getattr(app.settings, item) else "Off")
        return Button(rect, lambda: app.adjust(**{item: not getattr(app.settings, item)}), face=face)

    def release(self, at: Point, click: Click) -> None:
        if click == "left" and self.chosen == "volume" and _GAUGE.grown(16).holds(at):
            self._pressed = None
            self._set_volume((at[0] - _GAUGE.left) / _GAUGE.width)
        super().release(at, click)

    def act(self, action: Action) -> None:
        if self.chosen == "volume" and action in ("left", "right"):
            self._set_volume(self.app.settings.volume + (0.1 if action == "right" else -0.1))
        else:
            super().act(action)

    def _louder(self) -> None:
        self._set_volume(0 if self.app.settings.volume > 0.95 else self.app.settings.volume + 0.1)

    def _set_volume(self, volume: float) -> None:
        self.app.adjust(volume=round(min(1, max(0, volume)), 1), muted=False)
        self.app.audio.play("star")

    def _volume(self, painter: Painter, rect: Rect) -> None:
        _row("Volume", lambda: f"{self.app.audio.volume:.0%}", painter, rect)
        gauge(painter, _GAUGE._replace(top=rect.y - 9), self.app.audio.volume, ACCENT)


class KeysScreen(Page[Action | None]):
    """Choose an action, then press its new key."""

    def __init__(self, settings: SettingsScreen) -> None:
        super().__init__(settings.app, "Keys", partial(settings.app.show, settings))
        self.music = settings.music
        self._waiting: Action | None = None
        self.lay_out([(*KEYS, None)])

    def button(self, item: Action | None, place: int) -> Button:
        rect = Rect(100 + 550 * (place // 9), 100 + 66 * (place % 9), 530, 56)
        if (action := item) is None:
            return Button(rect, lambda: self.app.adjust(keys={}), "Reset all keys", "@retry")

        def value() -> str:
            return "Press a key, or Esc" if action == self._waiting else self.app.controls.label(action, 2)

        return Button(rect, partial(setattr, self, "_waiting", action), face=partial(_row, _purpose(action), value))

    def press(self, at: Point, click: Click) -> None:
        self._waiting = None
        super().press(at, click)

    def act(self, action: Action) -> None:
        self._waiting = None  # It comes from a gamepad, which has no key to give.
        super().act(action)

    def take_key(self, name: str) -> bool:
        if (action := self._waiting) is None:
            return False
        self._waiting = None
        controls = self.app.controls
        if name != "ESCAPE" or action == "pause":
            robbed = [other for other, names in controls.keys.items() if name in names and other != action]
            try:
                self.app.adjust(keys=controls.remapped(action, name))
            except UserError as error:
                self.app.notices.tell(str(error), DANGER)
                return True
            for other in robbed:
                self.app.notices.tell(f"That key was in use. {_purpose(other)}: now {controls.label(other, 2)}", ACCENT)
        return True


class Naming(NameCard):
    """The name that high scores are kept under."""

    dimming, wary = 0.0, False

    def __init__(self, settings: SettingsScreen) -> None:
        def done(name: str) -> None:
            settings.app.profile.rename(name)
            settings.app.show(settings)

        super().__init__(settings.audio, "Your name", settings.app.profile.progress.name, done)
        self._settings, self.music = settings, settings.music

    def draw(self, painter: Painter) -> None:
        self._settings.draw_ground(painter)
        super().draw(painter)

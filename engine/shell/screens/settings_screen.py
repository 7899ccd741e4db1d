"""The Settings screen, with its pages for the keys and for the player's name."""

from collections.abc import Callable
from functools import partial

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, Colour
from engine.core.errors import UserError
from engine.shell.app import App
from engine.shell.platform.controls import KEYS, Action, Click
from engine.shell.render.easing import clamp
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, slab, text
from engine.shell.screens.paged_screen import PagedScreen
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_cards import NameCard

_SWITCHES = {
    "music": "Music",
    "full_screen": "Full screen",
    "reduced_motion": "Reduced motion",
    "colour_blind": "Colour-blind palette",
}
_PURPOSES: dict[Action, str] = {
    "confirm": "Choose, fire",
    "other": "Swap, next bird",
    "tool": "Deflector, pass, wait, share",
    "turn-left": "Turn left, page back",
    "turn-right": "Turn right, page on",
}

_FIRST_SETTING = Rect.around(WIDTH / 2, y=140, width=620, height=68)
_SETTING_PITCH = 82
_ROW_MARGIN = 22
_VALUE_WIDTH = 250
_GAUGE = Rect(left=580, top=131, width=270, height=16)
_GAUGE_REACH = 16
_VOLUME_STEP = 0.1

_FIRST_KEY = Rect(left=100, top=100, width=530, height=56)
_KEYS_TO_A_COLUMN = 9
_KEY_COLUMN_PITCH = 550
_KEY_ROW_PITCH = 66


class SettingsScreen(PagedScreen[str]):
    """Each change takes effect, and is kept, at once."""

    def __init__(self, app: App, *, back: Callable[[], object] | None = None) -> None:
        super().__init__(app, "Settings", back)
        self.music = app.screen.music
        self.lay_out([("volume", *_SWITCHES, "keys", "name")])

    def button(self, item: str, place: int) -> Button:
        rect = _FIRST_SETTING.moved(across=0, down=_SETTING_PITCH * place)
        if item == "volume":
            return Button(item, rect, self._louder, face=self._draw_volume)
        if item == "keys":
            face = partial(_draw_row, label="Keys", value="Change")
            return Button(item, rect, lambda: self.app.show(KeysScreen(self)), face=face)
        if item == "name":
            return Button(item, rect, lambda: self.app.show(NameScreen(self)), face=self._draw_name)
        return Button(item, rect, partial(self._toggle, item), face=partial(self._draw_switch, item))

    def release(self, at: Point, click: Click) -> None:
        if click == "left" and self.chosen == "volume" and _GAUGE.grown(_GAUGE_REACH).holds(at):
            self._pressed = None
            x, _ = at
            self._set_volume((x - _GAUGE.left) / _GAUGE.width)
        super().release(at, click)

    def act(self, action: Action) -> None:
        if self.chosen == "volume" and action in ("left", "right"):
            step = _VOLUME_STEP if action == "right" else -_VOLUME_STEP
            self._set_volume(self.app.settings.volume + step)
        else:
            super().act(action)

    def _toggle(self, setting: str) -> None:
        self.app.adjust(**{setting: not getattr(self.app.settings, setting)})

    def _louder(self) -> None:
        """From the loudest, it goes round to silence."""
        volume = self.app.settings.volume
        self._set_volume(0 if volume > 1 - _VOLUME_STEP / 2 else volume + _VOLUME_STEP)

    def _set_volume(self, volume: float) -> None:
        self.app.adjust(volume=round(clamp(volume), 1), muted=False)
        self.app.audio.play("star")

    def _draw_volume(self, painter: Painter, rect: Rect) -> None:
        volume = self.app.audio.volume
        _draw_row(painter, rect, label="Volume", value=f"{volume:.0%}")
        lifted = _GAUGE.moved(across=0, down=rect.y - _FIRST_SETTING.y)
        gauge(painter, lifted, share=volume, colour=ACCENT)

    def _draw_name(self, painter: Painter, rect: Rect) -> None:
        _draw_row(painter, rect, label="Name", value=self.app.profile.progress.name)

    def _draw_switch(self, setting: str, painter: Painter, rect: Rect) -> None:
        value, colour = ("On", GOOD) if getattr(self.app.settings, setting) else ("Off", MUTED)
        _draw_row(painter, rect, label=_SWITCHES[setting], value=value, colour=colour)


class KeysScreen(PagedScreen[Action | None]):
    """Choose an action, then press its new key. The item after the actions resets them all."""

    def __init__(self, settings: SettingsScreen) -> None:
        super().__init__(settings.app, "Keys", back=partial(settings.app.show, settings))
        self.music = settings.music
        self._waiting: Action | None = None
        self.lay_out([(*KEYS, None)])

    def button(self, item: Action | None, place: int) -> Button:
        column, row = divmod(place, _KEYS_TO_A_COLUMN)
        rect = _FIRST_KEY.moved(across=_KEY_COLUMN_PITCH * column, down=_KEY_ROW_PITCH * row)
        if item is None:
            return Button("reset", rect, lambda: self.app.adjust(keys={}), label="Reset all keys", icon="@retry")
        return Button(item, rect, partial(self._wait_for_key, item), face=partial(self._draw_action, item))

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
        if name != "ESCAPE" or action == "pause":
            self._remap(action, name)
        return True

    def _wait_for_key(self, action: Action) -> None:
        self._waiting = action

    def _remap(self, action: Action, name: str) -> None:
        controls = self.app.controls
        robbed = [other for other, names in controls.keys.items() if name in names and other != action]
        try:
            self.app.adjust(keys=controls.remapped(action, name))
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
            return
        for other in robbed:
            keys = controls.label(other, most=2)
            self.app.notices.tell(f"That key was in use. {_purpose(other)}: now {keys}", ACCENT)

    def _draw_action(self, action: Action, painter: Painter, rect: Rect) -> None:
        value = "Press a key, or Esc" if action == self._waiting else self.app.controls.label(action, most=2)
        _draw_row(painter, rect, label=_purpose(action), value=value)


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

        super().__init__(app.audio, title="Your name", name=app.profile.progress.name, done=done)
        self._settings = settings
        self.music = settings.music

    def draw(self, painter: Painter) -> None:
        self._settings.draw_ground(painter)
        super().draw(painter)


def _purpose(action: Action) -> str:
    return _PURPOSES.get(action, action.replace("-", " ").capitalize())


def _draw_row(painter: Painter, rect: Rect, *, label: str, value: str, colour: Colour = ACCENT) -> None:
    slab(painter, rect)
    text(painter, label, rect.left + _ROW_MARGIN, rect.y - 1, size=21, face="title", align="left")
    right = rect.right - _ROW_MARGIN
    text(painter, value, right, rect.y, size=19, colour=colour, face="bold", align="right", width=_VALUE_WIDTH)

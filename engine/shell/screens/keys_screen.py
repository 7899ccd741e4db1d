"""The page of the settings on which keys are changed."""

from functools import partial

from engine.art.palette import ACCENT, DANGER
from engine.core.errors import UserError
from engine.core.words import phrase, tr
from engine.shell.app import App
from engine.shell.platform.controls import KEYS, Action, Click
from engine.shell.platform.screen import Screen
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.screens.paged_screen import PagedScreen
from engine.shell.widgets.menu import Button
from engine.shell.widgets.setting_rows import draw_setting

_PURPOSES: dict[Action, str] = {
    "up": phrase("Up"),
    "down": phrase("Down"),
    "left": phrase("Left"),
    "right": phrase("Right"),
    "confirm": phrase("Choose, fire"),
    "other": phrase("Swap, next bird"),
    "turn-left": phrase("Turn left, page back"),
    "turn-right": phrase("Turn right, page on"),
    "tool": phrase("Deflector, pass, wait, share"),
    "pause": phrase("Pause"),
    "undo": phrase("Undo"),
    "redo": phrase("Redo"),
    "restart": phrase("Restart"),
    "hint": phrase("Hint"),
    "help": phrase("Help"),
    "mute": phrase("Mute"),
    "full-screen": phrase("Full screen"),
}

_FIRST_KEY = Rect(left=100, top=100, width=530, height=56)
_KEYS_TO_A_COLUMN = 9
_KEY_COLUMN_PITCH = 550
_KEY_ROW_PITCH = 66


class KeysScreen(PagedScreen[Action | None]):
    """Choose an action, then press its new key. The item after the actions resets them all."""

    def __init__(self, app: App, settings: Screen) -> None:
        super().__init__(app, phrase("Keys"), back=partial(app.show, settings))
        self.music = settings.music
        self._waiting: Action | None = None
        self.lay_out([(*KEYS, None)])

    def button(self, item: Action | None, place: int) -> Button:
        column, row = divmod(place, _KEYS_TO_A_COLUMN)
        rect = _FIRST_KEY.moved(across=_KEY_COLUMN_PITCH * column, down=_KEY_ROW_PITCH * row)
        if item is None:
            return Button("reset", rect, lambda: self.app.adjust(keys={}), label=tr("Reset all keys"), icon="@retry")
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
            self.app.notices.tell(
                tr("That key was in use. {purpose}: now {keys}", purpose=_PURPOSES[other], keys=keys), ACCENT
            )

    def _draw_action(self, action: Action, painter: Painter, rect: Rect) -> None:
        value = tr("Press a key, or Esc") if action == self._waiting else self.app.controls.label(action, most=2)
        draw_setting(painter, rect, label=tr(_PURPOSES[action]), value=value)

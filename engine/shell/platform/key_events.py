"""From the window's key events to letters and actions. Systems send those events in different orders."""

from typing import Protocol

from pyglet.window import key as symbols

from engine.shell.platform.controls import Action, Controls
from engine.shell.platform.keyboards import Keyboard
from engine.shell.platform.screen import Screen

_KEYS_THAT_END_TYPING = (symbols.ENTER, symbols.NUM_ENTER, symbols.ESCAPE)


class TakesKeys(Protocol):
    """What keys need of the App."""

    controls: Controls
    screen: Screen

    def act(self, action: Action) -> None: ...


class KeyEvents:
    """Handles a window's events of these names."""

    def __init__(self, app: TakesKeys, keyboard: Keyboard) -> None:
        self._app = app
        self._keyboard = keyboard
        self._held_from_play: str | None = None
        """A key that went down before typing began. It goes on repeating, and is no letter."""

    def follow_layout(self) -> None:
        """The player can change it at any time, and no event says so."""
        self._app.controls.follow(self._keyboard.layout())

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        """A Mac gives no symbol for a key that pyglet does not know."""
        app = self._app
        if app.screen.typing and symbol not in _KEYS_THAT_END_TYPING:
            self._held_from_play = None
            if symbol == symbols.BACKSPACE:
                app.screen.type("\b")
            return
        name = self._keyboard.name_of(symbol)
        if name is None:
            return
        self._held_from_play = None if symbol in _KEYS_THAT_END_TYPING else name
        self.follow_layout()
        if not app.screen.take_key(name) and (action := app.controls.press(name)):
            app.act(action)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        """A key came up."""
        if name := self._keyboard.name_of(symbol):
            self._app.controls.release(name)
        if name == self._held_from_play:
            self._held_from_play = None

    def on_text(self, text: str) -> None:
        """A Mac sends this before the key's own event, and other systems after it."""
        if self._app.screen.typing and text.isprintable() and self._held_from_play is None:
            self._app.screen.type(text)

    def release_all(self) -> None:
        """Lets go of everything, as a window that loses focus hears no more of its keys."""
        self._held_from_play = None
        self._app.controls.release_all()

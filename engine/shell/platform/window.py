"""The Arcade window: it turns events into the stage's terms, and hands them to the program."""

import time
from collections.abc import Sequence
from typing import Any, Protocol

import arcade
from pyglet.window.key import symbol_string

from engine.core.settings import SMALLEST_WINDOW, Settings
from engine.shell.platform.controls import Action, Click, Controls
from engine.shell.platform.gamepads import Gamepads
from engine.shell.platform.screen import Screen
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter

_LONGEST_FRAME = 0.25
_RESIZE_SETTLES = 0.25
_CLICKS: dict[int, Click] = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}
_KEYS_THAT_END_TYPING = (arcade.key.ENTER, arcade.key.NUM_ENTER, arcade.key.ESCAPE)

# In the flags of X11's message that a drag has entered.
_OFFERS_OVER_THREE_TYPES = 1
_VERSION_SHIFT = 24


class Program(Protocol):
    """What a window needs of the App."""

    controls: Controls
    screen: Screen
    quitting: bool
    window_size: tuple[int, int]

    @property
    def settings(self) -> Settings: ...
    def read(self, ref: str) -> bytes | None: ...
    def log(self, line: str) -> None: ...
    def act(self, action: Action) -> None: ...
    def take_dropped(self, paths: Sequence[str]) -> None: ...
    def update(self, seconds: float) -> None: ...
    def draw(self, painter: Painter) -> None: ...
    def frame_shown(self) -> None: ...


class Window(arcade.Window):
    """A resizable window that shows the stage as large as it fits."""

    def __init__(self, app: Program, *, visible: bool = True) -> None:
        self.app = app
        self._resized_at = 0.0
        self._has_drawn = False
        self._focus_lost = False
        self._last_key_was_typed = False
        on_a_screen = visible and not arcade.headless
        width, height = app.settings.window_within(arcade.get_display_size()) if on_a_screen else (WIDTH, HEIGHT)
        # Sprites have soft edges of their own, and multisampling is very slow in software.
        super().__init__(width, height, "Tumblebox", resizable=True, antialiasing=False, vsync=True, visible=visible)
        self.painter = Painter(self.ctx, app.read)
        if not self.headless:
            self.set_minimum_size(*SMALLEST_WINDOW)
            self.gamepads = Gamepads(app.controls, app.act)
            self.gamepads.listen()

    def on_update(self, delta_time: float) -> None:
        # X11 can report a loss of focus and its return together, so the loss is acted on only here.
        if self._focus_lost:
            self._focus_lost = False
            self.app.controls.release_all()
            self.app.screen.lose_focus()
        if self.app.settings.full_screen != self.fullscreen and not self.headless:
            self._switch_full_screen()
        if self.app.quitting:
            self.close()
        elif self._has_drawn:
            self.app.update(min(delta_time, _LONGEST_FRAME))

    def on_draw(self) -> None:
        settled = not self._has_drawn or time.monotonic() - self._resized_at > _RESIZE_SETTLES
        self.painter.begin(self.ctx.screen, self.get_framebuffer_size(), settled=settled)
        self.app.draw(self.painter)
        self._has_drawn = True

    def flip(self) -> None:
        super().flip()
        if self._has_drawn:
            self.app.frame_shown()

    def on_resize(self, width: int, height: int) -> None:
        self._resized_at = time.monotonic()
        if not self.fullscreen:
            self.app.window_size = (width, height)

    def on_deactivate(self) -> None:
        self._focus_lost = True

    def on_activate(self) -> None:
        self._focus_lost = False

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._last_key_was_typed = self.app.screen.typing and symbol not in _KEYS_THAT_END_TYPING
        if self._last_key_was_typed:
            if symbol == arcade.key.BACKSPACE:
                self.app.screen.type("\b")
            return
        name = _key_name(symbol)
        if not self.app.screen.take_key(name) and (action := self.app.controls.press(name)):
            self.app.act(action)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.controls.release(_key_name(symbol))

    def on_text(self, text: str) -> None:
        if self._last_key_was_typed:  # A key that was already held for steering goes on repeating, and is no letter.
            self.app.screen.type(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.screen.point(self._on_stage(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:  # noqa: PLR0917
        self.app.screen.point(self._on_stage(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _CLICKS:
            self.app.screen.press(self._on_stage(x, y), _CLICKS[button])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _CLICKS:
            self.app.screen.release(self._on_stage(x, y), _CLICKS[button])

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.app.screen.scroll(scroll_y)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.app.take_dropped(paths)

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass pyglet's `file_drops` on.
        super()._create()

    def _event_drag_enter(self, event: Any) -> None:
        """Under X11, pyglet fails on a drag that offers three types of data or fewer, so that case is read here."""
        source, flags, *offered = event.xclient.data.l
        if flags & _OFFERS_OVER_THREE_TYPES:
            super()._event_drag_enter(event)
            return
        x11: Any = self
        files = x11._xdnd_atoms["text/uri-list"]
        x11._xdnd_source = source
        x11._xdnd_version = flags >> _VERSION_SHIFT
        x11._xdnd_format = files if files in offered else 0

    def _event_drag_drop(self, event: Any) -> None:
        """It also fails on a drop that holds no file."""
        if getattr(self, "_xdnd_format", None):
            super()._event_drag_drop(event)

    def _switch_full_screen(self) -> None:
        self.set_fullscreen(self.app.settings.full_screen)
        # Under X11 this makes a new window. A release is lost with the old one, and the key would stay down.
        getattr(self, "pressed_keys", set()).clear()
        self.app.controls.release_all()
        width, height = self.get_size()
        self.app.log(f"window {width} by {height}")

    def _on_stage(self, x: float, y: float) -> Point:
        width, height = self.get_size()
        scale = min(width / WIDTH, height / HEIGHT) or 1.0
        right_of_middle = x - width / 2
        below_middle = height / 2 - y - 1
        return WIDTH / 2 + right_of_middle / scale, HEIGHT / 2 + below_middle / scale


def _key_name(symbol: int) -> str:
    return "ENTER" if symbol == arcade.key.ENTER else symbol_string(symbol)
